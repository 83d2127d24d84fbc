import { notify } from '../battle/hooks.ts';
import type { Leader, Piece, Unit } from '../battle/profile.ts';
import { countOf, HELMET } from '../board/faces.ts';
import { hexName } from '../board/hex.ts';
import { NONE, opponent } from '../board/side.ts';
import { throwDice } from '../play/dice.ts';
import { addBanners, checkVictory } from '../play/victory.ts';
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
export function eliminate(state: State, piece: Piece, hex = state.hexOf(piece)): void {
  const banners = bannerValue(state, piece);
  state.log?.add({ type: 'eliminated', piece, hex: hexName(hex) });
  state.remove(piece);
  addBanners(state, opponent(state.sideOf(piece)), banners);
  notify(state.battle.hooks.vacated, state, piece);
  notify(state.battle.hooks.eliminated, state, piece);
}

/** Removes a piece for no banner. `hex` is the last that it was in. */
export function leaveBoard(state: State, piece: Piece, hex = state.hexOf(piece)): void {
  state.log?.add({ type: 'left', piece, hex: hexName(hex) });
  state.remove(piece);
  notify(state.battle.hooks.vacated, state, piece);
  notify(state.battle.hooks.left, state, piece);
  checkVictory(state);
}

/** Takes blocks and nothing more: no check for victory, and none for the leader. */
export function removeBlocks(state: State, unit: Unit, count: number): void {
  const blocks = Math.min(count, state.blocks(unit));
  if (blocks === 0) return;
  state.log?.add({ type: 'loss', piece: unit, hex: hexName(state.hexOf(unit)), blocks });
  state.setBlocks(unit, state.blocks(unit) - blocks);
  if (state.blocks(unit) === 0) eliminate(state, unit);
}

/** One loss, with all that follows from it. */
export function loseBlocks(state: State, unit: Unit, count: number): void {
  if (count === 0) return;
  const leader = state.leaderOf(unit);
  removeBlocks(state, unit, count);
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
