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
import { beats, type Decider } from '../player.ts';
import { type Assessment, assessed } from './assessment.ts';
import { gainOfOrder } from './plans.ts';
import { WEIGHTS } from './weights.ts';
import type { Prices } from './worth.ts';

export function gainOf(assessment: Assessment, piece: Piece, order: Order): number {
  const { gains } = assessment;
  // Passing through friends seldom matters, so the plain order's figure serves.
  const alike = order === LIGHT_ORDER ? PLAIN_ORDER : order;
  const place = piece * STANDARD_ORDERS.length + alike.id;
  if (Number.isNaN(gains[place])) gains[place] = gainOfOrder(assessment, piece, alike);
  return gains[place];
}

/** Lists the pieces that the card could order, and returns how many there are. */
function fillPool({ state, pool, isLinked }: Assessment, command: Command): number {
  let size = 0;
  for (let piece = state.battle.firstPiece[state.active]; piece < state.battle.endPiece[state.active]; piece++) {
    isLinked[piece] = 0;
    if (qualifies(state, command, piece)) pool[size++] = piece;
  }
  return size;
}

/** Returns the size that is left. */
function takeFromPool(pool: Int8Array, size: number, piece: Piece): number {
  for (let next = pool.indexOf(piece) + 1; next < size; next++) pool[next - 1] = pool[next];
  return size - 1;
}

/** The gain from the best `limit` pieces, within the card's sections if it has any. */
export function gainOfBest(assessment: Assessment, command: Command, limit: number): number {
  const { state, pool } = assessment;
  let poolSize = fillPool(assessment, command);
  let total = 0;
  let tally = 0;
  for (let given = 0; given < limit; given++) {
    const zones = command.style === 'sections' ? openZones(command, state.active, tally) : -1;
    let best = NONE;
    let highest = 0;
    for (let at = 0; at < poolSize; at++) {
      const gain = (zones >> partsOf(state.hexOf(pool[at]))) & 1 ? gainOf(assessment, pool[at], command.order) : 0;
      if (!beats(gain, highest)) continue;
      highest = gain;
      best = pool[at];
    }
    if (best === NONE) break;
    total += highest;
    tally = tallyOrder(tally, partsOf(state.hexOf(best)));
    poolSize = takeFromPool(pool, poolSize, best);
  }
  return total;
}

/** The gain from a linked group of at most `size`, grown from one piece by adding the best neighbour each time. */
export function gainOfGroup(assessment: Assessment, command: Command, first: Piece, size: number): number {
  const { state, pool, isLinked } = assessment;
  let poolSize = fillPool(assessment, command);
  let total = 0;
  let next = first;
  for (let given = 1; next !== NONE; given++) {
    total += gainOf(assessment, next, command.order) + WEIGHTS.linkedOrder;
    if (given === size) break;
    const hex = state.hexOf(next);
    poolSize = takeFromPool(pool, poolSize, next);
    next = NONE;
    let highest = -Infinity;
    for (let at = 0; at < poolSize; at++) {
      const piece = pool[at];
      if (distance(hex, state.hexOf(piece)) === 1) isLinked[piece] = 1;
      if (!isLinked[piece] || !beats(gainOf(assessment, piece, command.order), highest)) continue;
      highest = gainOf(assessment, piece, command.order);
      next = piece;
    }
  }
  return total;
}

/** The gain from the one unit that a card may order in place of what it says. */
export function gainOfSingle(assessment: Assessment): number {
  const { state } = assessment;
  let best = 0;
  for (let unit = state.battle.firstPiece[state.active]; unit < state.battle.firstLeader[state.active]; unit++)
    if (canBeOrdered(state, unit)) best = Math.max(best, gainOf(assessment, unit, PLAIN_ORDER));
  return best;
}

/** What one more block would be worth: about what the loss of the next would cost. */
export function rallyWorth(prices: Prices, unit: Unit): number {
  const { state } = prices;
  const blocks = state.blocks(unit);
  return prices.lossOf(unit, blocks) / (blocks + 2);
}

function orderScore(assessment: Assessment, choice: Choice): number {
  const { state } = assessment;
  if (choice === DONE) return -WEIGHTS.anyOrder / 2;
  const piece = chosenPiece(state, choice);
  const command = COMMANDS[state.actingCard];
  if (state.step === STEP.linkedOrders)
    return state.kind === 0
      ? gainOfGroup(assessment, command, piece, state.count)
      : gainOf(assessment, piece, command.order) + 1;
  const isFallBack = state.step === STEP.troopOrders && state.kind === FALL_BACK;
  return gainOf(assessment, piece, isFallBack ? PLAIN_ORDER : command.order);
}

/** Whether there are orders enough for every piece, so that nothing need be weighed. */
function ordersAll(state: State): boolean {
  if (state.step === STEP.linkedOrders) return state.kind !== 0 && state.count >= state.unitsLeft(state.active);
  const { sections, limit } = COMMANDS[state.actingCard];
  const isOnePool = state.step === STEP.troopOrders || (state.step === STEP.sectionOrders && sections.includes(limit));
  return isOnePool && state.count >= state.optionCount - 1;
}

const bestOrder = assessed(orderScore);
export const order: Decider = (state, scores) => (ordersAll(state) ? state.option(0) : bestOrder(state, scores));

function commanderScore(assessment: Assessment, choice: Choice): number {
  const { state } = assessment;
  if (choice === DONE) return -Infinity;
  if (choice < LEADER_AT) return gainOf(assessment, state.unitAt(choice), PLAIN_ORDER);
  return gainOfGroup(assessment, COMMANDS[state.actingCard], state.pieceAt(choice - LEADER_AT), state.count + 1);
}

export const commander = assessed(commanderScore);

function rallyScore(assessment: Assessment, choice: Choice): number {
  const { state } = assessment;
  if (choice === DONE) return -Infinity;
  const unit = state.unitAt(choice);
  return rallyWorth(assessment, unit) + (state.isOrdered(unit) ? 0 : gainOf(assessment, unit, PLAIN_ORDER));
}

export const rally = assessed(rallyScore);
