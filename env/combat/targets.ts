// Whom a unit may attack.
import { anyOf } from '../battle/hooks.ts';
import type { Piece, Unit } from '../battle/profile.ts';
import { DIRECTIONS, distance, type Hex, neighbour } from '../board/hex.ts';
import { gateBetween, lineBetween } from '../board/lines.ts';
import { NONE, opponent, type Side } from '../board/side.ts';
import { touchesUnitOf } from '../motion/ground.ts';
import { MOVED } from '../state/marks.ts';
import type { State } from '../state/state.ts';
import { diceCount } from './dice-count.ts';
import { ATTACK, FIRE, type RollKind } from './kinds.ts';

/** An attack on a neighbour is close combat, and any other is fire. */
export function kindOfAttack(state: State, unit: Unit, target: Piece, closeKind: RollKind): RollKind {
  return distance(state.hexOf(unit), state.hexOf(target)) === 1 ? closeKind : FIRE;
}

function obstructs(state: State, hex: Hex, plateau: number): boolean {
  return !state.isEmpty(hex) || (state.terrainAt(hex).blocksSight && state.battle.plateau[hex] !== plateau);
}

function hasObstruction(state: State, hexes: Hex[], plateau: number): boolean {
  for (let at = 0; at < hexes.length; at++) if (obstructs(state, hexes[at], plateau)) return true;
  return false;
}

export function hasLineOfSight(state: State, from: Hex, to: Hex): boolean {
  const { plateau } = state.battle;
  const shared = plateau[from] !== 0 && plateau[from] === plateau[to] ? plateau[from] : NONE;
  if (distance(from, to) === 2) {
    const gate = gateBetween(from, to);
    return !(obstructs(state, gate >> 8, shared) && obstructs(state, gate & 255, shared));
  }
  const line = lineBetween(from, to);
  if (hasObstruction(state, line.crossed, shared)) return false;
  return !(hasObstruction(state, line.grazedLeft, shared) && hasObstruction(state, line.grazedRight, shared));
}

/** Whether walls and special rules let the unit attack one hex from another. */
export function mayAttackHex(state: State, unit: Unit, from: Hex, to: Hex, kind: RollKind): boolean {
  const terrain = state.terrainAt(to);
  const cannotScale = kind !== FIRE && terrain.isWall && (terrain.impassableTo & state.profile(unit).is) !== 0;
  if (cannotScale && distance(state.turnHexOf(unit), to) !== 1) return false;
  return !anyOf(state.battle.hooks.barsAttack, state, unit, from, to, kind);
}

/** Whether ground that the unit entered this turn keeps it from attacking. */
export function isEntangled(state: State, unit: Unit): boolean {
  return state.has(unit, MOVED) && !(state.terrainAt(state.hexOf(unit)).attackOnEntry & state.profile(unit).is);
}

/** Holds the result of the last search for targets. */
export const targets = new Int8Array(128);

function mayAttack(state: State, unit: Unit, target: Piece, kind: RollKind): boolean {
  const isAllowed = mayAttackHex(state, unit, state.hexOf(unit), state.hexOf(target), kind);
  return isAllowed && diceCount(state, unit, target, kind) > 0;
}

/** Puts the unit's close-combat targets in `targets`, and returns how many there are. */
export function findCloseTargets(state: State, unit: Unit, kind: RollKind, enough = NONE): number {
  const side = state.sideOf(unit);
  const from = state.hexOf(unit);
  let found = 0;
  for (let direction = 0; direction < DIRECTIONS && found !== enough; direction++) {
    const target = state.pieceAt(neighbour(side, from, direction));
    if (target !== NONE && state.sideOf(target) !== side && mayAttack(state, unit, target, kind))
      targets[found++] = target;
  }
  return found;
}

/** Lists a side's pieces from two hexes away up to `range` in `targets`, from `first` on, and returns where they end. */
function listInRange(state: State, side: Side, from: Hex, range: number, first: number): number {
  let end = first;
  for (let piece = state.battle.firstPiece[side], last = state.battle.endPiece[side]; piece < last; piece++) {
    const gap = distance(from, state.hexOf(piece));
    // With no branch, since which are in range cannot be predicted.
    targets[end] = piece;
    end += +(gap >= 2) & +(gap <= range);
  }
  return end;
}

/** Adds what the unit can fire at to the `found` targets so far, stopping at `enough`. Returns the new number. */
export function findFireTargets(state: State, unit: Unit, found = 0, enough = NONE): number {
  const { side, range } = state.profile(unit);
  if (range === 0 || found === enough) return found;
  const from = state.hexOf(unit);
  const end = listInRange(state, opponent(side), from, range, found);
  if (end === found || touchesUnitOf(state, opponent(side), from)) return found;
  let count = found;
  for (let at = found; at < end && count !== enough; at++) {
    const target = targets[at];
    const to = state.hexOf(target);
    if (state.pieceAt(to) === target && hasLineOfSight(state, from, to) && mayAttack(state, unit, target, FIRE))
      targets[count++] = target;
  }
  return count;
}

/** Puts what an ordered unit may attack from where it stands in `targets`, and returns how many there are. */
export function findTargets(state: State, unit: Unit, enough = NONE): number {
  if (isEntangled(state, unit)) return 0;
  const order = state.orderOf(unit);
  const close = order.fights ? findCloseTargets(state, unit, ATTACK, enough) : 0;
  return order.shots > 0 ? findFireTargets(state, unit, close, enough) : close;
}

export function offerTargets(state: State, count: number): void {
  for (let at = 0; at < count; at++) state.offer(state.hexOf(targets[at]));
}
