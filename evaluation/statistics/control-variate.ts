// Takes luck, whose mean is known to be zero, out of scores.
import { clamp, sumOf } from '../../env/sums.ts';
import { type Estimate, studentsT } from './interval.ts';

/** The weight of the first guess, that all of the luck should come off: about that of ten pairs of games. */
const PRIOR = 0.5;

/**
 * Each score less a part of its luck. That part is fitted by regression, as luck hardly moves a one-sided match.
 * It is fitted to the other scores only, so it brings no bias.
 */
export function withoutLuck(scores: number[], luck: number[]): number[] {
  const others = Math.max(1, scores.length - 1);
  const [allScores, allLuck] = [sumOf(scores), sumOf(luck)];
  const products = sumOf(luck.map((own, place) => own * scores[place]));
  const squares = sumOf(luck.map((own) => own * own));
  return luck.map((own, place) => {
    const [theirScores, theirLuck] = [allScores - scores[place], allLuck - own];
    const covariance = products - own * scores[place] - (theirLuck * theirScores) / others;
    const variance = squares - own * own - (theirLuck * theirLuck) / others;
    return scores[place] - ((covariance + PRIOR) / (variance + PRIOR)) * own;
  });
}

/** Student's interval for the mean of adjusted scores. It allows for one surprise that has not been seen yet. */
export function estimateAdjusted(values: number[]): Estimate {
  const { length } = values;
  const mean = sumOf(values) / length;
  const squares = sumOf(values.map((value) => (value - mean) ** 2)) + 0.5 ** 2;
  const reach = length < 2 ? Infinity : studentsT(length - 1) * Math.sqrt(squares / (length - 1) / length);
  const [low, middle, high] = [mean - reach, mean, mean + reach].map((score) => clamp(score, 0, 1));
  return { mean: middle, low, high };
}
