// Bradley-Terry ratings on the Elo scale: a lead of 400 means odds of ten to one.
import type { Rng } from '../../../env/random.ts';
import type { Estimate } from './interval.ts';
import { quantile } from './quantile.ts';

/** Two players, by number, and the first one's points (0 to 2) in each pair of games. */
export interface Pairing {
  a: number;
  b: number;
  points: number[];
}

const RESAMPLES = 1000;
const TOLERANCE = 1e-7;
const MOST_SWEEPS = 10_000;

/** The likeliest strengths, given `points[i][j]` won by i from j. Each sweep solves for one at a time. */
function fit(points: number[][], anchor: number): number[] {
  const strengths = points.map(() => 1);
  for (let sweep = 0, change = 1; change > TOLERANCE && sweep < MOST_SWEEPS; sweep++) {
    change = 0;
    strengths.forEach((own, player) => {
      let [gained, conceded] = [0, 0];
      strengths.forEach((theirs, other) => {
        gained += (points[player][other] * theirs) / (own + theirs);
        conceded += points[other][player] / (own + theirs);
      });
      strengths[player] = gained / conceded;
      change = Math.max(change, Math.abs(strengths[player] / own - 1));
    });
  }
  return strengths.map((strength) => 400 * Math.log10(strength / strengths[anchor]));
}

/** Each pairing also has half a win for either player, which keeps the rating of an unbeaten one finite. */
function pointsTable(count: number, pairings: Pairing[], weights: number[], halfWin: () => number): number[][] {
  const table = Array.from({ length: count }, () => new Array<number>(count).fill(0));
  for (const { a, b, points } of pairings) {
    let [won, lost] = [halfWin(), halfWin()];
    for (let pair = 0; pair < points.length; pair++) {
      won += weights[pair] * points[pair];
      lost += weights[pair] * (2 - points[pair]);
    }
    table[a][b] += won;
    table[b][a] += lost;
  }
  return table;
}

/**
 * Rates `count` players, with the anchor at 0. The intervals are from the Bayesian bootstrap: a pair has one random
 * weight in every pairing, since they share its seed. The half wins have weights too, so no interval is a point.
 */
export function rate(count: number, pairings: Pairing[], anchor: number, rng: Rng): Estimate[] {
  const pairs = Math.max(...pairings.map(({ points }) => points.length));
  const ratingsBy = (weight: () => number, halfWin: () => number) =>
    fit(pointsTable(count, pairings, Array.from({ length: pairs }, weight), halfWin), anchor);
  const exponential = () => -Math.log(1 - rng.float());
  const gammaOfHalf = () => exponential() * Math.cos(2 * Math.PI * rng.float()) ** 2 + Number.EPSILON;

  const resampled = Array.from({ length: RESAMPLES }, () => ratingsBy(exponential, gammaOfHalf));
  const [whole, half] = [() => 1, () => 0.5];
  return ratingsBy(whole, half).map((mean, player) => {
    const ratings = resampled.map((each) => each[player]);
    return { mean, low: quantile(ratings, 0.025), high: quantile(ratings, 0.975) };
  });
}
