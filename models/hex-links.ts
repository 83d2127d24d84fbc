// Which line of a matrix each line of a hex operation's result comes from. NONE gives a line of zeros.
import { DIRECTIONS, HEX_COUNT, HEXES, neighbour, OFF_BOARD } from '../env/board/hex.ts';
import { NONE, SOUTH } from '../env/board/side.ts';
import { PLAY_CARD } from '../env/state/actions.ts';
import type { Batch } from './batch.ts';
import { actionOfRow } from './inputs.ts';

/** A hex and its six neighbours. */
export const AROUND = 1 + DIRECTIONS;

const NEIGHBOURHOODS = HEXES.flatMap((hex) => [
  hex,
  ...Array.from({ length: DIRECTIONS }, (_, direction) => neighbour(SOUTH, hex, direction)),
]);

/** `AROUND` entries for each hex of each decision. */
export function neighbourLines(decisions: number): Int32Array {
  const lines = new Int32Array(decisions * NEIGHBOURHOODS.length);
  for (let decision = 0, at = 0; decision < decisions; decision++)
    for (const hex of NEIGHBOURHOODS) lines[at++] = hex === OFF_BOARD ? NONE : decision * HEX_COUNT + hex;
  return lines;
}

/** For each row, the hex that its action names. */
export function actionLines({ rows, starts }: Omit<Batch, 'context'>, rowSize: number): Int32Array {
  const lines = new Int32Array(starts[starts.length - 1]);
  for (let decision = 0; decision < starts.length - 1; decision++)
    for (let row = starts[decision]; row < starts[decision + 1]; row++) {
      const action = actionOfRow(rows, row * rowSize);
      lines[row] = action < PLAY_CARD ? decision * HEX_COUNT + (action % HEX_COUNT) : NONE;
    }
  return lines;
}
