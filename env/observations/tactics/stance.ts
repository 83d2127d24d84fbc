import type { Unit } from '../../battle/profile.ts';
import { BACK_LEFT, BACK_RIGHT, distance, type Hex, neighbour } from '../../board/hex.ts';
import { NONE, type Side } from '../../board/side.ts';
import { UNLIMITED } from '../../board/terrain.ts';
import { ELEPHANTS } from '../../board/types.ts';
import { HAMPERED, LED } from '../../combat/matchups.ts';
import type { Field } from './field.ts';
import { type Footing, footingOf } from './footing.ts';

/** How many of the hexes wanted a retreat from here could go, for a unit that has left `home`. */
function roomBehind(isFree: Uint8Array, side: Side, hex: Hex, home: Hex, wanted: number): number {
  let room = 0;
  for (let direction = BACK_LEFT; direction <= BACK_RIGHT && room < wanted; direction++) {
    const behind = neighbour(side, hex, direction);
    if (isFree[behind] || behind === home)
      room = Math.max(room, 1 + roomBehind(isFree, side, behind, home, wanted - 1));
  }
  return room;
}

/** What neighbours and ground would do for a unit on one hex. */
export class Stance {
  footing: Footing = 0;
  friends = 0;
  room = 0;
  /** Parts of a matchup: for its own rolls, and for attacks at it. */
  rolls = 0;
  cover = 0;

  take({ state, survey, hexes, isFree }: Field, unit: Unit, hex: Hex): void {
    const { side, is, retreat, freeRetreat, flagsIgnored, flagsRefused, fierce, blocks } = state.profile(unit);
    const { closeCap, isHill, steadies } = state.terrainAt(hex);
    const home = hexes[unit];
    const hasLeader = +(state.leaderAt(home) !== NONE) | +(state.leaderAt(hex) !== NONE);
    const isElephants = (is & ELEPHANTS) !== 0;
    this.friends = survey.friendsAround(side, hex) - +(distance(home, hex) === 1);
    this.room = freeRetreat || isElephants ? retreat : roomBehind(isFree, side, hex, home, retreat);
    const own = flagsIgnored + flagsRefused + +(fierce && state.blocks(unit) === blocks) + +((steadies & is) !== 0);
    const helped = isElephants ? 0 : +(this.friends >= 2) + hasLeader;
    this.footing = footingOf(state.blocks(unit), own + helped, retreat - this.room);
    this.rolls = (hasLeader | survey.inspired(side, hex)) * LED + +(closeCap < UNLIMITED) * HAMPERED;
    this.cover = +(closeCap < UNLIMITED || isHill) * HAMPERED;
  }
}
