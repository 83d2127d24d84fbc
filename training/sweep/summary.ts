// What a sweep's finished runs show, cell by cell.

import { join } from 'node:path';
import { SCRIPTED } from '../../agents/scripted/index.ts';
import { meanOf } from '../../env/sums.ts';
import { type Estimate, estimate, estimateMean, Sample } from '../../evaluation/statistics/interval.ts';
import { SUITE, SUITE_PARTS } from '../../evaluation/suite.ts';
import { type Cell, labelOf, runFolderOf, type SweepPlan } from './plan.ts';
import type { TrackName } from './tracks.ts';
import { readTrial, type Trial } from './trial.ts';

export interface SweepCell {
  label: string;
  values: Cell['values'];
  /** The runs that have ended, whether scored or diverged. */
  runs: (Trial & { folder: string; seed: number })[];
  /** How many of them were scored. The rest is over those. */
  seeds: number;
  steps: number | undefined;
  cpuSeconds: number | undefined;
  /** By measure: the mean over seeds, with its 95% interval. */
  scores: Record<string, Estimate | undefined>;
}

export interface SweepResult {
  out: string;
  /** False if it was stopped early, and can be resumed. */
  finished: boolean;
  seeds: number[];
  /** The version of the suite, if that gave the scores. */
  suite?: string;
  track?: TrackName;
  /** The names of the scores: scripted opponents, or `seen` and `unseen`. */
  measures: string[];
  cells: SweepCell[];
}

export const seedsOf = ({ firstSeed, seeds }: SweepPlan) => Array.from({ length: seeds }, (_, at) => firstSeed + at);

function meanIfAll(values: (number | undefined)[]): number | undefined {
  return values.length > 0 && !values.includes(undefined) ? meanOf(values as number[]) : undefined;
}

/** Student's interval over the seeds. A few seeds can agree by chance, so it is no narrower than their games alone allow. */
export function overSeeds(matches: Trial['scores'][string][]): Estimate {
  const scores = matches.map(({ score }) => score);
  const bySeeds = estimateMean(scores, [0, 1]);
  const games = matches.reduce((sum, match) => sum + match.games, 0);
  const wins = Math.round(bySeeds.mean * games);
  const byGames = estimate(Sample.of(Array.from({ length: games }, (_, game) => +(game < wins))));
  const areAlike = scores.length > 1 && new Set(scores).size === 1;
  const { low, high } = areAlike ? byGames : bySeeds;
  return { mean: bySeeds.mean, low: Math.min(low, byGames.low), high: Math.max(high, byGames.high) };
}

export function summaryOf(out: string, plan: SweepPlan): SweepResult {
  const measures = plan.suite ? [...SUITE_PARTS] : Object.keys(SCRIPTED);
  const cells = plan.cells.map((cell): SweepCell => {
    const runs = seedsOf(plan).flatMap((seed) => {
      const folder = join(out, runFolderOf(plan, cell, seed));
      const trial = readTrial(folder);
      return trial ? [{ folder, seed, ...trial }] : [];
    });
    const scored = runs.filter(({ diverged }) => diverged === undefined);
    const estimateOf = (measure: string) => overSeeds(scored.map(({ scores }) => scores[measure]));
    return {
      label: labelOf(cell),
      values: cell.values,
      runs,
      seeds: scored.length,
      steps: meanIfAll(scored.map(({ steps }) => steps)),
      cpuSeconds: meanIfAll(scored.map(({ cpuSeconds }) => cpuSeconds)),
      scores: Object.fromEntries(scored.length > 0 ? measures.map((measure) => [measure, estimateOf(measure)]) : []),
    };
  });
  const finished = cells.every(({ runs }) => runs.length === plan.seeds);
  const suite = plan.suite ? SUITE.version : undefined;
  return { out, finished, seeds: seedsOf(plan), suite, track: plan.track, measures, cells };
}
