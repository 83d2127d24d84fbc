// A grid of settings times seeds, one run after another. All that is done lies in the folder, so it can stop at any time.
import { join } from 'node:path';
import { removeDrafts, writeWhole } from '../../env/write.node.ts';
import { checkWorkplace } from '../../evaluation/options.ts';
import { compareRuns } from '../run/compare.ts';
import { claimFolder } from '../run/folder.ts';
import { FolderLock } from '../run/lock.ts';
import type { SettingsInput } from '../settings.ts';
import {
  checkSeeds,
  labelOf,
  PLAN_FILE,
  planOf,
  readPlan,
  runFolderOf,
  type SweepDesign,
  type SweepPlan,
} from './plan.ts';
import { sweepPlot } from './plot.ts';
import { type SweepResult, seedsOf, summaryOf } from './summary.ts';
import { sweepCsv } from './text.ts';
import { readTrial, runTrial, type TrialOptions } from './trial.ts';

interface SweepWatch extends TrialOptions {
  /** Is told of each run as it begins. `number` counts from 1. */
  onRun?: (run: { number: number; total: number; label: string; seed: number }) => void;
}

export interface SweepOptions extends SweepWatch, SweepDesign {
  /** A new or empty folder; by default the next free one under `runs/`. */
  out?: string;
}

const planText = (plan: SweepPlan) => `${JSON.stringify(plan, undefined, 2)}\n`;

async function writeResults(result: SweepResult): Promise<void> {
  const { out, cells } = result;
  writeWhole(join(out, 'results.json'), `${JSON.stringify(result)}\n`);
  writeWhole(join(out, 'results.csv'), sweepCsv(result));
  writeWhole(join(out, 'results.svg'), sweepPlot(result));
  const folders = cells.flatMap(({ runs }) => runs.flatMap(({ folder, diverged }) => (diverged ? [] : folder)));
  if (folders.length > 0) writeWhole(join(out, 'curves.html'), (await compareRuns(folders)).page);
}

async function carryOn(out: string, plan: SweepPlan, options: SweepWatch): Promise<SweepResult> {
  const { workers, redis, redisWait, onProgress, onSuiteProgress, onRun, signal, onNotice = console.error } = options;
  const forTrials = { workers, redis, redisWait, onNotice, onProgress, onSuiteProgress, signal };
  const lock = await FolderLock.take(out);
  try {
    removeDrafts(out);
    writeWhole(join(out, PLAN_FILE), planText(plan));
    // Seed by seed, so that a sweep which is stopped has about as many runs of every cell.
    const runs = seedsOf(plan).flatMap((seed) => plan.cells.map((cell) => ({ cell, seed })));
    for (const [place, { cell, seed }] of runs.entries()) {
      const folder = join(out, runFolderOf(plan, cell, seed));
      if (signal?.aborted || readTrial(folder)) continue;
      lock.check();
      onRun?.({ number: place + 1, total: runs.length, label: labelOf(cell), seed });
      await runTrial(folder, cell, seed, plan.suite, forTrials);
    }
    lock.check();
    const result = summaryOf(out, plan);
    await writeResults(result);
    return result;
  } finally {
    await lock.release();
  }
}

/** Trains and scores every combination of a grid's values over several seeds, and leaves a table and a figure. */
export async function sweep(given: SettingsInput = {}, options: SweepOptions = {}): Promise<SweepResult> {
  checkWorkplace(options);
  const plan = await planOf(given, options);
  const out = await claimFolder(options.out, 'sweep', { kind: 'sweep', file: PLAN_FILE, text: planText(plan) });
  return carryOn(out, readPlan(out), options);
}

/** Goes on with a sweep from where it stopped. `seeds` raises their number. */
export async function resumeSweep(folder: string, options: SweepWatch & { seeds?: number } = {}): Promise<SweepResult> {
  checkWorkplace(options);
  const plan = readPlan(folder);
  return carryOn(folder, { ...plan, seeds: checkSeeds(options.seeds ?? plan.seeds, plan.seeds) }, options);
}
