import { NORTH, SIDE_NAMES, type Side, type SideName, SOUTH } from '../env/board/side.ts';
import type { Outcome } from './plan.ts';
import { estimate, Sample } from './statistics/interval.ts';

/** Results from A's side. `score` counts a win as 1 and a draw or truncation as 0.5; `low` and `high` are its 95% interval. */
export interface Score {
  games: number;
  score: number;
  low: number;
  high: number;
  wins: number;
  losses: number;
  draws: number;
  truncated: number;
  /** The mean length in player-turns. */
  turns: number;
}

export interface ScoreBySide extends Score {
  /** By the side that A played. */
  sides: Record<SideName, Score>;
}

export function pointsOf({ result }: Outcome, side: Side): number {
  return result === 'draw' || result === 'truncated' ? 0.5 : Number(result === SIDE_NAMES[side]);
}

/** Adds up games. Each `groupSize` in a row make one observation, since the games of a pair are not independent. */
class Tally {
  readonly sample = new Sample();
  private readonly counts = { wins: 0, losses: 0, draws: 0, truncated: 0 };
  private readonly groupSize: number;
  private games = 0;
  private turns = 0;
  private groupPoints = 0;

  constructor(groupSize: number) {
    this.groupSize = groupSize;
  }

  add(outcome: Outcome): void {
    const points = pointsOf(outcome, outcome.sideOfA);
    if (points === 0.5) this.counts[outcome.result === 'draw' ? 'draws' : 'truncated']++;
    else this.counts[points === 1 ? 'wins' : 'losses']++;
    this.turns += outcome.turns;
    this.groupPoints += points;
    if (++this.games % this.groupSize !== 0) return;
    this.sample.add(this.groupPoints / this.groupSize);
    this.groupPoints = 0;
  }

  summary(estimator = estimate): Score {
    const { mean: score, low, high } = estimator(this.sample);
    return { games: this.games, score, low, high, ...this.counts, turns: this.turns / this.games };
  }
}

/** Takes paired games in the order of their plan. */
export class PairTally {
  private readonly pairs = new Tally(2);
  private readonly sides = [new Tally(1), new Tally(1)];

  /** A's mean in each whole pair. */
  get sample(): Sample {
    return this.pairs.sample;
  }

  add(outcome: Outcome): void {
    this.pairs.add(outcome);
    this.sides[outcome.sideOfA].add(outcome);
  }

  summary(estimator = estimate): ScoreBySide {
    const sides = { south: this.sides[SOUTH].summary(estimator), north: this.sides[NORTH].summary(estimator) };
    return { ...this.pairs.summary(estimator), sides };
  }
}
