import { notify } from '../battle/hooks.ts';
import { opponent, type Side } from '../board/side.ts';
import { deriveSeed, type Rng } from '../random.ts';
import type { Choice } from '../state/actions.ts';
import type { State } from '../state/state.ts';
import { STEP } from '../state/step.ts';
import { DECK_STREAM, DICE_STREAM } from '../state/table-state.ts';
import { deal, guessHand } from './deck.ts';

/** Runs the top step once: it does its work, or leaves its options in the state. */
export function runStep(state: State): void {
  state.chooser = state.active;
  state.battle.steps[state.step].run(state);
}

export function applyChoice(state: State, choice: Choice): void {
  state.clearOptions();
  state.battle.steps[state.step].choose?.(state, choice);
}

/** Plays on to the next decision, or to the end. */
function settle(state: State): void {
  while (!state.isOver) {
    runStep(state);
    const options = state.optionCount;
    if (options === 0) continue;
    if (options > 1 || state.askAlways) return;
    applyChoice(state, state.option(0));
  }
}

/** Makes a choice, which must be on offer, and plays on. */
export function choose(state: State, choice: Choice): void {
  applyChoice(state, choice);
  settle(state);
}

function seedStream(state: State, stream: number, seed: number): void {
  state.keyStream(stream, seed / 2 ** 32, seed);
}

/** Begins a new game in this state, whatever it held. */
export function startGame(state: State, seed: number): void {
  state.setUp();
  seedStream(state, DICE_STREAM, deriveSeed(seed, 'dice'));
  seedStream(state, DECK_STREAM, deriveSeed(seed, 'deck'));
  deal(state);
  state.push(STEP.startTurn);
  notify(state.battle.hooks.setUp, state);
  settle(state);
}

/** Replaces all the dice and draws to come. */
export function refreshChance(state: State, rng: Rng): void {
  state.keyStream(DICE_STREAM, rng.bits(), rng.bits());
  state.keyStream(DECK_STREAM, rng.bits(), rng.bits());
}

/** Turns what `side` knows back into a whole game, with a guess at the other hand and chance of its own. */
export function imagineRest(state: State, side: Side, rng: Rng): void {
  guessHand(state, opponent(side), rng);
  refreshChance(state, rng);
  if (!state.isOver && state.optionCount === 0) runStep(state);
}
