/** A mean with its 95% interval. */
export interface Estimate {
  mean: number;
  low: number;
  high: number;
}

/** The 97.5th percentile of the normal distribution. */
const Z = 1.959964;
const HALVINGS = 32;

/** Independent observations from 0 to 1, counted by value. */
export class Sample {
  readonly counts = new Map<number, number>();
  size = 0;

  static of(values: Iterable<number>): Sample {
    const sample = new Sample();
    for (const value of values) sample.add(value);
    return sample;
  }

  add(value: number): void {
    this.counts.set(value, (this.counts.get(value) ?? 0) + 1);
    this.size++;
  }

  sum(term: (value: number) => number): number {
    let total = 0;
    for (const [value, count] of this.counts) total += count * term(value);
    return total;
  }

  get mean(): number {
    return this.sum((value) => value) / this.size;
  }
}

/** The last point on the way from `inside` to `outside` at which `holds` is true. */
function boundary(inside: number, outside: number, holds: (point: number) => boolean): number {
  let [good, bad] = [inside, outside];
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (good + bad) / 2;
    if (holds(middle)) good = middle;
    else bad = middle;
  }
  return good;
}

/** All the means that a test lets stand. */
export function invert({ mean }: Sample, stands: (claim: number) => boolean): Estimate {
  const [low, high] = [0, 1].map((end) => (mean === end ? end : boundary(mean, end, stands)));
  return { mean, low, high };
}

/**
 * Fits the likeliest distribution on 0 to 1 whose mean is `claim`. It weighs each observation by 1 / (1 + tilt × gap)
 * and puts what is left at an end, so it allows for results that have not been seen yet.
 */
function isPlausible(sample: Sample, claim: number): boolean {
  const excess = sample.mean - claim;
  const steepest = excess > 0 ? 1 / claim : -1 / (1 - claim);
  const slope = (tilt: number) => sample.sum((value) => (value - claim) / (1 + tilt * (value - claim)));
  const tilt = boundary(0, steepest, (trial) => slope(trial) * excess > 0);
  const scoreStatistic = sample.size * excess * tilt;
  const likelihoodRatio = 2 * sample.sum((value) => Math.log1p(tilt * (value - claim)));
  // Near 0 and 1 each test is too bold on one side, and they are different sides.
  return Math.min(scoreStatistic, likelihoodRatio) <= Z * Z;
}

/** For wins and losses alone this is Wilson's interval joined with the likelihood-ratio one. It never has no width. */
export function estimate(sample: Sample): Estimate {
  return invert(sample, (claim) => isPlausible(sample, claim));
}

/** For paired differences, from -1 to 1. */
export function estimateDifference(differences: number[]): Estimate {
  const { mean, low, high } = estimate(Sample.of(differences.map((difference) => (difference + 1) / 2)));
  return { mean: 2 * mean - 1, low: 2 * low - 1, high: 2 * high - 1 };
}

/** The normal interval, for a quantity with no natural bounds. */
export function estimateMean(values: number[]): Estimate {
  const sample = Sample.of(values);
  const { mean, size } = sample;
  const reach = Z * Math.sqrt(sample.sum((value) => (value - mean) ** 2) / Math.max(size - 1, 1) / size);
  return { mean, low: mean - reach, high: mean + reach };
}
