// What our own rules allow in a decision. One option of a front end may be several choices of the engine, such as a piece and then its hex.
import type { Piece } from '../../env/battle/profile.ts';
import { applyChoice, runStep } from '../../env/play/machine.ts';
import { ACCEPT, type Choice, DECLINE, DONE, EVADE } from '../../env/state/actions.ts';
import type { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import { isSelection } from '../reports/offers.ts';
import { ORDER_STEPS, pieceOrderedBy } from '../turn/orders.ts';
import { optionsOf } from '../turn/script.ts';
import { type Proposal, proposalAt } from './proposals.ts';

export interface Line {
  proposal: Proposal;
  choices: Choice[];
}

/** A copy with the options of its decision on offer. There are none if our rules would ask nothing here. */
export function opened(state: State): State {
  const copy = state.clone();
  copy.clearOptions();
  runStep(copy);
  if (copy.optionCount === 0 && state.step === STEP.flags && copy.step === STEP.retreat) runStep(copy);
  return copy;
}

/** A pending response, as it would be once the unit has chosen to evade and the dice have missed. */
export function evading(state: State): State {
  const copy = state.clone();
  copy.clearOptions();
  copy.pop();
  copy.push(STEP.evade, state.target, state.piece);
  return copy;
}

/** Whether the choice is only the first half of a deed: a piece, or a special rule's question about what it does. */
function isUnfinished(state: State, choice: Choice): boolean {
  return (
    isSelection(state, choice) ||
    (state.battle.steps[state.step].name === 'volley' && [ACCEPT, DECLINE].includes(choice))
  );
}

/** The decision that follows a choice at once, if a front end might put the two as one. */
export function followUp(state: State, choice: Choice): State | undefined {
  if (choice === EVADE) return opened(evading(state));
  const { step } = state;
  const isOrder = ORDER_STEPS.includes(step) && choice !== DONE;
  const leadsTo =
    step === STEP.flags ? STEP.retreat : step === STEP.moves && choice === DONE ? STEP.battles : undefined;
  if (!isOrder && leadsTo === undefined && !isUnfinished(state, choice)) return undefined;
  const next = state.clone();
  applyChoice(next, choice);
  if (next.step !== (leadsTo ?? next.step)) return undefined;
  runStep(next);
  return next.optionCount > 0 && next.chooser === state.chooser ? next : undefined;
}

/** With `goesOn`, also the lines that run on into the next decision, such as to evade and then a hex. */
export function linesAt(state: State, goesOn = false): Line[] {
  return optionsOf(state).flatMap((choice) => {
    const isHalf = isUnfinished(state, choice);
    const next = isHalf || (goesOn && !ORDER_STEPS.includes(state.step)) ? followUp(state, choice) : undefined;
    const longer = next ? linesAt(next).map((line) => ({ ...line, choices: [choice, ...line.choices] })) : [];
    return isHalf ? longer : [...longer, { proposal: proposalAt(state, choice), choices: [choice] }];
  });
}

/** Orders as many of the pieces as the pending card can, and returns the choices that did so. */
export function giveOrders(state: State, pieces: readonly Piece[]): Choice[] {
  const choices: Choice[] = [];
  while (ORDER_STEPS.includes(state.step)) {
    state.clearOptions();
    runStep(state);
    const choice = optionsOf(state).find((each) => each !== DONE && pieces.includes(pieceOrderedBy(state, each)));
    state.clearOptions();
    if (choice === undefined) break;
    applyChoice(state, choice);
    choices.push(choice);
  }
  return choices;
}

export function keyOf(proposal: Proposal): string {
  return Object.values(proposal).join(' ');
}

/** Gives the choices by which our rules would carry out a proposal in this decision, or undefined if they do not allow it. */
export function lineFinder(state: State): (proposal: Proposal) => Choice[] | undefined {
  const lines = new Map(linesAt(state, true).map(({ proposal, choices }) => [keyOf(proposal), choices]));
  return (proposal) => {
    if (proposal.type !== 'orders') return lines.get(keyOf(proposal));
    const choices = state.optionCount > 0 ? giveOrders(state.clone(), proposal.pieces) : [];
    return choices.length === proposal.pieces.length ? choices : undefined;
  };
}
