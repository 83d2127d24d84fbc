// From the metrics of one or more runs to the lines and bands of a chart.
import { meanOf } from '../../env/sums.ts';
import type { Metrics } from '../learner.ts';

/** `y` is the mean over runs, and `low` and `high` are the extremes. */
export interface Point {
  x: number;
  y: number;
  low: number;
  high: number;
}

type Sample = { x: number; y: number };

const MOST_POINTS = 200;

/** Averages neighbours, so that the page of a long run stays small and readable. */
function thin(samples: Sample[]): Sample[] {
  const size = Math.ceil(samples.length / MOST_POINTS);
  return Array.from({ length: Math.ceil(samples.length / size) }, (_, index) => {
    const group = samples.slice(index * size, (index + 1) * size);
    return { x: meanOf(group.map(({ x }) => x)), y: meanOf(group.map(({ y }) => y)) };
  });
}

/** Undefined outside the samples: a run says nothing about steps that it did not reach. */
function valueAt(samples: Sample[], x: number): number | undefined {
  const after = samples.findIndex((sample) => sample.x >= x);
  if (samples[after]?.x === x) return samples[after].y;
  if (after <= 0) return undefined;
  const [from, to] = [samples[after - 1], samples[after]];
  return from.y + ((to.y - from.y) * (x - from.x)) / (to.x - from.x);
}

/** One metric over runs that differ only in their seed, at the steps of the longest. */
export function curveOf(histories: readonly Metrics[][], metric: string): Point[] {
  const runs = histories
    .map((history) => history.filter((row) => metric in row).map((row) => ({ x: row.global_step, y: row[metric] })))
    .filter((samples) => samples.length > 0)
    .map(thin)
    .sort((one, other) => other[other.length - 1].x - one[one.length - 1].x);
  return (runs[0] ?? []).map(({ x }) => {
    const values = runs.flatMap((samples) => valueAt(samples, x) ?? []);
    return { x, y: meanOf(values), low: Math.min(...values), high: Math.max(...values) };
  });
}
