// Trying a piece on each hex that it could go to.
import { mayAttackAfter, type Order } from '../../../env/battle/order.ts';
import type { Leader, Piece, Unit } from '../../../env/battle/profile.ts';
import { DIRECTIONS, type Hex, neighbour, OFF_BOARD } from '../../../env/board/hex.ts';
import { NONE } from '../../../env/board/side.ts';
import { ATTACK, BONUS_ATTACK, type RollKind } from '../../../env/combat/kinds.ts';
import { findCloseTargets, findTargets, isEntangled } from '../../../env/combat/targets.ts';
import { searchMoves } from '../../../env/motion/moves.ts';
import { NO_TRAIL, routes } from '../../../env/motion/routes.ts';
import { giveOrder } from '../../../env/play/orders.ts';
import { MAY_ATTACK, MAY_MOVE, MOVED } from '../../../env/state/marks.ts';
import type { State } from '../../../env/state/state.ts';
import { beats } from '../player.ts';
import type { Assessment } from './assessment.ts';
import { dangerTo } from './danger.ts';
import { bestAttack } from './exchange.ts';
import { exitValue, leaderStance, prizeAt, unitStance } from './stance.ts';
import { WEIGHTS } from './weights.ts';

/** In place of a kind of attack. */
export const NO_ATTACK = -1;

/** A hex that a piece might stand on, and the attack that it would make from there. */
export class Trial {
  hex: Hex = 0;
  attack: RollKind = NO_ATTACK;
  /** Its value if there were no danger. */
  promise = 0.5;
  /** The target, and the chance that it holds its hex. */
  target: Piece = NONE;
  holds = 0.5;
}

function pickUp({ state, origin }: Assessment, unit: Unit): void {
  origin.hex = state.hexOf(unit);
  origin.leader = state.leaderOf(unit);
  origin.hasMoved = state.has(unit, MOVED);
}

function putDown({ state, origin }: Assessment, unit: Unit, hex: Hex): void {
  state.place(unit, hex);
  if (origin.leader !== NONE) state.place(origin.leader, hex);
  if (origin.hasMoved || hex !== origin.hex) state.set(unit, MOVED);
  else state.clear(unit, MOVED);
}

