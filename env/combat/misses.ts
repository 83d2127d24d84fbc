// Why faces that a player would expect to count did not. Only the log asks.
import { ARMOURED, NO_SWORDS } from '../battle/profile.ts';
import { FACE_NAMES } from '../board/faces.ts';
import { distance } from '../board/hex.ts';
import { ELEPHANTS } from '../board/types.ts';
import type { Miss } from '../state/events.ts';
import type { State } from '../state/state.ts';
import { EVADED, FIRE, FLAGS_VOID, isClose } from './kinds.ts';
import type { Roll } from './roll.ts';
import { helps, isProtected } from './support.ts';

/** Faces of one roll at a unit, by what they can do. */
export interface Tally {
  swords: number;
  colours: number;
  helmets: number;
  flags: number;
}

function whySwordsMiss(state: State, { roller, target, kind, swordsHit }: Roll): Miss['cause'] {
  const { is, swordsIgnored } = state.profile(target);
  if (!swordsHit) return state.profile(roller).is & NO_SWORDS ? 'light' : 'rule';
  if (is & (ELEPHANTS | ARMOURED) && swordsIgnored > 0) return is & ELEPHANTS ? 'hide' : 'armour';
  return isProtected(state, target, roller, kind, state.terrainAt(state.hexOf(target)).shields) ? 'ground' : 'rule';
}

function hasLeaderNear(state: State, { roller }: Roll): boolean {
  const side = state.sideOf(roller);
  for (let leader = state.battle.firstLeader[side]; leader < state.battle.endPiece[side]; leader++)
    if (distance(state.hexOf(leader), state.hexOf(roller)) <= 1 && helps(state, leader, roller)) return true;
  return false;
}

/** Of the faces that came to nothing. Swords in ordinary fire and helmets with no leader are plain misses, and left out. */
export function missesOf(state: State, roll: Roll, { swords, colours, helmets, flags }: Tally): Miss[] {
  const evasion = roll.circumstances & EVADED ? 'evasion' : undefined;
  const misses: Miss[] = [];
  if (colours > 0) misses.push({ face: FACE_NAMES[roll.colour], count: colours, cause: 'shy' });
  if (swords > 0 && (roll.kind !== FIRE || roll.swordsHit))
    misses.push({ face: 'sword', count: swords, cause: evasion ?? whySwordsMiss(state, roll) });
  if (helmets > 0 && isClose(roll.kind) && (state.profile(roll.roller).helmetsAlwaysHit || hasLeaderNear(state, roll)))
    misses.push({ face: 'helmet', count: helmets, cause: evasion ?? 'rule' });
  if (flags > 0)
    misses.push({
      face: 'flag',
      count: flags,
      cause: evasion ?? (roll.circumstances & FLAGS_VOID ? 'collision' : 'rule'),
    });
  return misses;
}
