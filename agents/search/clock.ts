import type { Battle } from '../../env/battle/battle.ts';
import type { View } from '../../env/game/view.ts';
import { STEP } from '../../env/state/step.ts';
import { fingerprint } from './memo.ts';

/** The parts of a turn's remaining time that its card, and any other decision, may take. */
const CARD_SHARE = 0.4;
const OTHER_SHARE = 0.3;

/** Shares out one side's time in a player-turn among its decisions, whose number is not known beforehand. */
export class TurnClock {
  private battle: Battle | undefined;
  private turn = '';
  private readonly seen = new Set<number>();
  private share = 0;
  private spent = 0;
  private started = 0;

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
    this.share = state.step === STEP.card ? CARD_SHARE : OTHER_SHARE;
  }

  /** How much of this decision's time has gone, if a turn has so many milliseconds. 1 is all of it. */
  used(ms: number): number {
    return ms > this.spent ? (performance.now() - this.started) / (this.share * (ms - this.spent)) : 1;
  }

  stop(): void {
    this.spent += performance.now() - this.started;
  }
}
