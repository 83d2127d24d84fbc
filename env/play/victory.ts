import { withRules } from '../battle/citations.ts';
import { anyOf, notify } from '../battle/hooks.ts';
import { NORTH, opponent, SIDE_NAMES, type Side, SOUTH } from '../board/side.ts';
import type { Result } from '../state/events.ts';
import type { State } from '../state/state.ts';
import { DRAW } from '../state/turn-state.ts';

export function resultOf(state: State): Result | undefined {
  return state.outcome === DRAW ? 'draw' : state.isOver ? SIDE_NAMES[state.outcome] : undefined;
}

/** 1 for a win, -1 for a loss, and 0 for a draw or a game that goes on. */
export function rewardOf(state: State, side: Side): number {
  return state.outcome === side ? 1 : state.outcome === opponent(side) ? -1 : 0;
}

export function endGame(state: State, outcome: number): void {
  state.outcome = outcome;
  state.log?.add({ type: 'end', result: resultOf(state) as Result });
}

/** Gives banners, or with a negative number takes them back. `checkVictory` follows once all that happen together are given. The log names the `rule`. */
export function addBanners(state: State, side: Side, banners: number, rule?: string): void {
  if (banners === 0) return;
  state.setBanners(side, state.banners(side) + banners);
  state.log?.add(
    withRules(state, {
      type: 'banners',
      side: SIDE_NAMES[side],
      banners,
      total: state.banners(side),
      ...(rule && { rules: [rule] }),
    }),
  );
}

/** Whether the side would win by banners, if it had so many more. */
export function hasBannersToWin(state: State, side: Side, more = 0): boolean {
  const { armies, hooks } = state.battle;
  return state.banners(side) + more >= armies[side].banners && !anyOf(hooks.barsVictory, state, side);
}

function hasWon(state: State, side: Side): boolean {
  return state.unitsLeft(opponent(side)) === 0 || hasBannersToWin(state, side);
}

/** Ends the game if a side has won, and tells whether it is over. */
export function checkVictory(state: State): boolean {
  if (state.isOver) return true;
  const south = hasWon(state, SOUTH);
  const north = hasWon(state, NORTH);
  if (south || north) endGame(state, south && north ? DRAW : south ? SOUTH : NORTH);
  else notify(state.battle.hooks.bannersCounted, state);
  return south || north;
}
