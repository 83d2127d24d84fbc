// The paths open to a piece that retreats or evades. Each search leaves its result in `routes`.
import type { Leader, Piece, Unit } from '../battle/profile.ts';
import { BACK_LEFT, DIRECTIONS, distance, neighbour, OFF_BOARD, rankOf } from '../board/hex.ts';
import { NONE, opponent } from '../board/side.ts';
import type { State } from '../state/state.ts';
import { CLOSED, entry, isImpassable, isWaypoint, JOINS, touchesUnitOf } from './ground.ts';
import { routes, START } from './routes.ts';

const EVADE_STEPS = 2;
const LEADER_EVADE_STEPS = 3;

/** Grows paths from a root: through rear hexes, or if `isFree` straight away in any direction, clear of the enemy. */
function growPaths(state: State, piece: Piece, root: number, length: number, isFree: boolean): void {
  const side = state.sideOf(piece);
  const start = state.hexOf(piece);
  for (let node = root; node < routes.size && routes.steps[node] < length; node++) {
    if (routes.isFinal(node)) continue;
    for (let direction = isFree ? 0 : BACK_LEFT; direction < DIRECTIONS; direction++) {
      const hex = neighbour(side, routes.hex[node], direction);
      const room = entry(state, piece, hex);
      if (room === CLOSED) continue;
      if (isFree && (distance(start, hex) <= routes.steps[node] || touchesUnitOf(state, opponent(side), hex))) continue;
      routes.extend(node, hex, isWaypoint(state, piece, hex), room === JOINS);
    }
  }
}

/** Begins a search with the piece's ordinary paths, and its free ones if it has them. Returns the longest length. */
function findPaths(state: State, piece: Piece, length: number, mayGoFree: boolean): number {
  routes.begin(state.hexOf(piece));
  growPaths(state, piece, START, length, false);
  const longest = routes.steps[routes.size - 1];
  if (mayGoFree) growPaths(state, piece, routes.beginAgain(state.hexOf(piece)), length, true);
  return Math.max(longest, routes.steps[routes.size - 1]);
}

/** Accepts the paths of at least `steps` steps, and those that end by joining a leader. */
function acceptPaths(steps: number): void {
  for (let node = START; node < routes.size; node++)
    if (routes.isFinal(node) || routes.steps[node] >= Math.max(1, steps)) routes.accept(node);
}

/** Whether one retreat, of a length that its owner picks, settles the unit's flags in this combat. */
export function retreatsShort(state: State, unit: Unit): boolean {
  const { shortestRetreat, shortRetreatFromFire } = state.profile(unit);
  return shortestRetreat > 0 && (shortRetreatFromFire || !state.isShot);
}

export function searchRetreats(state: State, unit: Unit, length: number): void {
  const { longestRetreat, freeRetreat } = state.profile(unit);
  const longest = findPaths(state, unit, retreatsShort(state, unit) ? longestRetreat : length, freeRetreat);
  acceptPaths(length);
  if (routes.endCount === 0) acceptPaths(longest);
}

/** The steps by which the retreat that ends at `node` falls short. */
export function shortfall(node: number, length: number): number {
  return routes.isFinal(node) ? 0 : Math.max(0, length - routes.steps[node]);
}

export function searchEvasions(state: State, piece: Piece): void {
  const { side, freeEvasion, evadesThroughFriends } = state.profile(piece);
  acceptPaths(findPaths(state, piece, EVADE_STEPS, freeEvasion));
  if (!evadesThroughFriends) return;
  const root = routes.beginAgain(state.hexOf(piece));
  for (let direction = BACK_LEFT; direction < DIRECTIONS; direction++) {
    const hex = neighbour(side, state.hexOf(piece), direction);
    if (state.hasUnitOf(side, hex) && !isImpassable(state, piece, hex))
      routes.extend(root, hex, isWaypoint(state, piece, hex), false);
  }
  growPaths(state, piece, root + 1, EVADE_STEPS, false);
  for (let node = root; node < routes.size; node++) if (routes.steps[node] === EVADE_STEPS) routes.accept(node);
}

export function searchLeaderEvasions(state: State, leader: Leader): void {
  const { side, freeEvasion } = state.profile(leader);
  if (freeEvasion) searchEvasions(state, leader);
  else routes.begin(state.hexOf(leader));
  const root = routes.beginAgain(state.hexOf(leader));
  for (let node = root; node < routes.size && routes.steps[node] < LEADER_EVADE_STEPS; node++) {
    if (routes.isFinal(node)) continue;
    if (rankOf(side, routes.hex[node]) === 0) {
      const exit = routes.extend(node, OFF_BOARD, false, true);
      if (exit !== NONE) routes.accept(exit);
    }
    for (let direction = BACK_LEFT; direction < DIRECTIONS; direction++) {
      const hex = neighbour(side, routes.hex[node], direction);
      if (isImpassable(state, leader, hex)) continue;
      const isRisky = state.hasUnitOf(opponent(side), hex) || isWaypoint(state, leader, hex);
      const next = routes.extend(node, hex, isRisky, false);
      if (next !== NONE && entry(state, leader, hex) !== CLOSED) routes.accept(next);
    }
  }
}
