import type { Battle } from '../../env/battle/battle.ts';
import type { View } from '../../env/game/view.ts';
import { STEP } from '../../env/state/step.ts';
import { fingerprint } from './memo.ts';

/** The parts of a turn's remaining time that a decision may take. */
interface Shares {
  card: number;
  other: number;
  /** With this, decisions in the enemy's turn draw on the time of the side's next turn. Without, on time of their own. */
  defence?: number;
}

const SEARCH_SHARES = { card: 0.4, other: 0.3 };

/** Shares out one side's time in a player-turn among its decisions, whose number is not known beforehand. */
export class TurnClock {
  private battle: Battle | undefined;
  private turn = '';
  private readonly seen = new Set<number>();
  private share = 0;
  private spent = 0;
  private started = 0;
  private readonly shares: Shares;

  constructor(shares: Shares = SEARCH_SHARES) {
    this.shares = shares;
  }

  /** A game is known by its stream's seed. A position never comes twice in a turn, so one that does is another game's. */
  start({ state, seat }: View, seed: number): void {
    this.started = performance.now();
    const { card, other, defence } = this.shares;
    const isDefending = state.active !== seat;
    const turn = `${seed} ${defence === undefined ? state.turn : state.turnsOf(seat) + Number(isDefending)}`;
    const position = fingerprint(state);
    if (state.battle !== this.battle || turn !== this.turn || this.seen.has(position)) {
      this.battle = state.battle;
      this.turn = turn;
      this.seen.clear();
      this.spent = 0;
    }
    this.seen.add(position);
    this.share = isDefending ? (defence ?? other) : state.step === STEP.card ? card : other;
  }

  /** This decision's milliseconds, if a turn has so many. */
  allowance(ms: number): number {
    return this.share * Math.max(0, ms - this.spent);
  }

  /** How much of that allowance has gone. 1 is all of it. */
  private used(ms: number): number {
    return ms > this.spent ? (performance.now() - this.started) / this.allowance(ms) : 1;
  }

  /** The same under a budget. A ceiling only cuts a search short, so it changes nothing until it is reached. */
  progress(ms: number, maxMs: number): number {
    if (maxMs !== Infinity && this.used(maxMs) >= 1) return 1;
    return ms === Infinity ? 0 : this.used(ms);
  }

  /** Given the turn's time, an overrun counts twice: code that is still cold would overrun the next decisions too. */
  stop(ms = Infinity): void {
    const taken = performance.now() - this.started;
    this.spent += taken + Math.max(0, taken - this.allowance(ms));
  }
}
