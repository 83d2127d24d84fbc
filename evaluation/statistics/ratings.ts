// Bradley-Terry ratings on the Elo scale: a lead of 400 means odds of ten to one.
import { clamp, sumOf } from '../../env/sums.ts';
import { dot, type Fit, fit, type Table } from './bradley-terry.ts';
import { type Estimate, studentsT, Z } from './interval.ts';

/** Two players, by number, and the first one's points (0 to 2) in each pair of games. */
export interface Pairing {
  a: number;
  b: number;
  points: number[];
}

export interface RatingEstimate extends Estimate {
  /** The end that only clean sweeps bear on. The games set no limit there, so its figure is not to be read. */
  openEnd?: 'low' | 'high';
}

const ELO_A_LOGIT = 400 / Math.LN10;
/** The seeds only ever widen an interval, so a few of them need less than the whole allowance of Student's t. */
const EXTRA_FREEDOM = 2;
const LEAST_SEEDS = 10;

function tableOf(count: number, pairings: Pairing[]): Table {
  const table = Array.from({ length: count }, () => new Array<number>(count).fill(0));
  for (const { a, b, points } of pairings) {
    table[a][b] = sumOf(points);
    table[b][a] = 2 * points.length - table[a][b];
  }
  return table;
}

/** The players that a chain of `links` leads to from the anchor. */
function reachedFrom(anchor: number, table: Table, links: (from: number, to: number) => boolean): Set<number> {
  const reached = new Set([anchor]);
  for (const from of reached) for (const to of table.keys()) if (links(from, to)) reached.add(to);
  return reached;
}

/** By player: the variance of its strength as the seeds show it. Every pairing has the same seeds, and so shares luck. */
function varianceOverSeeds({ strengths, covariance }: Fit, pairings: Pairing[], table: Table): number[] {
  const seeds = pairings[0].points.length;
  const variances = strengths.map(() => 0);
  for (let seed = 0; seed < seeds; seed++) {
    const luck = strengths.map(() => 0);
    for (const { a, b, points } of pairings) {
      const excess = points[seed] - table[a][b] / seeds;
      luck[a] += excess;
      luck[b] -= excess;
    }
    for (const [player, row] of covariance.entries()) variances[player] += dot(row, luck) ** 2;
  }
  return variances.map((variance) => (variance * seeds) / Math.max(seeds - 1, 1));
}

/**
 * Rates `count` players who have all met on the same seeds, with the anchor at 0. An interval is from the profile
 * likelihood. It is widened where the rating varies more from seed to seed than independent games would make it.
 */
export function rate(count: number, pairings: Pairing[], anchor: number): RatingEstimate[] {
  const table = tableOf(count, pairings);
  const fitted = fit(table, anchor);
  const seeds = pairings[0].points.length;
  const variances = varianceOverSeeds(fitted, pairings, table);
  const t = studentsT(seeds - 1 + EXTRA_FREEDOM);
  const hasCeiling = reachedFrom(anchor, table, (from, to) => table[from][to] > 0);
  const hasFloor = reachedFrom(anchor, table, (from, to) => table[to][from] > 0);
  return fitted.strengths.map((strength, player) => {
    if (player === anchor) return { mean: 0, low: 0, high: 0 };
    const statistic = Math.max(Z * Z, (t * t * variances[player]) / fitted.covariance[player][player]);
    const [low, high] = ([-1, 1] as const).map((direction) => ELO_A_LOGIT * fitted.bound(player, direction, statistic));
    const openEnd = hasCeiling.has(player) ? (hasFloor.has(player) ? undefined : 'low') : 'high';
    return { mean: ELO_A_LOGIT * strength, low, high, ...(openEnd && { openEnd }) };
  });
}

/**
 * The same for points with the luck taken out. They vary less than the likelihood assumes, so an interval comes from the
 * seeds alone. Where those are too few to narrow it, or the games set no limit, the raw estimate stands.
 */
export function rateAdjusted(raw: RatingEstimate[], pairings: Pairing[], anchor: number): RatingEstimate[] {
  const seeds = pairings[0].points.length;
  if (seeds < LEAST_SEEDS) return raw;
  const table = tableOf(raw.length, pairings);
  const bounded = table.map((row) => row.map((points) => clamp(points, 0, 2 * seeds)));
  const fitted = fit(bounded, anchor);
  const variances = varianceOverSeeds(fitted, pairings, table);
  return fitted.strengths.map((strength, player) => {
    if (player === anchor || raw[player].openEnd) return raw[player];
    const mean = ELO_A_LOGIT * strength;
    const reach = ELO_A_LOGIT * studentsT(seeds - 1) * Math.sqrt(variances[player]);
    return { mean, low: mean - reach, high: mean + reach };
  });
}
