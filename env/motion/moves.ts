// Ordered movement.
import { anyOf } from '../battle/hooks.ts';
import { isCharge, mayAttackAfter, moveAllowance, type Order } from '../battle/order.ts';
import type { Piece, Unit } from '../battle/profile.ts';
import { DIRECTIONS, type Hex, neighbour } from '../board/hex.ts';
import { NONE, opponent } from '../board/side.ts';
import { LEADERS } from '../board/types.ts';
import { ATTACK } from '../combat/kinds.ts';
import { loseBlocks } from '../combat/losses.ts';
import { mayAttackHex } from '../combat/targets.ts';
import { chosenPiece, offerPiece } from '../play/orders.ts';
import { DONE } from '../state/actions.ts';
import type { Journey } from '../state/events.ts';
import { HALTED, LEFT_WALL, MAY_ATTACK, MAY_MOVE, MOVED, OWES_ATTACK } from '../state/marks.ts';
import type { State } from '../state/state.ts';
import { STEP, type Step } from '../state/step.ts';
import { CLOSED, entry, isImpassable, isWaypoint, JOINS, touchesUnitOf } from './ground.ts';
import { routeStep } from './route-step.ts';
import { routes, START } from './routes.ts';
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

/** Leaves in `routes` where the piece could move under an order, stopping early once `enough` ends are found. */
export function searchMoves(state: State, piece: Piece, order: Order, enough = NONE): void {
  const { hooks } = state.battle;
  const profile = state.profile(piece);
  const { side, is } = profile;
  const start = state.hexOf(piece);
  routes.begin(start);
  if (anyOf(hooks.immobilises, state, piece)) return;
  const isSlowed = state.terrainAt(start).isMarsh || state.terrainAt(start).isWall;
  const allowance = Math.min(moveAllowance(profile, order), isSlowed ? 1 : 99);

  for (let node = START; node < routes.size; node++) {
    const steps = routes.steps[node];
    if (steps >= allowance) return;
    if (routes.isFinal[node]) continue;
    const from = routes.hex[node];
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const hex = neighbour(side, from, direction);
      if (routes.hasReached(node, hex)) continue;
      const terrain = state.terrainAt(hex);
      const room = entry(state, piece, hex);
      if (room === CLOSED && !mayCross(state, piece, order, hex, steps)) continue;
      if ((terrain.isWall && steps > 0) || (order.keepsAway && touchesUnitOf(state, opponent(side), hex))) continue;
      const stops = (terrain.stops & is) !== 0 || (room === JOINS && !(is & LEADERS));
      const next = routes.extend(node, hex, isWaypoint(state, piece, hex), stops);
      if (next === NONE || room === CLOSED || anyOf(hooks.barsDestination, state, piece, hex)) continue;
      if (isCharge(profile, order, steps + 1) && !hasChargeTarget(state, piece, hex)) continue;
      routes.accept(next);
      if (routes.endCount === enough) return;
    }
  }
}

export function canMove(state: State, piece: Piece, order: Order): boolean {
  searchMoves(state, piece, order, 1);
  return routes.endCount > 0;
}

/** A move or an advance, which the piece makes of its own accord and which the rest of its turn remembers. */
export function goForward(state: State, piece: Piece, node: number, how: Journey): void {
  const leavesWall = state.terrainAt(state.hexOf(piece)).isWall;
  const isStopped = state.terrainAt(routes.hex[node]).stops & state.profile(piece).is;
  state.set(piece, MOVED | (leavesWall ? LEFT_WALL | HALTED : 0) | (isStopped ? HALTED : 0));
  // A marsh loss on the way has a casualty check of its own.
  state.endCombat();
  loseBlocks(state, piece, travel(state, piece, node, how));
}

/** Makes the ordered move that ends at `node`. */
export function makeMove(state: State, piece: Piece, node: number): void {
  const profile = state.profile(piece);
  const order = state.orderOf(piece);
  const hex = routes.hex[node];
  state.clear(piece, MAY_MOVE);
  if (!(profile.is & LEADERS)) {
    // A leader who is carried off or picked up loses his own order.
    const leader = state.leaderAt(state.isEmpty(hex) ? state.hexOf(piece) : hex);
    if (leader !== NONE) state.cancelOrder(leader);
    if (!mayAttackAfter(profile, order, routes.steps[node])) state.clear(piece, MAY_ATTACK);
    if (isCharge(profile, order, routes.steps[node])) state.set(piece, OWES_ATTACK);
  }
  goForward(state, piece, node, 'move');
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
  const end = state.battle.endPiece[state.active];
  for (let piece = state.battle.firstPiece[state.active]; piece < end; piece++)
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
    const end = state.battle.endPiece[state.active];
    for (let piece = state.battle.firstPiece[state.active]; piece < end; piece++) state.clear(piece, MAY_MOVE);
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
