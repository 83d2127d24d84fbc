import { type Footing, footingOf } from '../../analysis/harm.ts';
import { HAMPERED, LED } from '../../analysis/matchups.ts';
import { roomBehind } from '../../analysis/retreats.ts';
import type { Unit } from '../../battle/profile.ts';
import { distance, type Hex } from '../../board/hex.ts';
import { NONE } from '../../board/side.ts';
import { UNLIMITED } from '../../board/terrain.ts';
import { ELEPHANTS } from '../../board/types.ts';
import type { Field } from './field.ts';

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
