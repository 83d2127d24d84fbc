/** A mean with its 95% interval. */
export interface Estimate {
  mean: number;
  low: number;
  high: number;
}

/** The 97.5th percentile of the normal distribution. */
export const Z = 1.959964;
const HALVINGS = 32;
/** From here on, Student's t is within 0.1% of the normal distribution. */
const MOST_FREEDOM = 2000;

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

/** The 97.5th percentile of Student's t. With t = √freedom × tan(angle), the angle's density is a power of its cosine. */
export function studentsT(freedom: number): number {
  if (freedom > MOST_FREEDOM) return studentsT(MOST_FREEDOM);
  function area(angle: number): number {
    let integral = freedom % 2 === 1 ? angle : Math.sin(angle);
    for (let power = 3 - (freedom % 2); power < freedom; power += 2)
      integral = (Math.cos(angle) ** (power - 1) * Math.sin(angle) + (power - 1) * integral) / power;
    return integral;
  }
  const wanted = 0.95 * area(Math.PI / 2);
  return Math.sqrt(freedom) * Math.tan(boundary(0, Math.PI / 2, (angle) => area(angle) < wanted));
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

/** The least and the most that a quantity can be. */
export type Bounds = [number, number];

/** `estimate` for a quantity with other bounds than 0 and 1. */
export function estimateWithin(values: number[], [least, most]: Bounds): Estimate {
  const range = most - least;
  const { mean } = Sample.of(values);
  if (range === 0) return { mean, low: mean, high: mean };
  const { low, high } = estimate(Sample.of(values.map((value) => (value - least) / range)));
  return { mean, low: least + range * low, high: least + range * high };
}

/** For paired differences, from -1 to 1. */
export const estimateDifference = (differences: number[]) => estimateWithin(differences, [-1, 1]);

/** Student's interval, for a quantity that seldom nears its bounds. Values that are all alike show no spread to go by. */
export function estimateMean(values: number[], bounds: Bounds): Estimate {
  const sample = Sample.of(values);
  if (sample.counts.size === 1) return estimateWithin(values, bounds);
  const { mean, size } = sample;
  const reach = studentsT(size - 1) * Math.sqrt(sample.sum((value) => (value - mean) ** 2) / (size - 1) / size);
  return { mean, low: Math.max(mean - reach, bounds[0]), high: Math.min(mean + reach, bounds[1]) };
}
