import { whereabouts, withRules } from '../battle/citations.ts';
import { notify } from '../battle/hooks.ts';
import type { Leader, Piece, Unit } from '../battle/profile.ts';
import { countOf, HELMET } from '../board/faces.ts';
import { hexName } from '../board/hex.ts';
import { NONE, opponent } from '../board/side.ts';
import { throwDice } from '../play/dice.ts';
import { addBanners, checkVictory } from '../play/victory.ts';
import type { EventOf } from '../state/events.ts';
import type { State } from '../state/state.ts';
import { STEP } from '../state/step.ts';
import { ANY_HELMET, TWO_HELMETS } from './readings.ts';

/** What the opponent would gain by eliminating the piece now. */
export function bannerValue(state: State, piece: Piece): number {
  let { banners } = state.profile(piece);
  for (const hook of state.battle.hooks.bannerValue) banners = hook(state, piece, banners);
  return banners;
}

/** Removes a piece and gives its banners. `hex` is where it falls. The caller checks for victory. */
export function eliminate(
  state: State,
  piece: Piece,
  hex = state.hexOf(piece),
  cause?: EventOf<'eliminated'>['cause'],
  by: Unit = NONE,
): void {
  const banners = bannerValue(state, piece);
  state.log?.add(
    withRules(state, {
      type: 'eliminated',
      piece,
      hex: hexName(hex),
      worth: banners,
      ...(cause && { cause }),
      ...whereabouts(state, NONE, by),
    }),
  );
  state.remove(piece);
  addBanners(state, opponent(state.sideOf(piece)), banners);
  notify(state.battle.hooks.vacated, state, piece);
  notify(state.battle.hooks.eliminated, state, piece);
}

/** Removes a piece for no banner. `hex` is the last that it was in. */
export function leaveBoard(state: State, piece: Piece, hex = state.hexOf(piece)): void {
  state.log?.add(withRules(state, { type: 'left', piece, hex: hexName(hex) }));
  state.remove(piece);
  notify(state.battle.hooks.vacated, state, piece);
  notify(state.battle.hooks.left, state, piece);
  checkVictory(state);
}

/** Takes blocks and nothing more: no check for victory, and none for the leader. */
export function removeBlocks(state: State, unit: Unit, count: number, cause: string, by: Unit = NONE): void {
  const blocks = Math.min(count, state.blocks(unit));
  if (blocks === 0) return;
  const left = state.blocks(unit) - blocks;
  state.log?.add(
    withRules(state, {
      type: 'loss',
      piece: unit,
      hex: hexName(state.hexOf(unit)),
      blocks,
      left,
      cause,
      ...whereabouts(state, NONE, by),
    }),
  );
  state.setBlocks(unit, state.blocks(unit) - blocks);
  if (state.blocks(unit) === 0) eliminate(state, unit);
}

/** One loss, with all that follows from it. A special rule gives its label as the `cause`, for the log. */
export function loseBlocks(state: State, unit: Unit, count: number, cause = 'rule'): void {
  if (count === 0) return;
  const leader = state.leaderOf(unit);
  removeBlocks(state, unit, count, cause);
  if (!checkVictory(state) && leader !== NONE) checkLeader(state, leader);
}

/** The casualty check of a leader whose unit has just lost blocks. If it is gone and he lives, he evades. */
export function checkLeader(state: State, leader: Leader): void {
  const isAlone = state.unitAt(state.hexOf(leader)) === NONE;
  if (!state.wasChecked(leader) && !(isAlone && state.profile(leader).outlivesUnit)) {
    state.noteCheck(leader);
    const dice = isAlone ? 1 : 2;
    if (
      countOf(throwDice(state, dice, isAlone ? ANY_HELMET : TWO_HELMETS, 'casualty-check', leader), HELMET) === dice
    ) {
      eliminate(state, leader);
      checkVictory(state);
      return;
    }
  }
  if (isAlone) state.push(STEP.leaderEvade, leader);
}

/** Any helmet eliminates a lone leader; otherwise he evades. */
export function rollAtLeader(state: State, leader: Leader, dice: number, purpose: string, by: Unit): void {
  if (countOf(throwDice(state, dice, ANY_HELMET, purpose, leader, by), HELMET) === 0)
    state.push(STEP.leaderEvade, leader);
  else {
    eliminate(state, leader);
    checkVictory(state);
  }
}
