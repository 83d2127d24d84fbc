// One run of a sweep: trained or resumed, scored, and noted beside its model.
import { existsSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { InputError, messageOf } from '../../env/errors.ts';
import { readText } from '../../env/files.node.ts';
import { removeDrafts, writeWhole } from '../../env/write.node.ts';
import { playSuite, type SuiteOptions, type SuiteResult } from '../../evaluation/suite.ts';
import { loadModel } from '../../models/load.node.ts';
import { Divergence } from '../divergence.ts';
import { RUN_FILES } from '../run/folder.ts';
import { type RunOptions, resumeTraining, train } from '../run/run.ts';
import type { RunResult } from '../run/run-state.ts';
import { type Cell, checkUnchanged } from './plan.ts';

const TRIAL_FILE = 'result.json';
const MAX_TRIAL_BYTES = 2 ** 24;

const trialSchema = z.object({
  /** What went wrong, if the run diverged. It then has nothing else. */
  diverged: z.string().optional(),
  steps: z.number().optional(),
  cpuSeconds: z.number().optional(),
  /** By scripted opponent, or `seen` and `unseen` under the suite. */
  scores: z.record(z.string(), z.object({ score: z.number().min(0).max(1), games: z.int().min(1) })),
  /** Those are the scores of a value model that did not plan. */
  withoutPlanning: z.boolean().optional(),
});

export type Trial = z.output<typeof trialSchema>;

export interface TrialOptions extends Omit<RunOptions, 'forExport'> {
  /** Is told how many games of the suite a run's model has played. */
  onSuiteProgress?: SuiteOptions['onProgress'];
}

/** Undefined until the run is done and scored. */
export function readTrial(folder: string): Trial | undefined {
  const file = join(folder, TRIAL_FILE);
  try {
    return existsSync(file) ? trialSchema.parse(JSON.parse(readText(file, MAX_TRIAL_BYTES))) : undefined;
  } catch (error) {
    const cause = error instanceof z.ZodError ? 'it is not the result of a run' : messageOf(error);
    throw new InputError(`${file} cannot be read: ${cause}. Remove it to have the run scored again.`);
  }
}

async function trainOrResume(out: string, cell: Cell, seed: number, options: RunOptions): Promise<RunResult> {
  const config = join(out, RUN_FILES.settings);
  const size = statSync(config, { throwIfNoEntry: false })?.size;
  if (size) return resumeTraining(out, options);
  // A run that was killed while it claimed its folder.
  if (size === 0) {
    rmSync(config);
    removeDrafts(out);
  }
  await checkUnchanged(cell);
  return train({ ...cell.settings, seed }, { ...options, out });
}

/** Undefined if it was stopped. */
async function suiteOf({ out, model, settings }: RunResult, options: TrialOptions): Promise<SuiteResult | undefined> {
  const { workers, redis, redisWait, onNotice, onSuiteProgress, signal } = options;
  const loaded = await loadModel(model);
  const { network, features } = settings;
  const code = {
    network: loaded.architecture.tfjs && network && resolve(network),
    features: features && resolve(features),
  };
  const player = { kind: 'network', name: out, model: loaded, file: model, code } as const;
  function onProgress(played: number, total: number): void {
    onSuiteProgress?.(played, total);
    signal?.throwIfAborted();
  }
  return playSuite(player, { workers, redis, redisWait, onNotice, onProgress }).catch((error) => {
    if (signal?.aborted) return undefined;
    throw error;
  });
}

/** The scores are whole matches, so that the file says all that they depend on. Undefined if it was stopped. */
async function scored(run: RunResult, bySuite: boolean, options: TrialOptions): Promise<Trial | undefined> {
  const { steps, cpuSeconds, scores } = run;
  if (!bySuite)
    return { steps, cpuSeconds, scores, withoutPlanning: Boolean((await loadModel(run.model)).architecture.value) };
  const suite = await suiteOf(run, options);
  return suite && { steps, cpuSeconds, scores: { seen: suite.seen, unseen: suite.unseen } };
}

/** Leaves a result in the run's folder, unless it is stopped. */
export async function runTrial(out: string, cell: Cell, seed: number, bySuite: boolean, options: TrialOptions) {
  let trial: Trial | undefined;
  try {
    const run = await trainOrResume(out, cell, seed, options);
    if (run.finished) trial = await scored(run, bySuite, options);
  } catch (error) {
    const { cause } = Object(error);
    if (!(cause instanceof Divergence)) throw error;
    trial = { diverged: cause.message, scores: {} };
  }
  if (trial) writeWhole(join(out, TRIAL_FILE), `${JSON.stringify(trial)}\n`);
}
