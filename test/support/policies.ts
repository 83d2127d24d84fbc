// Quick random players for tests. They read the referee's state, so they are no agents.
import { distance, HEX_COUNT } from '../../env/board/hex.ts';
import { opponent } from '../../env/board/side.ts';
import { actionAt } from '../../env/game/legal.ts';
import type { Game, Rng, State } from '../../env/index.ts';
import { DECLINE, DONE } from '../../env/state/actions.ts';
import { STEP } from '../../env/state/step.ts';

export type Policy = (game: Game, rng: Rng) => number;

export const uniform: Policy = ({ state }, rng) => actionAt(state, rng.below(state.optionCount));

function reluctance(state: State, choice: number): number {
  if (choice === DONE || choice === DECLINE) return 1;
  if (state.step !== STEP.move || choice >= HEX_COUNT) return 0;
  const enemy = opponent(state.chooser);
  let nearest = 99;
  for (let unit = state.battle.firstPiece[enemy]; unit < state.battle.firstLeader[enemy]; unit++)
    nearest = Math.min(nearest, distance(choice, state.hexOf(unit)));
  return nearest;
}

/** The keenest of four random options, so it closes and fights, yet may do anything. Uniform play seldom fights. */
export const bold: Policy = ({ state }, rng) => {
  let [best, least] = [0, Number.POSITIVE_INFINITY];
  for (let tries = 0; tries < 4 && least > 0; tries++) {
    const index = rng.below(state.optionCount);
    const cost = reluctance(state, state.option(index));
    if (cost >= least) continue;
    best = index;
    least = cost;
  }
  return actionAt(state, best);
};

/** Plays to the end, or through turn `lastTurn`, calling `visit` before each step. */
export function playOn(game: Game, policy: Policy, rng: Rng, lastTurn = 200, visit?: (action: number) => void): Game {
  while (!game.state.isOver && game.turn <= lastTurn) {
    const action = policy(game, rng);
    visit?.(action);
    game.step(action);
  }
  return game;
}
