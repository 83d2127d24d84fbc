// Ordered movement.
import { anyOf } from '../battle/hooks.ts';
import { isCharge, mayAttackAfter, moveAllowance, type Order } from '../battle/order.ts';
import type { Piece, Unit } from '../battle/profile.ts';
import { DIRECTIONS, type Hex, neighbour, OFF_BOARD } from '../board/hex.ts';
import { NONE, opponent } from '../board/side.ts';
import { UNLIMITED } from '../board/terrain.ts';
import { LEADERS } from '../board/types.ts';
import { ATTACK } from '../combat/kinds.ts';
import { loseBlocks } from '../combat/losses.ts';
import { mayAttackHex } from '../combat/targets.ts';
import { chosenPiece, offerPiece } from '../play/orders.ts';
import { DONE } from '../state/actions.ts';
import { lowestBit } from '../state/bits.ts';
import type { Journey } from '../state/events.ts';
import { HALTED, LEFT_WALL, MAY_ATTACK, MAY_MOVE, MOVED, OWES_ATTACK } from '../state/marks.ts';
import type { State } from '../state/state.ts';
import { STEP, type Step } from '../state/step.ts';
import { searchExits } from './exits.ts';
import { CLOSED, entry, isImpassable, isWaypoint, JOINS, touchesUnitOf } from './ground.ts';
import { routeStep } from './route-step.ts';
import { NO_TRAIL, routes, START } from './routes.ts';
import { travel } from './travel.ts';

/** Whether a piece may go through a hex that it cannot stand in, as the step after `steps` others. */
function mayCross(state: State, piece: Piece, order: Order, hex: Hex, steps: number): boolean {
  const { side, is } = state.profile(piece);
  const mayPass =
    is & LEADERS
      ? state.hasPieceOf(side, hex)
      : state.unitAt(hex) === piece || (steps === 0 && (is & order.passesThrough) !== 0 && state.hasUnitOf(side, hex));
  return mayPass && !(state.terrainAt(hex).stops & is) && !isImpassable(state, piece, hex);
}

function hasChargeTarget(state: State, unit: Unit, from: Hex): boolean {
  const side = state.sideOf(unit);
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const hex = neighbour(side, from, direction);
    if (state.hasUnitOf(opponent(side), hex) && mayAttackHex(state, unit, from, hex, ATTACK)) return true;
  }
  return false;
}

function allowanceOf(state: State, piece: Piece, order: Order): number {
  if (anyOf(state.battle.hooks.immobilises, state, piece)) return 0;
  const { isMarsh, isWall } = state.terrainAt(state.hexOf(piece));
  return Math.min(moveAllowance(state.profile(piece), order), isMarsh || isWall ? 1 : UNLIMITED);
}

/** For how many steps open ground is simply a legal place to go, with no rule to consult. */
function plainSteps(state: State, piece: Piece, order: Order): number {
  return order.keepsAway || anyOf(state.battle.watchesMove, state, piece)
    ? 0
    : state.profile(piece).move - order.hexesSpent;
}

/** Adds the step from a node to a hex, if it is legal, and accepts it if the move may end there. */
function tryStep(state: State, piece: Piece, order: Order, node: number, hex: Hex): void {
  const profile = state.profile(piece);
  const { side, is } = profile;
  const steps = routes.steps[node];
  const terrain = state.terrainAt(hex);
  const room = entry(state, piece, hex);
  if (room === CLOSED && !mayCross(state, piece, order, hex, steps)) return;
  if (
    (terrain.isWall && steps + order.hexesSpent > 0) ||
    (order.keepsAway && touchesUnitOf(state, opponent(side), hex))
  )
    return;
  const stops = (terrain.stops & is) !== 0 || (room === JOINS && !(is & LEADERS));
  const next = routes.extend(node, hex, isWaypoint(state, piece, hex), stops);
  if (next === NONE || room === CLOSED || anyOf(state.battle.hooks.barsDestination, state, piece, hex)) return;
  if (!isCharge(profile, order, steps + 1) || hasChargeTarget(state, piece, hex)) routes.accept(next);
}

/** Leaves in `routes` where the piece could move under an order, stopping early once `enough` ends are found. */
export function searchMoves(state: State, piece: Piece, order: Order, enough = NONE): void {
  const allowance = allowanceOf(state, piece, order);
  searchBoard(state, piece, order, allowance, enough);
  if (state.battle.exits.length > 0 && routes.endCount !== enough) searchExits(state, piece, order, allowance);
}