function countTargets(assessment: Assessment, unit: Unit, attack: RollKind): number {
  const { state } = assessment;
  if (assessment.rangeToEnemy(state.hexOf(unit)) > Math.max(1, state.profile(unit).range)) return 0;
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

function addPromise(assessment: Assessment, unit: Unit, trial: Trial): void {
  const { state, origin } = assessment;
  if (trial.hex === OFF_BOARD) {
    putDown(assessment, unit, origin.hex);
    trial.promise += exitValue(state, unit);
    return;
  }
  putDown(assessment, unit, trial.hex);
  trial.promise += unitStance(assessment, unit, origin.hex);
  const count = countTargets(assessment, unit, trial.attack);
  const gain = count === 0 ? 0 : bestAttack(assessment, unit, count, trial.attack, trial);
  if (!beats(gain, 0)) trial.target = NONE;
  else trial.promise += WEIGHTS.attack * gain + WEIGHTS.gangingUp * fellowAttackers(state, unit, trial.target);
}

function dangerAt(assessment: Assessment, unit: Unit, trial: Trial): number {
  const { state, origin } = assessment;
  if (trial.hex === OFF_BOARD) return 0;
  putDown(assessment, unit, trial.hex);
  const danger = dangerTo(assessment, unit, origin.hex, trial.target, 1 - WEIGHTS.relief * (1 - trial.holds));
  return trial.attack === ATTACK && state.orderOf(unit).movesAgain ? WEIGHTS.threatInPassing * danger : danger;
}

function leaderValue(assessment: Assessment, leader: Leader, hex: Hex): number {
  const { state } = assessment;
  const home = state.hexOf(leader);
  state.place(leader, hex);
  const value = leaderStance(assessment, leader);
  state.place(leader, home);
  return value;
}

/** The piece's stance on a hex, its own or another, with the best attack of this kind that it has from there. */
export function valueAt(assessment: Assessment, piece: Piece, hex: Hex, attack: RollKind): number {
  const { state, origin, oneTrial } = assessment;
  if (state.battle.isLeader(piece)) return leaderValue(assessment, piece, hex);
  oneTrial.hex = hex;
  oneTrial.attack = attack;
  oneTrial.promise = 0;
  pickUp(assessment, piece);
  addPromise(assessment, piece, oneTrial);
  const value = oneTrial.promise - dangerAt(assessment, piece, oneTrial);
  putDown(assessment, piece, origin.hex);
  return value;
}

function attackLeft(state: State, piece: Piece): RollKind {
  return state.has(piece, MAY_ATTACK) ? ATTACK : NO_ATTACK;
}

export function valueOfStaying(assessment: Assessment, piece: Piece): number {
  const { state } = assessment;
  return valueAt(assessment, piece, state.hexOf(piece), attackLeft(state, piece));
}

/** Objectives that the path takes before its last hex. */
function prizesOnTheWay(state: State, piece: Piece, node: number): number {
  let prizes = 0;
  for (let trail = routes.trail[node]; trail !== NO_TRAIL; trail = routes.earlierTrail[trail])
    if (routes.waypoint[trail] !== routes.hex[node]) prizes += prizeAt(state, piece, routes.waypoint[trail]);
  return prizes;
}

/** Makes a trial of each hex where the routes end, and returns how many there are. */
function listTrials({ state, trials }: Assessment, piece: Piece): number {
  const order = state.orderOf(piece);
  const profile = state.profile(piece);
  let count = 0;
  for (let end = 0; end < routes.endCount; end++) {
    const node = routes.ends[end];
    const prizes = prizesOnTheWay(state, piece, node);
    let at = routes.trailCount === 1 ? count : 0;
    while (at < count && trials[at].hex !== routes.hex[node]) at++;
    if (at === count) count++;
    else if (prizes <= trials[at].promise) continue;
    trials[at].hex = routes.hex[node];
    trials[at].attack = mayAttackAfter(profile, order, routes.steps[node]) ? attackLeft(state, piece) : NO_ATTACK;
    trials[at].promise = prizes;
  }
  return count;
}

function bestLeaderRoute(assessment: Assessment, leader: Leader, floor: number): number {
  const { state } = assessment;
  const isAttached = state.unitAt(state.hexOf(leader)) !== NONE;
  let best = floor;
  for (let end = 0; end < routes.endCount; end++) {
    const hex = routes.hex[routes.ends[end]];
    // He does not leave a unit for open ground, unless he must move.
    if (isAttached && best > -Infinity && state.isEmpty(hex)) continue;
    const value = leaderValue(assessment, leader, hex);
    if (!beats(value, best)) continue;
    best = value;
    assessment.bestHex = hex;
  }
  return best;
}

/** The value of the best of the routes just searched, or `floor` if that is more. */
export function bestRoute(assessment: Assessment, piece: Piece, floor: number): number {
  const { state, origin, trials } = assessment;
  if (state.battle.isLeader(piece)) return bestLeaderRoute(assessment, piece, floor);
  const count = listTrials(assessment, piece);
  pickUp(assessment, piece);
  for (let at = 0; at < count; at++) addPromise(assessment, piece, trials[at]);
  // Danger is slow to work out and only lowers a value, so trials are taken by promise until none could be best.
  let best = floor;
  while (count > 0) {
    let trial = trials[0];
    for (let at = 1; at < count; at++) if (beats(trials[at].promise, trial.promise)) trial = trials[at];
    if (!beats(trial.promise, best)) break;
    const value = trial.promise - dangerAt(assessment, piece, trial);
    trial.promise = -Infinity;
    if (!beats(value, best)) continue;
    best = value;
    assessment.bestHex = trial.hex;
  }
  putDown(assessment, piece, origin.hex);
  return best;
}

/** The value of an ordered piece's best move, or `floor` if that is more. */
export function bestMove(assessment: Assessment, piece: Piece, floor: number): number {
  const { state } = assessment;
  if (!state.has(piece, MAY_MOVE)) return floor;
  searchMoves(state, piece, state.orderOf(piece));
  return bestRoute(assessment, piece, floor);
}

/** How much better off an ordered piece can make itself than if it had no order. */
export function gainOfOrdered(assessment: Assessment, piece: Piece): number {
  const { state, oneTrial } = assessment;
  const staying = valueOfStaying(assessment, piece);
  const isIdle = oneTrial.target === NONE && !state.orderOf(piece).movesAgain;
  const idle = isIdle ? staying : valueAt(assessment, piece, state.hexOf(piece), NO_ATTACK);
  return bestMove(assessment, piece, staying) - idle;
}

/** The same for a piece that has no order yet. */
export function gainOfOrder(assessment: Assessment, piece: Piece, order: Order): number {
  const { state } = assessment;
  giveOrder(state, piece, order);
  const gain = gainOfOrdered(assessment, piece);
  state.cancelOrder(piece);
  return gain + (state.battle.isLeader(piece) ? -WEIGHTS.anyOrder : WEIGHTS.anyOrder);
}
