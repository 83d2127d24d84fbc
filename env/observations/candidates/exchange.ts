// The exact odds of one attack or defence, as row features.
import { bannersNeeded } from '../../analysis/objectives.ts';
import { closedBehind, flagsWithstood, frozenFlagsWithstood } from '../../analysis/retreats.ts';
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

/** What one roll can be expected to do to its target. */
class Blow {
  damage = 0.5;
  kill = 0.5;
  push = 0.5;

  miss(): this {
    this.damage = this.kill = this.push = 0;
    return this;
  }

  /** A roll that takes place only with the given chance. */
  roll(line: Line, state: State, roller: Unit, target: Piece, kind: RollKind, circumstances = 0, chance = 1): this {
    if (state.battle.isLeader(target)) {
      this.miss().damage = this.kill = helmetChance(diceCount(state, roller, target, kind));
      return this;
    }
    const odds = oddsOf(planRoll(state, roller, target, kind, circumstances));
    const blocks = state.blocks(target);
    const withstood = line.isFrozen ? frozenFlagsWithstood : flagsWithstood;
    const ignored = circumstances & EVADED ? 0 : withstood(state, target, roller, kind);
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

const dealt = new Blow();
const taken = new Blow();

function write(line: Line, state: State, unit: Unit, enemy: Piece, isShot: boolean): void {
  const side = state.sideOf(unit);
  const wins = bannersNeeded(state, side) <= state.profile(enemy).banners ? dealt.kill : 0;
  const loses = bannersNeeded(state, opponent(side)) <= state.profile(unit).banners ? taken.kill : 0;
  line.flag(ROW.fights, !isShot);
  line.flag(ROW.fires, isShot);
  line.set(ROW.damage, 4 * dealt.damage);
  line.set(ROW.kill, 4 * dealt.kill);
  line.set(ROW.push, 2 * dealt.push);
  line.set(ROW.loss, 4 * taken.damage);
  line.set(ROW.death, 4 * taken.kill);
  line.set(ROW.decisive, 2 * (wins - loses));
  line.flag(ROW.targetLed, state.leaderOf(enemy) !== NONE);
  line.set(ROW.targetCornered, closedBehind(state, enemy, state.hexOf(enemy)));
}

/** Leaves an attack's blows in `dealt` and `taken`, and returns the gain. A defender evades if that costs it less. */
function appraise(line: Line, state: State, unit: Unit, target: Piece, kind: RollKind): number {
  dealt.roll(line, state, unit, target, kind);
  taken.miss();
  if (kind === FIRE || state.battle.isLeader(target)) return dealt.harm;
  const gain = dealt.harm - taken.roll(line, state, target, unit, BATTLE_BACK, 0, dealt.withstood).harm;
  if (
    !state.profile(target).evadesFrom[unit] ||
    gain <= dealt.harm / 3 ||
    closedBehind(state, target, state.hexOf(target)) === 1
  )
    return gain;
  taken.miss();
  return dealt.roll(line, state, unit, target, kind, EVADED).harm;
}

export function writeAttack(line: Line, state: State, unit: Unit, target: Piece, closeKind: RollKind): void {
  const kind = kindOfAttack(state, unit, target, closeKind);
  appraise(line, state, unit, target, kind);
  write(line, state, unit, target, kind === FIRE);
}

/** The attack with the most gain among the first `count` of `targets`. */
export function writeBestAttack(line: Line, state: State, unit: Unit, count: number, closeKind: RollKind): void {
  let best = -Infinity;
  for (let at = 0; at < count; at++) {
    const kind = kindOfAttack(state, unit, targets[at], closeKind);
    const gain = appraise(line, state, unit, targets[at], kind);
    if (gain > best) write(line, state, unit, targets[at], kind === FIRE);
    best = Math.max(best, gain);
  }
}

// The defender's answers to the close combat on top of the stack.

export function writeStand(line: Line, state: State): void {
  const { piece: attacker, target: defender } = state;
  taken.roll(line, state, attacker, defender, state.kind);
  dealt.roll(line, state, defender, attacker, BATTLE_BACK, 0, taken.withstood);
  write(line, state, defender, attacker, false);
}

export function writeEvasion(line: Line, state: State): void {
  taken.roll(line, state, state.piece, state.target, state.kind, EVADED);
  dealt.miss();
  write(line, state, state.target, state.piece, false);
}

export function writeFirstStrike(line: Line, state: State): void {
  const { piece: attacker, target: defender } = state;
  dealt.roll(line, state, defender, attacker, FIRST_STRIKE);
  taken.roll(line, state, attacker, defender, state.kind, 0, dealt.withstood);
  write(line, state, defender, attacker, false);
}

export function writeBattleBack(line: Line, state: State): void {
  dealt.roll(line, state, state.target, state.piece, BATTLE_BACK);
  taken.miss();
  write(line, state, state.target, state.piece, false);
}
