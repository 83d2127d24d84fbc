import type { Battle } from '../../env/battle/battle.ts';
import type { View } from '../../env/game/view.ts';
import { STEP } from '../../env/state/step.ts';
import { fingerprint } from './memo.ts';

/** The parts of a turn's remaining time that its card, and any other decision, may take. */
const SEARCH_SHARES = { card: 0.4, other: 0.3 };

/** Shares out one side's time in a player-turn among its decisions, whose number is not known beforehand. */
export class TurnClock {
  private battle: Battle | undefined;
  private turn = '';
  private readonly seen = new Set<number>();
  private share = 0;
  private spent = 0;
  private started = 0;
  private readonly shares: typeof SEARCH_SHARES;

  constructor(shares = SEARCH_SHARES) {
    this.shares = shares;
  }

  /** A game is known by its stream's seed. A position never comes twice in a turn, so one that does is another game's. */
  start({ state }: View, seed: number): void {
    this.started = performance.now();
    const turn = `${seed} ${state.turn}`;
    const position = fingerprint(state);
    if (state.battle !== this.battle || turn !== this.turn || this.seen.has(position)) {
      this.battle = state.battle;
      this.turn = turn;
      this.seen.clear();
      this.spent = 0;
    }
    this.seen.add(position);
    this.share = state.step === STEP.card ? this.shares.card : this.shares.other;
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

  stop(): void {
    this.spent += performance.now() - this.started;
  }
}
