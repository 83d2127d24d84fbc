// Puts the pieces of a position on the board.
import { hexNamed, type Piece } from '../../env/battle/profile.ts';
import { OFF_BOARD } from '../../env/board/hex.ts';
import { NONE, parseSide } from '../../env/board/side.ts';
import { InputError } from '../../env/errors.ts';
import type { State } from '../../env/state/state.ts';
import { fold } from '../../scenarios/words.ts';
import type { Position } from '../protocol/position.ts';

type Units = NonNullable<Position['units']>;
type Leaders = NonNullable<Position['leaders']>;
type Entry = Leaders[number] & { type: Units[number]['type'] | 'leader'; blocks?: number };

function refuse({ side, type, hex }: Entry, reason: string): never {
  throw new InputError(`The ${type} of ${side} on ${hex} ${reason}.`);
}

const tagKey = (tags: readonly string[] = []) => tags.map(fold).sort().join();

/** The scenario's pieces that the entry could stand for. */
function candidates({ battle }: State, entry: Entry): Piece[] {
  const { profiles } = battle;
  const alike = [...profiles.keys()].filter(
    (piece) =>
      profiles[piece].side === parseSide(entry.side) &&
      profiles[piece].type === entry.type &&
      piece === (entry.id ?? piece) &&
      (entry.name === undefined || fold(profiles[piece].leaderName) === fold(entry.name)),
  );
  if (alike.length === 0) refuse(entry, 'is no piece of this battle');
  const kinds = new Set(alike.map((piece) => tagKey(profiles[piece].tags)));
  if (entry.type === 'leader' && alike.length > 1 && !entry.name) refuse(entry, 'needs a name or an id');
  if (kinds.size === 1 && !entry.tags) return alike;
  if (!kinds.has(tagKey(entry.tags)))
    refuse(entry, `needs one of these lists of tags: ${[...kinds].map((kind) => `[${kind}]`).join(', ')}`);
  return alike.filter((piece) => tagKey(profiles[piece].tags) === tagKey(entry.tags));
}

function setMarks(state: State, piece: Piece, entry: Entry, marks: string[]): void {
  const { markNames } = state.battle;
  state.unmark(piece, state.marksOf(piece));
  for (const name of marks) {
    if (!markNames.includes(name)) refuse(entry, `cannot be marked "${name}". The marks are: ${markNames.join(', ')}`);
    state.mark(piece, 1 << markNames.indexOf(name));
  }
}

function put(state: State, piece: Piece, entry: Entry): void {
  const { side, is, blocks, startHex } = state.profile(piece);
  const hex = hexNamed(entry.hex);
  const rival = entry.type === 'leader' ? state.leaderAt(hex) : state.unitAt(hex);
  if (rival !== NONE || !(state.isEmpty(hex) || state.hasPieceOf(side, hex))) refuse(entry, 'has no room there');
  if (state.terrainAt(hex).impassableTo & is && hex !== startHex) refuse(entry, 'stands on impassable ground');
  state.bringOn(piece, hex);
  state.setBlocks(piece, entry.blocks ?? blocks);
  if (entry.marks) setMarks(state, piece, entry, entry.marks);
}

/** Pieces that are not listed are off the board: out of the game, or waiting in an ambush. */
export function placePieces(state: State, units: Units, leaders: Leaders): void {
  const pieces = [...state.battle.profiles.keys()];
  for (const piece of pieces) if (state.isOnBoard(piece)) state.remove(piece);
  const entries = [...units, ...leaders.map((leader) => ({ ...leader, type: 'leader' as const }))].map(
    (entry: Entry) => {
      const possible = candidates(state, entry).filter((piece) => state.profile(piece).blocks >= (entry.blocks ?? 0));
      if (possible.length === 0) refuse(entry, 'has more blocks than its full strength');
      const unmoved = possible.filter((piece) => state.profile(piece).startHex === hexNamed(entry.hex));
      const deployed = possible.filter((piece) => state.profile(piece).startHex !== OFF_BOARD);
      return { entry, preferred: [...unmoved, ...deployed, ...possible], hasMoved: unmoved.length === 0 };
    },
  );
  // Those with the fewest candidates pick first, and a piece on its starting hex is taken to be the one that began there.
  const freedom = ({ preferred, hasMoved }: (typeof entries)[number]) => 2 * new Set(preferred).size + Number(hasMoved);
  for (const { entry, preferred } of entries.sort((one, other) => freedom(one) - freedom(other)))
    put(state, preferred.find((piece) => !state.isOnBoard(piece)) ?? refuse(entry, 'is one too many'), entry);
  state.refreshPieces();
}
