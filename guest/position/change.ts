// Changes the board in mid-turn, to what a front end says that it is.
import { notify } from '../../env/battle/hooks.ts';
import { hexNamed, type Piece } from '../../env/battle/profile.ts';
import { distance, type Hex, OFF_BOARD } from '../../env/board/hex.ts';
import { opponent, parseSide } from '../../env/board/side.ts';
import { bannerValue } from '../../env/combat/losses.ts';
import { checkVictory } from '../../env/play/victory.ts';
import type { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import { fold } from '../../scenarios/words.ts';
import type { Board } from '../protocol/position.ts';
import { setBanners, setCounters } from './counts.ts';
import { type Entry, entriesOf, placePieces, tagKey } from './pieces.ts';

export interface BoardChange extends Pick<Board, 'banners' | 'counters'> {
  /** Only those that differ. */
  pieces: { piece: Piece; hex: Hex; blocks: number; marks: number }[];
}

function mayBe(state: State, piece: Piece, { side, type, name, tags }: Entry): boolean {
  const profile = state.profile(piece);
  return (
    profile.side === parseSide(side) &&
    profile.type === type &&
    fold(name ?? profile.leaderName) === fold(profile.leaderName) &&
    tagKey(tags ?? profile.tags) === tagKey(profile.tags)
  );
}

/** Takes each entry for the nearest piece on the board that it may be, the nearest pairs first. */
function identified(state: State, entries: Entry[]): Entry[] {
  const ids = entries.map(({ id }) => id);
  const onBoard = [...state.battle.profiles.keys()].filter((piece) => state.isOnBoard(piece));
  const pairs = entries.flatMap((entry, place) =>
    onBoard
      .filter((piece) => mayBe(state, piece, entry))
      .map((piece) => ({ place, piece, gap: distance(state.hexOf(piece), hexNamed(entry.hex)) })),
  );
  for (const { place, piece } of pairs.sort((one, other) => one.gap - other.gap))
    if (!ids.includes(piece)) ids[place] ??= piece;
  return entries.map((entry, place) => {
    const id = ids[place];
    return id !== undefined && onBoard.includes(id)
      ? { ...entry, id, blocks: entry.blocks ?? state.blocks(id) }
      : entry;
  });
}

/** Throws if the board is not one of this battle. */
export function changeTo(state: State, board: Board): BoardChange {
  const wanted = state.clone();
  const entries = entriesOf(board);
  if (entries) placePieces(wanted, identified(state, entries), true);
  setCounters(wanted, board.counters);
  const describe = (of: State, piece: Piece) => ({
    piece,
    hex: of.hexOf(piece),
    blocks: of.blocks(piece),
    marks: of.marksOf(piece),
  });
  const pieces = [...state.battle.profiles.keys()]
    .map((piece) => describe(wanted, piece))
    .filter((after) => JSON.stringify(after) !== JSON.stringify(describe(state, after.piece)));
  return { pieces, banners: board.banners, counters: board.counters };
}

export function displacedBy(state: State, { pieces }: BoardChange): Piece[] {
  return pieces.filter(({ piece, hex }) => hex !== state.hexOf(piece)).map(({ piece }) => piece);
}

/** A piece that has gone gives its banners, and one that is back takes them away, unless the change gives the banners. */
export function changeBoard(state: State, change: BoardChange): void {
  const { hooks } = state.battle;
  const lifted = displacedBy(state, change).filter((piece) => state.isOnBoard(piece));
  const award = (piece: Piece, sign: number) => {
    const enemy = opponent(state.sideOf(piece));
    state.setBanners(enemy, Math.max(0, state.banners(enemy) + sign * bannerValue(state, piece)));
  };
  for (const piece of lifted) state.place(piece, OFF_BOARD);
  for (const { piece, hex, blocks, marks } of change.pieces) {
    if (hex === OFF_BOARD) {
      award(piece, 1);
      state.remove(piece);
      notify(hooks.eliminated, state, piece);
    } else if (lifted.includes(piece)) state.place(piece, hex);
    else if (!state.isOnBoard(piece)) {
      if (state.profile(piece).startHex !== OFF_BOARD) award(piece, -1);
      state.bringOn(piece, hex);
    }
    state.setBlocks(piece, blocks);
    state.unmark(piece, state.marksOf(piece));
    state.mark(piece, marks);
  }
  for (const piece of lifted) notify(hooks.vacated, state, piece);
  setBanners(state, change.banners);
  setCounters(state, change.counters);
}

/** The same, and a pending decision about a piece that the change moves is taken to be settled by it. */
export function correctBoard(state: State, change: BoardChange): void {
  const displaced = displacedBy(state, change);
  if (displaced.includes(state.piece) || (state.step === STEP.battleBack && displaced.includes(state.target)))
    state.pop();
  changeBoard(state, change);
  checkVictory(state);
}
