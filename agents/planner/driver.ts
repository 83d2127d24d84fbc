// Drives an imagined game from one resting point to the next. Those are the positions that the value network learns.
import { applyChoice, runStep } from '../../env/play/machine.ts';
import { chosenPiece } from '../../env/play/orders.ts';
import type { Choice } from '../../env/state/actions.ts';
import { MAY_MOVE } from '../../env/state/marks.ts';
import type { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';

/** As the second choice of an option: there is none, or the piece that the first names gives up its move. */
export const NOTHING = -1;
export const STAY = -2;

/** A game rests before these steps, whatever options they will offer. It thus rests before a draw, and before a hidden hand matters. */
const RESTS = [STEP.card, STEP.moves, STEP.battles, STEP.respond, STEP.battleBack, STEP.endTurn].reduce<number>(
  (steps, step) => steps | (1 << step),
  0,
);

export function isAtRest(state: State): boolean {
  return state.isOver || (state.step <= STEP.endTurn && ((RESTS >> state.step) & 1) === 1);
}

/** Whether the turn has come to its battles, or to anything that follows from a roll. */
export const isInCombat = ({ step }: State) => step >= STEP.battles && step <= STEP.endTurn;

/** Whether a decision on the way to a resting point is no part of a plan. Of several paths to a hex, the first is taken. */
export const isForced = (state: State) => state.optionCount === 1 || state.step === STEP.via;

/** Runs one step, and tells whether the game goes on with no decision. */
export function stepOn(state: State): boolean {
  runStep(state);
  if (state.optionCount === 0) return true;
  if (!isForced(state)) return false;
  applyChoice(state, state.option(0));
  return true;
}

/** From a resting point to the next decision, which may have one option. */
export function openDecision(state: State): void {
  while (!state.isOver && state.optionCount === 0) runStep(state);
}

/** The real game has no such choice: there, a piece stays by never being selected. */
export function stay(state: State, selection: Choice): void {
  state.clear(chosenPiece(state, selection), MAY_MOVE);
  state.clearOptions();
}

export function playOption(state: State, first: Choice, second: Choice): void {
  if (second === STAY) stay(state, first);
  else applyChoice(state, first);
  if (second >= 0) {
    runStep(state);
    applyChoice(state, second);
  }
  while (!isAtRest(state) && stepOn(state));
}
