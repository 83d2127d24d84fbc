// Puts the pieces of a position on the board.

import { perBattle } from '../../env/battle/per-battle.ts';
import { hexNamed, type Piece } from '../../env/battle/profile.ts';
import { OFF_BOARD } from '../../env/board/hex.ts';
import { NONE, SIDE_NAMES } from '../../env/board/side.ts';
import type { PieceType } from '../../env/board/types.ts';
import { InputError } from '../../env/errors.ts';
import type { State } from '../../env/state/state.ts';
import { fold } from '../../scenarios/words.ts';
import type { Board } from '../protocol/position.ts';

export type Entry = NonNullable<Board['leaders']>[number] & { type: PieceType; blocks?: number };

/** A board's units, then its leaders. Undefined if it lists no pieces. */
export function entriesOf<Given extends Board>({ units, leaders }: Given) {
  if (!units && !leaders) return undefined;
  if (!units || !leaders) throw new InputError('Give "units" and "leaders" together, or neither.');
  const entries = [...units, ...leaders.map((leader) => ({ ...leader, type: 'leader' }))];
  return entries as (NonNullable<Given['units' | 'leaders']>[number] & Entry)[];
}

function refuse({ side, type, hex }: Entry, reason: string): never {
  throw new InputError(`The ${type} of ${side} on ${hex} ${reason}.`);
}

export const tagKey = (tags: readonly string[] = []) => tags.map(fold).sort().join();

const piecesByType = perBattle(({ profiles }) => {
  const groups = new Map<string, Piece[]>();
  for (const [piece, { side, type }] of profiles.entries()) {
    const key = `${SIDE_NAMES[side]} ${type}`;
    groups.set(key, [...(groups.get(key) ?? []), piece]);
  }
  return groups;
});
const tagKeysOf = perBattle(({ profiles }) => profiles.map(({ tags }) => tagKey(tags)));

/** The scenario's pieces that the entry could stand for. */
function candidates({ battle }: State, entry: Entry): Piece[] {
  const { profiles } = battle;
  const tagKeys = tagKeysOf(battle);
  const alike = (piecesByType(battle).get(`${entry.side} ${entry.type}`) ?? []).filter(
    (piece) =>
      piece === (entry.id ?? piece) &&
      (entry.name === undefined || fold(profiles[piece].leaderName) === fold(entry.name)),
  );
  if (alike.length === 0) refuse(entry, 'is no piece of this battle');
  const kinds = new Set(alike.map((piece) => tagKeys[piece]));
  if (entry.type === 'leader' && alike.length > 1 && !entry.name) refuse(entry, 'needs a name or an id');
  if (kinds.size === 1 && !entry.tags) return alike;
  const kind = tagKey(entry.tags);
  if (!kinds.has(kind))
    refuse(entry, `needs one of these lists of tags: ${[...kinds].map((each) => `[${each}]`).join(', ')}`);
  return alike.filter((piece) => tagKeys[piece] === kind);
}

function setMarks(state: State, piece: Piece, entry: Entry, marks: string[]): void {
  const { markNames } = state.battle;
  state.unmark(piece, state.marksOf(piece));
  for (const name of marks) {
    if (!markNames.includes(name)) refuse(entry, `cannot be marked "${name}". The marks are: ${markNames.join(', ')}`);
    state.mark(piece, 1 << markNames.indexOf(name));
  }
}

function put(state: State, piece: Piece, entry: Entry, isLenient: boolean): void {
  const { side, is, blocks, startHex } = state.profile(piece);
  const hex = hexNamed(entry.hex);
  const rival = entry.type === 'leader' ? state.leaderAt(hex) : state.unitAt(hex);
  if (rival !== NONE || !(state.isEmpty(hex) || state.hasPieceOf(side, hex))) refuse(entry, 'has no room there');
  if (!isLenient && state.terrainAt(hex).impassableTo & is && hex !== startHex)
    refuse(entry, 'stands on impassable ground');
  state.bringOn(piece, hex);
  state.setBlocks(piece, entry.blocks ?? blocks);
  if (entry.marks) setMarks(state, piece, entry, entry.marks);
}

/**
 * Pieces that are not listed are off the board: out of the game, or waiting in an ambush. Returns the piece of each entry.
 * A lenient board may hold what only other rules lead to: extra blocks, and pieces on impassable ground.
 */
export function placePieces(state: State, given: Entry[], isLenient = false): Piece[] {
  const pieces = [...state.battle.profiles.keys()];
  for (const piece of pieces) if (state.isOnBoard(piece)) state.remove(piece);
  const entries = given.map((entry) => {
    const alike = candidates(state, entry);
    const strongEnough = alike.filter((piece) => state.profile(piece).blocks >= (entry.blocks ?? 0));
    if (strongEnough.length === 0 && !isLenient) refuse(entry, 'has more blocks than its full strength');
    const possible = strongEnough.length > 0 ? strongEnough : alike;
    const hex = hexNamed(entry.hex);
    const unmoved = possible.filter((piece) => state.profile(piece).startHex === hex);
    const deployed = possible.filter((piece) => state.profile(piece).startHex !== OFF_BOARD);
    return {
      entry,
      preferred: [...new Set([...unmoved, ...deployed, ...possible])],
      hasMoved: unmoved.length === 0,
      piece: NONE,
    };
  });
  // Those with the fewest candidates pick first, and a piece on its starting hex is taken to be the one that began there.
  const freedom = ({ preferred, hasMoved }: (typeof entries)[number]) => 2 * preferred.length + Number(hasMoved);
  for (const each of entries.toSorted((one, other) => freedom(one) - freedom(other))) {
    each.piece = each.preferred.find((piece) => !state.isOnBoard(piece)) ?? refuse(each.entry, 'is one too many');
    put(state, each.piece, each.entry, isLenient);
  }
  state.refreshPieces();
  return entries.map(({ piece }) => piece);
}
