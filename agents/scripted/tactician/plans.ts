// Trying a piece on each hex that it could go to.
import { mayAttackAfter, type Order } from '../../../env/battle/order.ts';
import type { Leader, Piece, Unit } from '../../../env/battle/profile.ts';
import { DIRECTIONS, HEX_COUNT, type Hex, neighbour, OFF_BOARD } from '../../../env/board/hex.ts';
import { NONE } from '../../../env/board/side.ts';
import { ATTACK, BONUS_ATTACK, type RollKind } from '../../../env/combat/kinds.ts';
import { findCloseTargets, findTargets, isEntangled } from '../../../env/combat/targets.ts';
import { searchMoves } from '../../../env/motion/moves.ts';
import { NO_TRAIL, routes } from '../../../env/motion/routes.ts';
import { giveOrder } from '../../../env/play/orders.ts';
import { MAY_ATTACK, MAY_MOVE, MOVED } from '../../../env/state/marks.ts';
import type { State } from '../../../env/state/state.ts';
import { beats } from '../player.ts';
import { dangerTo, scoutFoes } from './danger.ts';
import { bestAttack, lastAttack } from './exchange.ts';
import { forgetGaps, rangeToEnemy } from './gaps.ts';
import { exitValue, leaderStance, noteOwnSide, prizeAt, unitStance } from './stance.ts';
import { WEIGHTS } from './weights.ts';
import { pricePieces } from './worth.ts';

/** In place of a kind of attack. */
export const NO_ATTACK = -1;

/** Readies all that the values of the deciding side's pieces depend on. */
export function survey(state: State): void {
  pricePieces(state);
  forgetGaps();
  noteOwnSide(state, state.chooser);
  scoutFoes(state, state.chooser);
}

/** A hex that a piece might stand on, and the attack that it would make from there. */
class Post {
  hex: Hex = 0;
  attack: RollKind = NO_ATTACK;
  /** Its value if there were no danger. */
  promise = 0.5;
  /** The target, and the share of its threat that the attack would leave. */
  target: Piece = NONE;
  threatLeft = 0.5;
}

const posts = Array.from({ length: HEX_COUNT + 1 }, () => new Post());
const onePost = new Post();

/** The unit being tried, as it really is. */
const origin = { hex: 0, leader: NONE, hasMoved: false };

function pickUp(state: State, unit: Unit): void {
  origin.hex = state.hexOf(unit);
  origin.leader = state.leaderOf(unit);
  origin.hasMoved = state.has(unit, MOVED);
}

function putDown(state: State, unit: Unit, hex: Hex): void {
  state.place(unit, hex);
  if (origin.leader !== NONE) state.place(origin.leader, hex);
  if (origin.hasMoved || hex !== origin.hex) state.set(unit, MOVED);
  else state.clear(unit, MOVED);
}

function countTargets(state: State, unit: Unit, attack: RollKind): number {
  if (rangeToEnemy(state, state.hexOf(unit)) > Math.max(1, state.profile(unit).range)) return 0;
  if (attack === ATTACK) return findTargets(state, unit);
  return attack === BONUS_ATTACK && !isEntangled(state, unit) ? findCloseTargets(state, unit, attack) : 0;
}

/** The other units that are next to the target and will have an attack. */
function fellowAttackers(state: State, unit: Unit, target: Piece): number {
  let count = 0;
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const other = state.unitAt(neighbour(state.active, state.hexOf(target), direction));
    if (other !== NONE && other !== unit && state.has(other, MAY_ATTACK)) count++;
  }
  return Math.min(count, state.blocks(target) - 1);
}

function addPromise(state: State, unit: Unit, post: Post): void {
  if (post.hex === OFF_BOARD) {
    putDown(state, unit, origin.hex);
    post.promise += exitValue(state, unit);
    return;
  }
  putDown(state, unit, post.hex);
  post.promise += unitStance(state, unit, origin.hex);
  post.target = NONE;
  const count = countTargets(state, unit, post.attack);
  const gain = count === 0 ? 0 : bestAttack(state, unit, count, post.attack);
  if (!beats(gain, 0)) return;
  post.promise += WEIGHTS.attack * gain + WEIGHTS.gangingUp * fellowAttackers(state, unit, lastAttack.target);
  post.target = lastAttack.target;
  post.threatLeft = 1 - WEIGHTS.relief * (1 - lastAttack.holds);
}

