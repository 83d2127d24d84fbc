// The exact odds of one attack or defence, as row features.
import { bannersNeeded } from '../../analysis/objectives.ts';
import { closedBehind, flagsWithstood } from '../../analysis/retreats.ts';
import type { Piece, Unit } from '../../battle/profile.ts';
import { NONE, opponent } from '../../board/side.ts';
import { diceCount } from '../../combat/dice-count.ts';
import { BATTLE_BACK, EVADED, FIRE, FIRST_STRIKE, type RollKind } from '../../combat/kinds.ts';
import { helmetChance, oddsOf } from '../../combat/odds.ts';
import { planRoll } from '../../combat/roll.ts';
import { kindOfAttack, targets } from '../../combat/targets.ts';
import { LIMITS } from '../../scenario.ts';
import type { State } from '../../state/state.ts';
import { type Line, ROW } from './layout.ts';

type FlagCount = typeof flagsWithstood;

/** What one roll can be expected to do to its target. */
class RollEffect {
  damage = 0.5;
  kill = 0.5;
  push = 0.5;
  private readonly countFlags: FlagCount;

  constructor(countFlags: FlagCount) {
    this.countFlags = countFlags;
  }

  miss(): this {
    this.damage = this.kill = this.push = 0;
    return this;
  }

  /** A roll that takes place only with the given chance. */
  roll(state: State, roller: Unit, target: Piece, kind: RollKind, circumstances = 0, chance = 1): this {
    if (state.battle.isLeader(target)) {
      this.miss().damage = this.kill = helmetChance(diceCount(state, roller, target, kind));
      return this;
    }
    const odds = oddsOf(planRoll(state, roller, target, kind, circumstances));
    const blocks = state.blocks(target);
    const ignored = circumstances & EVADED ? 0 : this.countFlags(state, target, roller, kind);
    this.damage = (chance * odds.expectedLoss[blocks]) / blocks;
    this.kill = chance * odds.hitsAtLeast[blocks];
    this.push = chance * odds.flagsAtLeast[Math.min(LIMITS.blocks, ignored) + 1];
    return this;
  }

  /** About how often the target is left standing where it was. */
  get withstood(): number {
    return (1 - this.kill) * (1 - this.push);
  }

  get harm(): number {
    // Rounded, so that equal odds which were summed in different orders tie.
    return Math.fround(this.damage + this.kill);
  }
}

export class Exchange {
  private readonly dealt: RollEffect;
  private readonly taken: RollEffect;

  constructor(countFlags: FlagCount = flagsWithstood) {
    this.dealt = new RollEffect(countFlags);
    this.taken = new RollEffect(countFlags);
  }

  private write(line: Line, state: State, unit: Unit, enemy: Piece, isShot: boolean): void {
    const side = state.sideOf(unit);
    const wins = bannersNeeded(state, side) <= state.profile(enemy).banners ? this.dealt.kill : 0;
    const loses = bannersNeeded(state, opponent(side)) <= state.profile(unit).banners ? this.taken.kill : 0;
    line.flag(ROW.fights, !isShot);
    line.flag(ROW.fires, isShot);
    line.set(ROW.damage, 4 * this.dealt.damage);
    line.set(ROW.kill, 4 * this.dealt.kill);
    line.set(ROW.push, 2 * this.dealt.push);
    line.set(ROW.loss, 4 * this.taken.damage);
    line.set(ROW.death, 4 * this.taken.kill);
    line.set(ROW.decisive, 2 * (wins - loses));
    line.flag(ROW.targetLed, state.leaderOf(enemy) !== NONE);
    line.set(ROW.targetCornered, closedBehind(state, enemy, state.hexOf(enemy)));
  }

  /** Leaves an attack's two rolls in `dealt` and `taken`, and returns the gain. A defender evades if that costs it less. */
  private weigh(state: State, unit: Unit, target: Piece, kind: RollKind): number {
    this.dealt.roll(state, unit, target, kind);
    this.taken.miss();
    if (kind === FIRE || state.battle.isLeader(target)) return this.dealt.harm;
    const gain = this.dealt.harm - this.taken.roll(state, target, unit, BATTLE_BACK, 0, this.dealt.withstood).harm;
    if (
      !state.profile(target).evadesFrom[unit] ||
      gain <= this.dealt.harm / 3 ||
      closedBehind(state, target, state.hexOf(target)) === 1
    )
      return gain;
    this.taken.miss();
    return this.dealt.roll(state, unit, target, kind, EVADED).harm;
  }

  writeAttack(line: Line, state: State, unit: Unit, target: Piece, closeKind: RollKind): void {
    const kind = kindOfAttack(state, unit, target, closeKind);
    this.weigh(state, unit, target, kind);
    this.write(line, state, unit, target, kind === FIRE);
  }

  /** The attack with the most gain among the first `count` of `targets`. */
  writeBestAttack(line: Line, state: State, unit: Unit, count: number, closeKind: RollKind): void {
    let best = -Infinity;
    for (let at = 0; at < count; at++) {
      const kind = kindOfAttack(state, unit, targets[at], closeKind);
      const gain = this.weigh(state, unit, targets[at], kind);
      if (gain > best) this.write(line, state, unit, targets[at], kind === FIRE);
      best = Math.max(best, gain);
    }
  }

  // The defender's answers to the close combat on top of the stack.

  writeStand(line: Line, state: State): void {
    const { piece: attacker, target: defender } = state;
    this.taken.roll(state, attacker, defender, state.kind);
    this.dealt.roll(state, defender, attacker, BATTLE_BACK, 0, this.taken.withstood);
    this.write(line, state, defender, attacker, false);
  }

  writeEvasion(line: Line, state: State): void {
    this.taken.roll(state, state.piece, state.target, state.kind, EVADED);
    this.dealt.miss();
    this.write(line, state, state.target, state.piece, false);
  }

  writeFirstStrike(line: Line, state: State): void {
    const { piece: attacker, target: defender } = state;
    this.dealt.roll(state, defender, attacker, FIRST_STRIKE);
    this.taken.roll(state, attacker, defender, state.kind, 0, this.dealt.withstood);
    this.write(line, state, defender, attacker, false);
  }

  writeBattleBack(line: Line, state: State): void {
    this.dealt.roll(state, state.target, state.piece, BATTLE_BACK);
    this.taken.miss();
    this.write(line, state, state.target, state.piece, false);
  }
}
