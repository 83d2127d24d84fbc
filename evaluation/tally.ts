import { NORTH, SIDE_NAMES, type Side, type SideName, SOUTH } from '../env/board/side.ts';
import type { Outcome } from './plan.ts';
import { estimateAdjusted, withoutLuck } from './statistics/control-variate.ts';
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
  /** Under `adjust`: the score with the luck of dice and draws taken out, and its 95% interval. */
  adjusted?: Pick<Score, 'score' | 'low' | 'high'>;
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
  /** A's mean points and mean luck in each pair, if luck is measured. */
  private readonly points: number[] = [];
  private readonly luck: number[] = [];
  private readonly battles = new Set<number>();
  private games = 0;

  /** A's mean in each whole pair. */
  get sample(): Sample {
    return this.pairs.sample;
  }

  add(outcome: Outcome): void {
    this.pairs.add(outcome);
    const { sideOfA, luck } = outcome;
    this.sides[sideOfA].add(outcome);
    if (luck === undefined) return;
    this.battles.add(outcome.battle);
    const pair = this.games++ >> 1;
    this.points[pair] = (this.points[pair] ?? 0) + pointsOf(outcome, sideOfA) / 2;
    this.luck[pair] = (this.luck[pair] ?? 0) + (sideOfA === SOUTH ? luck : -luck) / 2;
  }

  /** A's mean in each pair, with the luck taken out. */
  adjustedPoints(): number[] {
    return withoutLuck(this.points, this.luck);
  }

  summary(estimator = estimate): ScoreBySide {
    const sides = { south: this.sides[SOUTH].summary(estimator), north: this.sides[NORTH].summary(estimator) };
    const raw = { ...this.pairs.summary(estimator), sides };
    if (this.luck.length === 0) return raw;
    const { mean: score, low, high } = estimateAdjusted(this.adjustedPoints(), this.battles.size);
    return { ...raw, adjusted: { score, low, high } };
  }
}