function dangerAt(state: State, unit: Unit, post: Post): number {
  if (post.hex === OFF_BOARD) return 0;
  putDown(state, unit, post.hex);
  const danger = dangerTo(state, unit, origin.hex, post.target, post.threatLeft);
  return post.attack === ATTACK && state.orderOf(unit).movesAgain ? WEIGHTS.threatInPassing * danger : danger;
}

function leaderValue(state: State, leader: Leader, hex: Hex): number {
  const home = state.hexOf(leader);
  state.place(leader, hex);
  const value = leaderStance(state, leader);
  state.place(leader, home);
  return value;
}

/** The piece's stance on a hex, its own or another, with the best attack of this kind that it has from there. */
export function valueAt(state: State, piece: Piece, hex: Hex, attack: RollKind): number {
  if (state.battle.isLeader(piece)) return leaderValue(state, piece, hex);
  onePost.hex = hex;
  onePost.attack = attack;
  onePost.promise = 0;
  pickUp(state, piece);
  addPromise(state, piece, onePost);
  const value = onePost.promise - dangerAt(state, piece, onePost);
  putDown(state, piece, origin.hex);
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

/** Makes a post of each hex where the routes end, and returns how many there are. */
function listPosts(state: State, piece: Piece): number {
  const order = state.orderOf(piece);
  const profile = state.profile(piece);
  let count = 0;
  for (let end = 0; end < routes.endCount; end++) {
    const node = routes.ends[end];
    const prizes = prizesOnTheWay(state, piece, node);
    let at = routes.trailCount === 1 ? count : 0;
    while (at < count && posts[at].hex !== routes.hex[node]) at++;
    if (at === count) count++;
    else if (prizes <= posts[at].promise) continue;
    posts[at].hex = routes.hex[node];
    posts[at].attack = mayAttackAfter(profile, order, routes.steps[node]) ? attackLeft(state, piece) : NO_ATTACK;
    posts[at].promise = prizes;
  }
  return count;
}

/** The hex that `bestRoute` chose, if any beat its floor. */
export const lastRoute = { hex: 0 };

function bestLeaderRoute(state: State, leader: Leader, floor: number): number {
  const isAttached = state.unitAt(state.hexOf(leader)) !== NONE;
  let best = floor;
  for (let end = 0; end < routes.endCount; end++) {
    const hex = routes.hex[routes.ends[end]];
    // He does not leave a unit for open ground, unless he must move.
    if (isAttached && best > -Infinity && state.isEmpty(hex)) continue;
    const value = leaderValue(state, leader, hex);
    if (!beats(value, best)) continue;
    best = value;
    lastRoute.hex = hex;
  }
  return best;
}

/** The value of the best of the routes just searched, or `floor` if that is more. */
export function bestRoute(state: State, piece: Piece, floor: number): number {
  if (state.battle.isLeader(piece)) return bestLeaderRoute(state, piece, floor);
  const count = listPosts(state, piece);
  pickUp(state, piece);
  for (let at = 0; at < count; at++) addPromise(state, piece, posts[at]);
  // Danger is slow to work out and only lowers a value, so posts are taken by promise until none could be best.
  let best = floor;
  while (count > 0) {
    let post = posts[0];
    for (let at = 1; at < count; at++) if (beats(posts[at].promise, post.promise)) post = posts[at];
    if (!beats(post.promise, best)) break;
    const value = post.promise - dangerAt(state, piece, post);
    post.promise = -Infinity;
    if (!beats(value, best)) continue;
    best = value;
    lastRoute.hex = post.hex;
  }
  putDown(state, piece, origin.hex);
  return best;
}

/** The value of an ordered piece's best move, or `floor` if that is more. */
export function bestMove(state: State, piece: Piece, floor: number): number {
  if (!state.has(piece, MAY_MOVE)) return floor;
  searchMoves(state, piece, state.orderOf(piece));
  return bestRoute(state, piece, floor);
}

/** How much better off an ordered piece can make itself than if it had no order. */
export function gainOfOrdered(state: State, piece: Piece): number {
  const staying = valueOfStaying(state, piece);
  const isIdle = onePost.target === NONE && !state.orderOf(piece).movesAgain;
  const idle = isIdle ? staying : valueAt(state, piece, state.hexOf(piece), NO_ATTACK);
  return bestMove(state, piece, staying) - idle;
}

/** The same for a piece that has no order yet. */
export function gainOfOrder(state: State, piece: Piece, order: Order): number {
  giveOrder(state, piece, order);
  const gain = gainOfOrdered(state, piece);
  state.cancelOrder(piece);
  return gain + (state.battle.isLeader(piece) ? -WEIGHTS.anyOrder : WEIGHTS.anyOrder);
}
