// Trying a piece on each hex that it could go to.
import { mayAttackAfter, type Order } from '../../../env/battle/order.ts';
import type { Piece, Unit } from '../../../env/battle/profile.ts';
import { HEX_COUNT, type Hex } from '../../../env/board/hex.ts';
import { NONE } from '../../../env/board/side.ts';
import { ATTACK, BONUS_ATTACK, type RollKind } from '../../../env/combat/kinds.ts';
import { findCloseTargets, findTargets, isEntangled } from '../../../env/combat/targets.ts';
import { searchMoves } from '../../../env/motion/moves.ts';
import { NO_TRAIL, routes } from '../../../env/motion/routes.ts';
import { giveOrder } from '../../../env/play/orders.ts';
import { MAY_ATTACK, MAY_MOVE, MOVED } from '../../../env/state/marks.ts';
import type { State } from '../../../env/state/state.ts';
import { scoutFoes, threats } from './danger.ts';
import { bestAttack, lastAttack } from './exchange.ts';
import { leaderStance, prizeAt, unitStance } from './stance.ts';
import { WEIGHTS } from './weights.ts';
import { pricePieces } from './worth.ts';

/** In place of a kind of attack. */
export const NO_ATTACK = -1;
/** How much danger matters to a unit that will move again this turn. */
const PASSING_CARE = 0.3;

/** Readies all that the values of the deciding side's pieces depend on. */
export function survey(state: State): void {
  pricePieces(state);
  scoutFoes(state, state.chooser);
}

function countTargets(state: State, unit: Unit, attack: RollKind): number {
  if (attack === ATTACK) return findTargets(state, unit);
  return attack === BONUS_ATTACK && !isEntangled(state, unit) ? findCloseTargets(state, unit, attack) : 0;
}

function unitValue(state: State, unit: Unit, home: Hex, attack: RollKind): number {
  const movesAgain = attack === ATTACK && state.orderOf(unit).movesAgain;
  const stance = unitStance(state, unit, home, movesAgain ? PASSING_CARE : 1);
  const count = countTargets(state, unit, attack);
  if (count === 0) return stance;
  const gain = bestAttack(state, unit, count, attack);
  return stance + Math.max(0, gain + WEIGHTS.relief * (1 - lastAttack.holds) * threats[lastAttack.target]);
}

/** The piece's stance on a hex, its own or another, with the best attack of this kind that it has from there. */
export function valueAt(state: State, piece: Piece, hex: Hex, attack: RollKind): number {
  const home = state.hexOf(piece);
  if (state.battle.isLeader(piece)) {
    state.place(piece, hex);
    const value = leaderStance(state, piece);
    state.place(piece, home);
    return value;
  }
  if (hex === home) return unitValue(state, piece, home, attack);
  const leader = state.leaderOf(piece);
  const hasMoved = state.has(piece, MOVED);
  state.carry(piece, hex);
  state.set(piece, MOVED);
  const value = unitValue(state, piece, home, attack);
  if (!hasMoved) state.clear(piece, MOVED);
  state.place(piece, home);
  if (leader !== NONE) state.place(leader, home);
  return value;
}

function attackLeft(state: State, piece: Piece): RollKind {
  return state.has(piece, MAY_ATTACK) ? ATTACK : NO_ATTACK;
}

export function valueOfStaying(state: State, piece: Piece): number {
  return valueAt(state, piece, state.hexOf(piece), attackLeft(state, piece));
}

/** Objectives that the path takes before its last hex. */
function prizesOnTheWay(state: State, piece: Piece, node: number): number {
  let prizes = 0;
  for (let trail = routes.trail[node]; trail !== NO_TRAIL; trail = routes.earlierTrail[trail])
    if (routes.waypoint[trail] !== routes.hex[node]) prizes += prizeAt(state, piece, routes.waypoint[trail]);
  return prizes;
}

/** By hex, for the piece last given to `bestMove`: the value of going there. */
export const moveValues = new Float64Array(HEX_COUNT);
const destinations = new Int8Array(HEX_COUNT);
const attacks = new Int8Array(HEX_COUNT);

/** The value of an ordered piece's best move. */
export function bestMove(state: State, piece: Piece): number {
  const order = state.orderOf(piece);
  const profile = state.profile(piece);
  searchMoves(state, piece, order);
  // Weighing a hex searches for retreats, so the routes are copied out first.
  let count = 0;
  for (let end = 0; end < routes.endCount; end++) moveValues[routes.hex[routes.ends[end]]] = -1;
  for (let end = 0; end < routes.endCount; end++) {
    const node = routes.ends[end];
    const hex = routes.hex[node];
    if (moveValues[hex] < 0) {
      destinations[count] = hex;
      attacks[count++] = mayAttackAfter(profile, order, routes.steps[node]) ? attackLeft(state, piece) : NO_ATTACK;
    }
    moveValues[hex] = Math.max(moveValues[hex], prizesOnTheWay(state, piece, node));
  }
  let best = -Infinity;
  for (let at = 0; at < count; at++) {
    moveValues[destinations[at]] += valueAt(state, piece, destinations[at], attacks[at]);
    best = Math.max(best, moveValues[destinations[at]]);
  }
  return best;
}

/** How much better off an ordered piece can make itself than if it had no order. */
export function gainOfOrdered(state: State, piece: Piece): number {
  const moving = state.has(piece, MAY_MOVE) ? bestMove(state, piece) : -Infinity;
  return Math.max(moving, valueOfStaying(state, piece)) - valueAt(state, piece, state.hexOf(piece), NO_ATTACK);
}

/** The same for a piece that has no order yet. */
export function gainOfOrder(state: State, piece: Piece, order: Order): number {
  giveOrder(state, piece, order);
  const gain = gainOfOrdered(state, piece);
  state.cancelOrder(piece);
  return gain + (state.battle.isLeader(piece) ? -WEIGHTS.anyOrder : WEIGHTS.anyOrder);
}
