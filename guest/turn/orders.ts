// Finds orders under which the player's card covers all the pieces that have been seen to act.
import type { Piece } from '../../env/battle/profile.ts';
import { ANY_SECTION_CARD } from '../../env/board/cards.ts';
import { distance, type Hex, WHOLE_BOARD } from '../../env/board/hex.ts';
import { applyChoice, runStep } from '../../env/play/machine.ts';
import { chosenPiece } from '../../env/play/orders.ts';
import { type Choice, DONE, LEADER_AT } from '../../env/state/actions.ts';
import type { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import { optionsOf } from './script.ts';

export const ORDER_STEPS: readonly number[] = [
  STEP.sectionOrders,
  STEP.troopOrders,
  STEP.linkedOrders,
  STEP.diceOrders,
  STEP.commander,
];

const piecesOffered = (state: State) => optionsOf(state).filter((choice) => choice !== DONE);

/** To name a leader is to order the unit that he is with. */
export function pieceOrderedBy(state: State, choice: Choice): Piece {
  return state.step === STEP.commander ? state.pieceAt(choice % LEADER_AT) : chosenPiece(state, choice);
}

/** Gives one order, and then the rest. Returns all the pieces so ordered, or undefined if some are left over. */
function give(state: State, choice: Choice, wanted: readonly Piece[]): Piece[] | undefined {
  const piece = pieceOrderedBy(state, choice);
  applyChoice(state, choice);
  runStep(state);
  const others = wanted.filter((other) => other !== piece);
  const rest = giveRest(state, others);
  return rest && [piece, ...rest];
}

/** The same, but a failure leaves the state as it was. */
function attempt(state: State, choice: Choice, wanted: readonly Piece[]): Piece[] | undefined {
  const trial = state.clone();
  const given = give(trial, choice, wanted);
  if (given) state.copyFrom(trial);
  return given;
}

/** A linked group may need pieces that have done nothing, to join those that have. */
function bridge(state: State, wanted: readonly Piece[]): Piece[] | undefined {
  const gap = (choice: Choice) => Math.min(...wanted.map((piece) => distance(choice, state.hexOf(piece))));
  const spare = state.count - wanted.length;
  const links = piecesOffered(state)
    .filter((choice) => gap(choice) <= spare)
    .sort((one, other) => gap(one) - gap(other));
  // With orders enough for the whole army, no link can be a mistake.
  if (links.length > 0 && spare >= state.unitsLeft(state.active)) return give(state, links[0], wanted);
  for (const link of links) {
    const given = attempt(state, link, wanted);
    if (given) return given;
  }
  return undefined;
}

function giveRest(state: State, wanted: readonly Piece[]): Piece[] | undefined {
  if (wanted.length === 0) {
    applyChoice(state, DONE);
    return [];
  }
  const next = piecesOffered(state).find((choice) => wanted.includes(chosenPiece(state, choice)));
  if (next !== undefined) return give(state, next, wanted);
  return state.step === STEP.linkedOrders ? bridge(state, wanted) : undefined;
}

/** The parts of the board that a copy of the card is sure to cover, whichever of the choices was made. */
function surelyCopied(state: State, choices: Choice[], wanted: readonly Piece[]): number {
  let parts = WHOLE_BOARD;
  for (const choice of choices) {
    const trial = state.clone();
    if (give(trial, choice, wanted)) parts &= trial.partsToCopy(trial.active);
  }
  return parts;
}

function command(state: State, wanted: readonly Piece[], named: Hex | undefined): Piece[] | undefined {
  // Leaders come first among the options.
  const choices = piecesOffered(state).filter((choice) => named === undefined || choice % LEADER_AT === named);
  const parts = state.actingCard === ANY_SECTION_CARD ? surelyCopied(state, choices, wanted) : WHOLE_BOARD;
  let given = wanted.length === 0 && named === undefined ? giveRest(state, wanted) : undefined;
  for (const choice of choices) given ??= attempt(state, choice, wanted);
  state.setCopy(state.active, state.actingCard, parts);
  return given;
}

/** Settles the pending order step. Returns the pieces ordered, or undefined if the card cannot order all those wanted. */
export function inferOrders(state: State, wanted: readonly Piece[], commander?: Hex): Piece[] | undefined {
  return state.step === STEP.commander ? command(state, wanted, commander) : giveRest(state, wanted);
}
