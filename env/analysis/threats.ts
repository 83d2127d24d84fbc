import type { Battle } from '../battle/battle.ts';
import { PLAIN_ORDER } from '../battle/order.ts';
import { perBattle } from '../battle/per-battle.ts';
import type { Unit } from '../battle/profile.ts';
import { opponent } from '../board/side.ts';
import { ATTACK, BATTLE_BACK, EVADED, FIRE, type RollKind } from '../combat/kinds.ts';
import { type Odds, oddsOf } from '../combat/odds.ts';
import { planRoll } from '../combat/roll.ts';
import { LIMITS } from '../scenario.ts';
import { closeReach } from './distances.ts';
import { effectsOf, footingOf, HARM } from './harm.ts';
import { emptyField, supposeLeader } from './matchups.ts';

/** Add 1 to `CLOSE` or `REPLY` for a roller with a leader near. */
export const CLOSE = 0;
export const REPLY = 2;
export const SHOT = 4;
const ROLLS = 5;
const BLOCKS = LIMITS.blocks + 1;

/** The farthest target of any attack, allowing a step before a shot. */
export function horizonOf(reach: number, range: number): number {
  return Math.max(reach, range + 1);
}

/**
 * How far each unit of a battle reaches, and what it does to each enemy on open ground. Unlike `Matchups`, which gives
 * whole odds on demand, it is filled at once with one number for each roll, so that a survey reads it with no branch.
 */
export class Threats {
  /** By unit, under a plain order. */
  readonly reach: Int8Array;
  readonly range: Int8Array;
  readonly horizon: Int8Array;
  /** By unit: the share of enemy units that it may evade from. */
  readonly evasive: Float32Array;
  private readonly pieces: number;
  /** By roller, target and roll: where its harms start. Few rolls differ, so both tables stay in the cache. */
  private readonly starts: Uint16Array;
  /** By the target's blocks. */
  private readonly harms: Float32Array;

  constructor(battle: Battle) {
    const { profiles, firstPiece, firstLeader } = battle;
    this.pieces = profiles.length;
    this.reach = Int8Array.from(profiles, (profile) => closeReach(profile, PLAIN_ORDER));
    this.range = Int8Array.from(profiles, (profile) => profile.range);
    this.horizon = this.reach.map((reach, unit) => horizonOf(reach, this.range[unit]));
    this.evasive = new Float32Array(this.pieces);
    this.starts = new Uint16Array(this.pieces ** 2 * ROLLS);

    const nowhere = emptyField(battle);
    const harms = new Array<number>(BLOCKS).fill(0);
    const known = new Map<Odds, number>();
    const startOf = (roller: Unit, target: Unit, kind: RollKind, isLed: boolean, circumstances = 0) => {
      const roll = planRoll(nowhere, roller, target, kind, circumstances);
      if (isLed && circumstances === 0) supposeLeader(roll, profiles[roller]);
      const odds = oddsOf(roll);
      if (!known.has(odds)) {
        known.set(odds, harms.length);
        for (let blocks = 0; blocks < BLOCKS; blocks++)
          harms.push(blocks && effectsOf(odds, footingOf(blocks, 0, 0))[HARM]);
      }
      return known.get(odds) as number;
    };

    profiles.forEach(({ side, range, evadesFrom }, unit) => {
      if (battle.isLeader(unit)) return;
      const enemy = opponent(side);
      for (let other = firstPiece[enemy]; other < firstLeader[enemy]; other++) {
        const at = (unit * this.pieces + other) * ROLLS;
        const evasion = profiles[other].evadesFrom[unit] ? EVADED : 0;
        for (let led = 0; led < 2; led++) {
          this.starts[at + CLOSE + led] = startOf(unit, other, ATTACK, led === 1, evasion);
          if (!evadesFrom[other]) this.starts[at + REPLY + led] = startOf(unit, other, BATTLE_BACK, led === 1);
        }
        if (range > 0) this.starts[at + SHOT] = startOf(unit, other, FIRE, false);
        if (evadesFrom[other]) this.evasive[unit] += 1 / (firstLeader[enemy] - firstPiece[enemy]);
      }
    });
    this.harms = Float32Array.from(harms);
  }

  /** A target that may evade is taken to do so, and then makes no reply. */
  harm(roller: Unit, target: Unit, roll: number, blocks: number): number {
    return this.harms[this.starts[(roller * this.pieces + target) * ROLLS + roll] + blocks];
  }
}

export const threatsOf = perBattle((battle) => new Threats(battle));
