import type { Scenario } from '../../env/scenario.ts';

export interface Figure {
  /** What was measured. */
  name: string;
  value: number;
  unit: string;
}

export interface BenchOptions {
  /** One battle, or several that games take in turn. */
  scenarios: Scenario[];
  /** What the user called them, for commands that a benchmark runs. */
  scenarioName: string;
  /** About how long to spend on each figure. */
  seconds: number;
}

export type Benchmark = (options: BenchOptions) => Figure[] | Promise<Figure[]>;

const ROUNDS = 5;

export function median(values: number[]): number {
  return values.toSorted((one, other) => one - other)[values.length >> 1];
}

/** Calls `work`, which returns how much it did, over and over: the median rate of five rounds, after one to warm up. */
export function perSecond(seconds: number, work: () => number): number {
  const rates = Array.from({ length: ROUNDS + 1 }, () => {
    const start = performance.now();
    let done = 0;
    do done += work();
    while (performance.now() - start < (1000 * seconds) / ROUNDS);
    return (1000 * done) / (performance.now() - start);
  });
  return median(rates.slice(1));
}

export async function secondsFor(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}
