// Which pieces a card should order, and what they would gain.
import { LIGHT_ORDER, type Order, PLAIN_ORDER, STANDARD_ORDERS } from '../../../env/battle/order.ts';
import type { Piece, Unit } from '../../../env/battle/profile.ts';
import { distance, partsOf } from '../../../env/board/hex.ts';
import { NONE } from '../../../env/board/side.ts';
import { COMMANDS, type Command } from '../../../env/play/commands.ts';
import { canBeOrdered, qualifies } from '../../../env/play/eligibility.ts';
import { chosenPiece, FALL_BACK } from '../../../env/play/orders.ts';
import { openZones, tallyOrder } from '../../../env/play/sections.ts';
import { type Choice, DONE, LEADER_AT } from '../../../env/state/actions.ts';
import type { State } from '../../../env/state/state.ts';
import { STEP } from '../../../env/state/step.ts';
import { MAX_PIECES } from '../ground.ts';
import { beats, bestOption, type Decider } from '../player.ts';
import { gainOfOrder, survey } from './plans.ts';
import { WEIGHTS } from './weights.ts';
import { lossOf } from './worth.ts';

/** By order and piece, within one decision. NaN until asked for. */
const gains = new Float64Array(STANDARD_ORDERS.length * MAX_PIECES);

export function surveyOrders(state: State): void {
  survey(state);
  gains.fill(Number.NaN, 0, STANDARD_ORDERS.length * state.battle.profiles.length);
}

export function gainOf(state: State, piece: Piece, order: Order): number {
  // Passing through friends seldom matters, so the plain order's figure serves.
  const alike = order === LIGHT_ORDER ? PLAIN_ORDER : order;
  const place = piece * STANDARD_ORDERS.length + alike.id;
  if (Number.isNaN(gains[place])) gains[place] = gainOfOrder(state, piece, alike);
  return gains[place];
}

/** The pieces that a card could order and that are not yet picked. */
const pool = new Int8Array(MAX_PIECES);
const isLinked = new Uint8Array(MAX_PIECES);
let poolSize = 0;

function fillPool(state: State, command: Command): void {
  poolSize = 0;
  for (let piece = state.battle.firstPiece[state.active]; piece < state.battle.endPiece[state.active]; piece++) {
    isLinked[piece] = 0;
    if (qualifies(state, command, piece)) pool[poolSize++] = piece;
  }
}

function takeFromPool(piece: Piece): void {
  const at = pool.indexOf(piece);
  for (let next = at + 1; next < poolSize; next++) pool[next - 1] = pool[next];
  poolSize--;
}

/** The gain from the best `limit` pieces, within the card's sections if it has any. */
export function gainOfBest(state: State, command: Command, limit: number): number {
  fillPool(state, command);
  let total = 0;
  let tally = 0;
  for (let given = 0; given < limit; given++) {
    const zones = command.style === 'sections' ? openZones(command, state.active, tally) : -1;
    let best = NONE;
    let highest = 0;
    for (let at = 0; at < poolSize; at++) {
      const gain = (zones >> partsOf(state.hexOf(pool[at]))) & 1 ? gainOf(state, pool[at], command.order) : 0;
      if (!beats(gain, highest)) continue;
      highest = gain;
      best = pool[at];
    }
    if (best === NONE) break;
    total += highest;
    tally = tallyOrder(tally, partsOf(state.hexOf(best)));
    takeFromPool(best);
  }
  return total;
}

/** The gain from a linked group of at most `size`, grown from one piece by adding the best neighbour each time. */
export function gainOfGroup(state: State, command: Command, first: Piece, size: number): number {
  fillPool(state, command);
  let total = 0;
  let next = first;
  for (let given = 1; next !== NONE; given++) {
    total += gainOf(state, next, command.order) + WEIGHTS.linkedOrder;
    if (given === size) break;
    const hex = state.hexOf(next);
    takeFromPool(next);
    next = NONE;
    let highest = -Infinity;
    for (let at = 0; at < poolSize; at++) {
      const piece = pool[at];
      if (distance(hex, state.hexOf(piece)) === 1) isLinked[piece] = 1;
      if (!isLinked[piece] || !beats(gainOf(state, piece, command.order), highest)) continue;
      highest = gainOf(state, piece, command.order);
      next = piece;
    }
  }
  return total;
}

/** The gain from the one unit that a card may order in place of what it says. */
export function gainOfSingle(state: State): number {
  let best = 0;
  for (let unit = state.battle.firstPiece[state.active]; unit < state.battle.firstLeader[state.active]; unit++)
    if (canBeOrdered(state, unit)) best = Math.max(best, gainOf(state, unit, PLAIN_ORDER));
  return best;
}

/** What one more block would be worth: about what the loss of the next would cost. */
export function rallyWorth(state: State, unit: Unit): number {
  const blocks = state.blocks(unit);
  return lossOf(state, unit, blocks) / (blocks + 2);
}

function orderScore(state: State, choice: Choice): number {
  if (choice === DONE) return -WEIGHTS.anyOrder / 2;
  const piece = chosenPiece(state, choice);
  const command = COMMANDS[state.actingCard];
  if (state.step === STEP.linkedOrders)
    return state.kind === 0 ? gainOfGroup(state, command, piece, state.count) : gainOf(state, piece, command.order) + 1;
  const isFallBack = state.step === STEP.troopOrders && state.kind === FALL_BACK;
  return gainOf(state, piece, isFallBack ? PLAIN_ORDER : command.order);
}

/** Whether there are orders enough for every piece, so that nothing need be weighed. */
function ordersAll(state: State): boolean {
  if (state.step === STEP.linkedOrders) return state.kind !== 0 && state.count >= state.unitsLeft(state.active);
  const { sections, limit } = COMMANDS[state.actingCard];
  const isOnePool = state.step === STEP.troopOrders || (state.step === STEP.sectionOrders && sections.includes(limit));
  return isOnePool && state.count >= state.optionCount - 1;
}

export const order: Decider = (state) => {
  if (ordersAll(state)) return state.option(0);
  surveyOrders(state);
  return bestOption(state, orderScore);
};

function commanderScore(state: State, choice: Choice): number {
  if (choice === DONE) return -Infinity;
  if (choice < LEADER_AT) return gainOf(state, state.unitAt(choice), PLAIN_ORDER);
  return gainOfGroup(state, COMMANDS[state.actingCard], state.pieceAt(choice - LEADER_AT), state.count + 1);
}

export const commander: Decider = (state) => {
  surveyOrders(state);
  return bestOption(state, commanderScore);
};

function rallyScore(state: State, choice: Choice): number {
  if (choice === DONE) return -Infinity;
  const unit = state.unitAt(choice);
  return rallyWorth(state, unit) + (state.isOrdered(unit) ? 0 : gainOf(state, unit, PLAIN_ORDER));
}

export const rally: Decider = (state) => {
  surveyOrders(state);
  return bestOption(state, rallyScore);
};