function searchBoard(state: State, piece: Piece, order: Order, allowance: number, enough: number): void {
  const { side, is } = state.profile(piece);
  const plain = plainSteps(state, piece, order);
  const isBlockedByUnits = !(is & (LEADERS | order.passesThrough));
  routes.begin(state.hexOf(piece));
  for (let node = START; node < routes.size; node++) {
    const steps = routes.steps[node];
    if (steps >= allowance) return;
    const from = routes.hex[node];
    const isPlain = steps < plain && routes.trail[node] === NO_TRAIL;
    for (let ways = routes.onward[node]; ways !== 0; ways &= ways - 1) {
      const direction = lowestBit(ways);
      const hex = neighbour(side, from, direction);
      if (hex === OFF_BOARD || routes.hasReached(node, hex)) continue;
      if (isPlain && state.isOpenGround(hex)) routes.acceptPlainStep(node, hex, steps + 1, direction);
      else if (!(isPlain && isBlockedByUnits && state.unitAt(hex) !== NONE)) tryStep(state, piece, order, node, hex);
      if (routes.endCount === enough) return;
    }
  }
}

export function canMove(state: State, piece: Piece, order: Order): boolean {
  if (plainSteps(state, piece, order) > 0 && allowanceOf(state, piece, order) > 0) {
    for (let direction = 0; direction < DIRECTIONS; direction++)
      if (state.isOpenGround(neighbour(state.sideOf(piece), state.hexOf(piece), direction))) return true;
  }
  searchMoves(state, piece, order, 1);
  return routes.endCount > 0;
}

/** A move or an advance, which the piece makes of its own accord and which the rest of its turn remembers. */
export function goForward(state: State, piece: Piece, node: number, how: Journey, mayGoOn = false): void {
  const leavesWall = state.terrainAt(state.hexOf(piece)).isWall;
  const isStopped = state.terrainAt(routes.hex[node]).stops & state.profile(piece).is;
  state.set(piece, MOVED | (leavesWall ? LEFT_WALL | HALTED : 0) | (isStopped ? HALTED : 0));
  // A marsh loss on the way has a casualty check of its own.
  state.endCombat();
  loseBlocks(state, piece, travel(state, piece, node, how, mayGoOn), 'marsh');
}

/** Makes the ordered move that ends at `node`. */
export function makeMove(state: State, piece: Piece, node: number): void {
  const profile = state.profile(piece);
  const order = state.orderOf(piece);
  const hex = routes.hex[node];
  state.clear(piece, MAY_MOVE);
  const leader = profile.is & LEADERS ? NONE : state.leaderAt(state.isEmpty(hex) ? state.hexOf(piece) : hex);
  if (!(profile.is & LEADERS)) {
    if (!mayAttackAfter(profile, order, routes.steps[node])) state.clear(piece, MAY_ATTACK);
    if (isCharge(profile, order, routes.steps[node])) state.set(piece, OWES_ATTACK);
  }
  goForward(state, piece, node, 'move');
  // A leader who is carried off or picked up loses his own order. One whom the unit halted short of keeps it.
  if (leader !== NONE && (!state.isOnBoard(piece) || state.leaderOf(piece) === leader)) state.cancelOrder(leader);
  // A leader who arrives alive pins the unit that he joins.
  if (state.leaderAt(hex) === piece && state.unitAt(hex) !== NONE) state.clear(state.unitAt(hex), MAY_MOVE);
}

export const move = routeStep('move', 'move', {
  search: (state, piece) => searchMoves(state, piece, state.orderOf(piece)),
  follow(state, piece, node) {
    state.pop();
    makeMove(state, piece, node);
  },
});

/** Offers each ordered piece that still has a move to make. */
export function offerMovers(state: State): void {
  for (let piece = state.nextOrdered(NONE); piece !== NONE; piece = state.nextOrdered(piece))
    if (state.has(piece, MAY_MOVE) && canMove(state, piece, state.orderOf(piece))) offerPiece(state, piece);
}

export const moves: Step = {
  name: 'moves',
  verb: 'select',
  run(state) {
    offerMovers(state);
    state.offer(DONE);
  },
  choose(state, choice) {
    if (choice !== DONE) return state.push(STEP.move, chosenPiece(state, choice));
    for (let piece = state.nextOrdered(NONE); piece !== NONE; piece = state.nextOrdered(piece))
      state.clear(piece, MAY_MOVE);
    state.pop();
  },
};

export const secondMoves: Step = {
  name: 'second-moves',
  run(state) {
    for (let unit = state.battle.firstPiece[state.active]; unit < state.battle.firstLeader[state.active]; unit++) {
      state.clear(unit, MAY_ATTACK);
      if (state.orderOf(unit).movesAgain && !state.has(unit, HALTED)) state.set(unit, MAY_MOVE);
    }
    state.step = STEP.moves;
  },
};
