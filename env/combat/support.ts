// What leaders, neighbours and ground do for a unit.
import { anyOf } from '../battle/hooks.ts';
import type { Leader, Unit } from '../battle/profile.ts';
import { DIRECTIONS, distance, neighbour } from '../board/hex.ts';
import { lineBetween } from '../board/lines.ts';
import { NONE } from '../board/side.ts';
import { UNLIMITED } from '../board/terrain.ts';
import { ELEPHANTS, HORSES, type TypeSet } from '../board/types.ts';
import type { State } from '../state/state.ts';
import { BATTLE_BACK, FIRE, FIRST_STRIKE, isClose, LEADER_SPENT, type RollKind } from './kinds.ts';

export function helps(state: State, leader: Leader, unit: Unit): boolean {
  const profile = state.profile(unit);
  return !(profile.is & ELEPHANTS) && profile.force === state.profile(leader).force;
}

/** Whether a leader is attached who is of use to it. */
export function isLed(state: State, unit: Unit): boolean {
  const leader = state.leaderOf(unit);
  return leader !== NONE && helps(state, leader, unit);
}

/** How many helmets would count as hits in its close-combat roll. */
export function helmetLimit(state: State, unit: Unit): number {
  const { side, helmetsAlwaysHit, helmetCap } = state.profile(unit);
  if (helmetsAlwaysHit) return UNLIMITED;
  let limit = 0;
  for (let leader = state.battle.firstLeader[side]; leader < state.battle.endPiece[side]; leader++) {
    const gap = distance(state.hexOf(leader), state.hexOf(unit));
    if (gap > 1 || !helps(state, leader, unit)) continue;
    const commander = state.profile(leader);
    limit = Math.max(limit, helmetCap, gap <= commander.helmetReach ? commander.helmetCap : 0);
  }
  return limit;
}

function isSupported(state: State, unit: Unit): boolean {
  const { side, is } = state.profile(unit);
  if (is & ELEPHANTS) return false;
  let friends = 0;
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const friend = state.pieceAt(neighbour(side, state.hexOf(unit), direction));
    if (friend === NONE || state.sideOf(friend) !== side) continue;
    const supports = state.battle.isLeader(friend)
      ? helps(state, friend, unit)
      : !anyOf(state.battle.hooks.givesNoSupport, state, friend);
    if (supports && ++friends === 2) return true;
  }
  return false;
}

/** Whether ground that protects `types` protects this unit. It does so only for the defender of a combat. */
export function isProtected(state: State, unit: Unit, roller: Unit, kind: RollKind, types: TypeSet): boolean {
  if (!(state.profile(unit).is & types) || kind === BATTLE_BACK || kind === FIRST_STRIKE) return false;
  const hex = state.hexOf(unit);
  return (state.battle.protectedSides[hex] & lineBetween(state.hexOf(roller), hex).entrySides) !== 0;
}

/** How many flags of a roll the unit must ignore. */
export function flagsRefusedBy(state: State, unit: Unit, isShot: boolean): number {
  const { flagsRefused, closeFlagsRefused } = state.profile(unit);
  return flagsRefused - (isShot ? closeFlagsRefused : 0);
}

/** How many flags of a roll the unit may choose to ignore. */
export function flagAllowance(state: State, unit: Unit, roller: Unit, kind: RollKind, circumstances = 0): number {
  const profile = state.profile(unit);
  let flags = profile.flagsIgnored - (kind === FIRE ? profile.closeFlagsIgnored : 0);
  if (!(circumstances & LEADER_SPENT) && isLed(state, unit)) flags++;
  if (isSupported(state, unit)) flags++;
  if (profile.fierce && state.isFullStrength(unit)) flags++;
  if (isProtected(state, unit, roller, kind, state.terrainAt(state.hexOf(unit)).steadies)) flags++;
  if (profile.is & ELEPHANTS && state.profile(roller).is & HORSES && isClose(kind)) flags++;
  return flags;
}
