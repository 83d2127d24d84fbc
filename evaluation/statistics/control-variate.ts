// Takes luck, whose mean is known to be zero, out of scores.
import { clamp, meanOf, sumOf } from '../../env/sums.ts';
import { type Estimate, studentsT } from './interval.ts';

/** The weight of the first guess, that all of the luck should come off: about that of ten pairs of games. */
const PRIOR = 0.5;
/** With fewer pairs a battle, fitting a mean to each costs the interval more than it gains. */
const LEAST_PAIRS = 10;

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

/**
 * Student's interval for the mean of adjusted scores. It allows for one surprise that has not been seen yet.
 * The scores take so many `battles` in turn, so how those differ from each other is no part of the error.
 */
export function estimateAdjusted(values: number[], battles = 1): Estimate {
  const { length } = values;
  const strata = length < LEAST_PAIRS * battles ? 1 : battles;
  const means = Array.from({ length: strata }, (_, stratum) =>
    meanOf(values.filter((_, place) => place % strata === stratum)),
  );
  const squares = sumOf(values.map((value, place) => (value - means[place % strata]) ** 2)) + 0.5 ** 2;
  const freedom = length - strata;
  const reach = freedom < 1 ? Infinity : studentsT(freedom) * Math.sqrt(squares / freedom / length);
  const [low, mean, high] = [-reach, 0, reach].map((offset) => clamp(meanOf(values) + offset, 0, 1));
  return { mean, low, high };
}
