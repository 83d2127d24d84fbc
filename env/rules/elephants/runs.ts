// The moves that a beast makes of its own accord, and the fights that they end in.
import { notify } from '../../battle/hooks.ts';
import type { Unit } from '../../battle/profile.ts';
import type { RuleKit } from '../../battle/rule-kit.ts';
import { type Hex, OFF_BOARD } from '../../board/hex.ts';
import { NONE, opponent } from '../../board/side.ts';
import { openCombat } from '../../combat/attacks.ts';
import { attackerHeld, defenderHeld, replyStep } from '../../combat/close-combat.ts';
import { ATTACK, BATTLE_BACK, FLAGS_VOID } from '../../combat/kinds.ts';
import { leaveBoard } from '../../combat/losses.ts';
import { planRoll } from '../../combat/roll.ts';
import { strike } from '../../combat/strike.ts';
import { isImpassable } from '../../motion/ground.ts';
import { logLeg } from '../../motion/travel.ts';
import type { State } from '../../state/state.ts';
import { clockStep } from './clock.ts';
import { disorder } from './disorder.ts';

/** Gives the hex that a running beast enters in place of colliding with the unit on `next`, or NONE. */
export type Diversion = (state: State, beast: Unit, from: Hex, next: Hex) => Hex;
export const diversions = (): Diversion[] => [];

interface CollisionTerms {
  fightsOn: number;
  mustReply: boolean;
  replyFlags: boolean;
}

export class Runs {
  private readonly kit: RuleKit;
  private readonly fightsOn: number;
  private readonly diversions: Diversion[];
  private readonly disorder: (state: State, unit: Unit) => void;
  private readonly afterBlow: number;

  constructor(kit: RuleKit, { fightsOn, mustReply, replyFlags }: CollisionTerms) {
    const circumstances = replyFlags ? 0 : FLAGS_VOID;
    this.kit = kit;
    this.fightsOn = fightsOn;
    this.diversions = kit.shared(diversions);
    this.disorder = kit.shared(disorder);
    const reply = kit.step(replyStep(circumstances));
    this.afterBlow = kit.step({
      name: 'after-collision',
      run(state) {
        const { piece: beast, target: unit } = state;
        if (!defenderHeld(state)) state.cancelOrder(unit);
        const replies = attackerHeld(state) && defenderHeld(state);
        if (replies && !mustReply) state.step = reply;
        else state.pop();
        if (replies && mustReply) strike(state, planRoll(state, unit, beast, BATTLE_BACK, circumstances));
      },
    });
  }

  /** The hexes of a veer from the beast's own, which stops short of anything in the way, and the enemy unit if that is one. */
  private veerCourse(state: State, beast: Unit, hour: number, length: number): { path: Hex[]; foe: Unit } {
    const side = state.sideOf(beast);
    const path = [state.hexOf(beast)];
    let next = OFF_BOARD;
    while (path.length <= length) {
      next = clockStep(side, path[path.length - 1], hour, path.length - 1);
      if (!state.isEmpty(next) || isImpassable(state, beast, next)) break;
      path.push(next);
    }
    const fights = state.hasUnitOf(opponent(side), next) && !isImpassable(state, beast, next);
    return { path, foe: fights ? state.unitAt(next) : NONE };
  }

  veer(state: State, beast: Unit, hour: number, length: number): void {
    const { path, foe } = this.veerCourse(state, beast, hour, length);
    this.arrive(state, beast, path);
    if (foe !== NONE) this.fight(state, beast, foe);
  }

  /** For the log: the length, and what would cut the veer short. */
  veerOutcome(state: State, beast: Unit, hour: number, length: number): string {
    const { path, foe } = this.veerCourse(state, beast, hour, length);
    return `${length}${foe !== NONE ? ' fight' : path.length <= length ? ' blocked' : ''}`;
  }

  /** The same for a run, which only impassable ground blocks. */
  runOutcome(state: State, beast: Unit, hour: number, length: number): string {
    for (let steps = 0, hex = state.hexOf(beast); steps < length; steps++) {
      hex = clockStep(state.sideOf(beast), hex, hour, steps);
      if (hex === OFF_BOARD || state.unitAt(hex) !== NONE) break;
      if (isImpassable(state, beast, hex)) return `${length} blocked`;
    }
    return `${length}`;
  }

  /** Goes through those that make way, on past the distance if need be, and may leave the board. */
  run(state: State, beast: Unit, hour: number, length: number): void {
    const path = [state.hexOf(beast)];
    let foe = NONE;
    while (path.length <= length || !state.isEmpty(path[path.length - 1])) {
      const from = path[path.length - 1];
      let next = clockStep(state.sideOf(beast), from, hour, path.length - 1);
      if (next === OFF_BOARD) {
        logLeg(state, beast, 'run', path[0], [...path.slice(1), OFF_BOARD]);
        leaveBoard(state, beast, from);
        return;
      }
      if (isImpassable(state, beast, next)) break;
      const unit = state.unitAt(next);
      if (unit !== NONE) {
        const diverted = this.divert(state, beast, from, next);
        if (diverted !== NONE) next = diverted;
        else if (this.collides(state, beast, unit)) {
          foe = unit;
          break;
        }
      }
      path.push(next);
    }
    while (path.length > 1 && !state.isEmpty(path[path.length - 1])) path.pop();
    this.arrive(state, beast, path);
    if (foe !== NONE) this.fight(state, beast, foe);
  }

  private divert(state: State, beast: Unit, from: Hex, next: Hex): Hex {
    for (const diversion of this.diversions) {
      const hex = diversion(state, beast, from, next);
      if (hex !== NONE) return hex;
    }
    return NONE;
  }

  /** Disorders the unit, and tells whether the run ends in a fight. */
  private collides(state: State, beast: Unit, unit: Unit): boolean {
    if (unit === beast) return false;
    this.disorder(state, unit);
    this.kit.fired(state, 'collision', unit, beast);
    const outcomeOf = (rolled: number) => (rolled <= this.fightsOn ? 'fight' : 'through');
    return this.kit.roll(state, 6, 'collision', beast, outcomeOf) <= this.fightsOn;
  }

  /** A leader is left behind. */
  private arrive(state: State, beast: Unit, path: Hex[]): void {
    if (path.length === 1) return;
    logLeg(state, beast, 'run', path[0], path.slice(1));
    state.place(beast, path[path.length - 1]);
    notify(state.battle.hooks.vacated, state, beast);
    notify(state.battle.hooks.settled, state, beast, 'run');
  }

  private fight(state: State, beast: Unit, unit: Unit): void {
    if (state.isOver) return;
    openCombat(state, beast, unit);
    state.push(this.afterBlow, beast, unit, ATTACK, state.hexOf(beast), state.hexOf(unit));
    strike(state, planRoll(state, beast, unit, ATTACK));
  }
}
