// What a unit would face, and what it could do, on one hex. No special rule is asked, so these figures follow from the
// pieces alone and can be kept for as long as no piece changes.
import { blocksOf, effect, HARM, HOLDS, KILL } from '../../analysis/harm.ts';
import { ATTACKING, CHASING, EXTRA_DIE, FIRING, HAMPERED, KNOWN_ODDS, REPLYING } from '../../analysis/matchups.ts';
import type { Order } from '../../battle/order.ts';
import type { Unit } from '../../battle/profile.ts';
import { DIRECTIONS, distance, type Hex, neighbour } from '../../board/hex.ts';
import { NONE, opponent, SOUTH } from '../../board/side.ts';
import { UNLIMITED } from '../../board/terrain.ts';
import { hasLineOfSight } from '../../combat/targets.ts';
import { LIMITS } from '../../scenario.ts';
import { CHANCE_SOON } from '../candidates/survey.ts';
import type { Field } from './field.ts';
import { Stance } from './stance.ts';

/** Distances count up to this. */
const FAR = 8;
/** The row features of the same names say what each figure is. */
export class Placement {
  readonly stance = new Stance();
  hex: Hex = 0;
  gap = 0;
  openSides = 0;
  attackers = 0;
  danger = 0.5;
  nextDanger = 0.5;
  newDanger = 0.5;
  farDanger = 0.5;
  fireDanger = 0.5;
  gain = 0.5;
  kill = 0.5;
  /** The chance that the target falls or retreats. */
  ousts = 0.5;
  target: Unit = NONE;
  private unit: Unit = NONE;
  private worstFoe: Unit = NONE;
  private readonly foes = new Int8Array(LIMITS.unitsPerSide + 1);
  private foeCount = 0;
  private readonly openHexes = new Int8Array(DIRECTIONS + 1);
  /** The place of the odds of the attack last weighed. */
  private lastRoll = 0;
  /** The places of the odds of the two worst attacks. Place 0 is a roll of no dice. */
  private worst = 0;
  private nextWorst = 0;

  /** All the dangers as one figure. */
  get peril(): number {
    return this.danger + this.nextDanger / 2 + this.farDanger / 4 + this.fireDanger / 4;
  }

  get disarms(): number {
    return this.ousts * (this.target === this.worstFoe ? this.danger : this.nextDanger / 2);
  }

  get doom(): number {
    if (this.worst === 0) return 0;
    const blocks = blocksOf(this.stance.footing);
    const first = KNOWN_ODDS[this.worst].hitsAtLeast;
    const second = KNOWN_ODDS[this.nextWorst].hitsAtLeast;
    let doom = effect(this.worst, this.stance.footing, KILL);
    for (let hits = 0; hits < blocks; hits++) doom += (first[hits] - first[hits + 1]) * second[blocks - hits];
    return Math.min(1, doom);
  }

  /** Takes up a unit, and picks out the enemies that matter within so many steps of the hex. */
  scout(field: Field, unit: Unit, hex: Hex, steps: number): this {
    const { hexes, horizons, state } = field;
    const enemy = opponent(state.sideOf(unit));
    const end = state.battle.firstLeader[enemy];
    const sight = Math.max(field.gapOf(unit) + 1, state.profile(unit).range + steps);
    this.unit = unit;
    this.foeCount = 0;
    for (let foe = state.battle.firstPiece[enemy]; foe < end; foe++) {
      const gap = distance(hex, hexes[foe]);
      this.foes[this.foeCount] = foe;
      this.foeCount += +(gap <= horizons[foe] + steps) | +(gap <= sight);
    }
    return this;
  }

