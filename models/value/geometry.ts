// The kernel's tables of the board.
import * as board from '../../env/board/hex.ts';
import { NORTH, type Side, SOUTH } from '../../env/board/side.ts';
import { COMMANDS } from '../../env/play/commands.ts';
import { FILES, SIGHT } from './layout.ts';
import * as at from './memory.ts';
import { CLASH_MOMENTS } from './position.ts';

const FAR = 99;

function hexesBehind(side: Side, hex: board.Hex): board.Hex[] {
  const left = board.neighbour(side, hex, board.BACK_LEFT);
  const right = board.neighbour(side, hex, board.BACK_RIGHT);
  const middle = Math.min(board.neighbour(side, left, board.BACK_RIGHT), board.neighbour(side, right, board.BACK_LEFT));
  const farLeft = board.neighbour(side, left, board.BACK_LEFT);
  return [left, right, farLeft, middle, board.neighbour(side, right, board.BACK_RIGHT)];
}

/** From the start of the kernel's memory up to the position. */
export function makeGeometry(): Uint8Array {
  const bytes = new Uint8Array(at.POSITION).fill(FAR, at.DISTANCES, at.OFFSET_OF);
  const words = new Int32Array(bytes.buffer);
  const offsets = new Map<number, number>();
  for (const side of [SOUTH, NORTH])
    for (const hex of board.HEXES) {
      const slot = side * at.HEX_SLOTS + hex;
      const rank = board.rankOf(side, hex);
      bytes[at.PLACE_OF + slot] = rank * FILES + (Math.abs(board.xOf(hex) - board.MIDDLE_X) >> 1);
      bytes.set(hexesBehind(side, hex), at.BEHIND + 8 * slot);
      for (const [card, { parts }] of COMMANDS.entries())
        if (parts[side] & board.partsOf(hex)) words[at.CARDS_AT / 4 + slot] |= 1 << card;
      for (const other of board.HEXES) {
        bytes[at.DISTANCES + hex * at.HEX_SLOTS + other] = board.distance(hex, other);
        if (board.distance(hex, other) > SIGHT) continue;
        const offset = 16 * (board.rankOf(side, other) - rank) + Math.abs(board.xOf(other) - board.xOf(hex));
        if (!offsets.has(offset)) offsets.set(offset, offsets.size);
        bytes[at.OFFSET_OF + slot * at.HEX_SLOTS + other] = offsets.get(offset) as number;
      }
    }
  for (const [clash, moments] of CLASH_MOMENTS.entries())
    for (const moment of moments) bytes[at.CLASH_OF + moment] = clash + 1;
  return bytes;
}