  weighDangers(field: Field, hex: Hex): this {
    const { hexes, horizons } = field;
    this.hex = hex;
    this.worstFoe = NONE;
    this.newDanger = 0;
    this.attackers = this.danger = this.nextDanger = this.farDanger = this.fireDanger = this.worst = this.nextWorst = 0;
    this.stance.take(field, this.unit, hex);
    const home = hexes[this.unit];
    let open = 0;
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      this.openHexes[open] = neighbour(SOUTH, hex, direction);
      open += field.isFree[this.openHexes[open]] | +(this.openHexes[open] === home);
    }
    this.openSides = open;
    let nearest = FAR;
    for (let at = 0; at < this.foeCount; at++) {
      const foe = this.foes[at];
      const gap = distance(hex, hexes[foe]);
      nearest = Math.min(nearest, gap);
      if (gap <= horizons[foe]) this.addFoe(field, foe, gap);
    }
    this.gap = nearest;
    return this;
  }

  private addFoe(field: Field, foe: Unit, gap: number): void {
    const range = field.ranges[foe];
    if (gap > 1 && gap <= range + 1) {
      const shot = field.odds.place(foe, this.unit, FIRING | (+(gap > range) * HAMPERED));
      this.fireDanger += effect(shot, this.stance.footing, HARM);
    }
    const reach = field.reaches[foe];
    let needs = gap === 1 ? 1 : UNLIMITED;
    for (let at = 0; at < this.openSides && needs > gap; at++)
      needs = Math.min(needs, 1 + distance(field.hexes[foe], this.openHexes[at]));
    if (needs > reach + 1) return;
    const gain = this.closeGain(field, foe, field.stances[foe], this.unit, this.stance, 0);
    if (needs > reach) {
      if (gain > this.farDanger) this.farDanger = gain;
      return;
    }
    this.attackers++;
    const excess = gain - field.survey.figure(foe, CHANCE_SOON);
    if (excess > this.newDanger) this.newDanger = excess;
    if (gain > this.danger) {
      this.nextDanger = this.danger;
      this.nextWorst = this.worst;
      this.danger = gain;
      this.worstFoe = foe;
      this.worst = this.lastRoll;
    } else if (gain > this.nextDanger) {
      this.nextDanger = gain;
      this.nextWorst = this.lastRoll;
    }
  }

  forgoAttack(): void {
    this.gain = this.kill = this.ousts = 0;
    this.target = NONE;
  }

  /** Finds the best attack that gains anything. Call it after `weighDangers`. */
  weighAttacks(field: Field, order: Order, hasMoved: boolean): void {
    const range = field.ranges[this.unit];
    this.forgoAttack();
    if (this.gap === 1 ? !order.fights : order.shots === 0 || this.gap > range) return;
    const farthest = this.gap === 1 ? 1 : range;
    for (let at = 0; at < this.foeCount; at++)
      if (distance(this.hex, field.hexes[this.foes[at]]) <= farthest)
        this.weighAttack(field, this.foes[at], order, hasMoved);
  }

  weighAttack(field: Field, foe: Unit, order: Order, hasMoved: boolean): void {
    const { unit, hex } = this;
    const theirs = field.stances[foe];
    const bonus = EXTRA_DIE * Math.min(2, order.extraDice);
    const isClose = distance(hex, field.hexes[foe]) === 1;
    if (!isClose) this.lastRoll = field.odds.place(unit, foe, FIRING | (+hasMoved * HAMPERED) | bonus);
    const gain = isClose
      ? this.closeGain(field, unit, this.stance, foe, theirs, bonus)
      : order.shots * effect(this.lastRoll, theirs.footing, HARM);
    if (gain <= this.gain || !(isClose || hasLineOfSight(field.state, hex, field.hexes[foe]))) return;
    this.gain = gain;
    this.kill = effect(this.lastRoll, theirs.footing, KILL);
    this.ousts = 1 - effect(this.lastRoll, theirs.footing, HOLDS);
    this.target = foe;
  }

  /** The attacker's gain, if the defender stands or evades as suits it best. */
  // biome-ignore format: one line
  private closeGain({ odds, state }: Field, unit: Unit, mine: Stance, target: Unit, theirs: Stance, bonus: number): number {
  this.lastRoll = odds.place(unit, target, ATTACKING | mine.rolls | theirs.cover | bonus);
  const reply = odds.place(target, unit, REPLYING | theirs.rolls | (mine.rolls & HAMPERED));
  const replyHarm = effect(this.lastRoll, theirs.footing, HOLDS) * effect(reply, mine.footing, HARM);
  const gain = effect(this.lastRoll, theirs.footing, HARM) - replyHarm;
  if (gain <= 0 || theirs.room === 0 || !state.profile(target).evadesFrom[unit]) return gain;
  const chase = odds.place(unit, target, CHASING | (mine.rolls & HAMPERED) | theirs.cover | bonus);
  const chaseHarm = effect(chase, theirs.footing, HARM);
  if (chaseHarm >= gain) return gain;
  this.lastRoll = chase;
  return chaseHarm;
}
}
