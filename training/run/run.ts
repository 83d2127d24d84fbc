import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { checkExportable } from '../../agents/export/description.ts';
import { Failure, InputError, messageOf } from '../../env/errors.ts';
import { counted } from '../../env/text.ts';
import { removeDrafts, writeWhole } from '../../env/write.node.ts';
import { checkWorkplace } from '../../evaluation/options.ts';
import { MODEL_FILE } from '../../models/load.node.ts';
import { createPool, type Pool } from '../../workers/pool.ts';
import type { RedisOptions } from '../../workers/redis/options.ts';
import { createRedisPool } from '../../workers/redis.ts';
import type { SettingsInput } from '../settings.ts';
import { createInlinePool } from '../tasks.ts';
import { idsOf } from './battles.ts';
import type { Checkpoint } from './checkpoint-content.ts';
import { claimRunFolder, RUN_FILES, recordLength } from './folder.ts';
import { learn, type Watch } from './learn.ts';
import { FolderLock } from './lock.ts';
import { isFinalScores, MetricsLog } from './metrics-log.ts';
import { firstCheckpoint } from './prepare.ts';
import { runReport } from './report.ts';
import { type Length, resumedCheckpoint } from './resume.ts';
import { learnerOf, type Run, type RunResult } from './run-state.ts';
import { finalScores, scoreMetrics } from './scores.ts';

export interface RunOptions extends Watch, RedisOptions {
  /** Threads; by default one a core. The model does not depend on it. */
  workers?: number;
  /** Refuse, before training, a network that `exportJs` would refuse after it. */
  forExport?: boolean;
}

/** `steps` or `minutes` gives the run a new length, from its first step. */
export interface ResumeOptions extends RunOptions, Length {}

export interface TrainOptions extends RunOptions {
  /** A new or empty folder; by default the next free one under `runs/`. */
  out?: string;
}

async function openPool({ settings, battles }: Checkpoint, options: RunOptions): Promise<Pool> {
  checkWorkplace(options);
  const { workers = availableParallelism(), redis, redisWait, onNotice = console.error, signal } = options;
  const { plugins } = battles.set;
  const { shards } = settings;
  function noteIdle(threads: number): void {
    if (threads > shards)
      onNotice(
        `This run has ${counted(shards, 'shard')}, so it uses only ${shards} of the ${threads} threads. A new run can have more, with --set shards=N.`,
      );
  }
  if (redis !== undefined) {
    if (settings.backend !== 'wasm')
      throw new InputError('The tensorflow backend computes in this process, so it cannot be used with --redis.');
    const pool = await createRedisPool({ redis, redisWait, onNotice, signal, plugins, work: battles });
    noteIdle(pool.size);
    return pool;
  }
  if (settings.backend === 'wasm') {
    noteIdle(workers);
    // A thread with no shard to work on would only hold memory.
    return createPool({ workers: Math.min(workers, shards), plugins });
  }
  if (options.workers !== undefined)
    throw new InputError('The tensorflow backend computes on the main thread, so --workers has no effect.');
  await (await import('../../models/tfjs/backend.tfjs.ts')).useBackend(settings.backend);
  return createInlinePool({ plugins });
}

async function finish(run: Run): Promise<RunResult> {
  const { state, out, log } = run;
  const { done, steps, seconds, cpuSeconds } = state.progress;
  const scores = done === 1 ? await finalScores(run) : {};
  run.lock.check();
  if (Object.keys(scores).length > 0 && !isFinalScores(log.history.at(-1)))
    log.add({ global_step: steps, seconds, ...scoreMetrics(scores) });
  const stepsPerSecond = seconds > 0 ? steps / seconds : 0;
  const { settings } = state;
  const result = {
    out,
    model: join(out, MODEL_FILE),
    finished: done === 1,
    steps,
    seconds,
    stepsPerSecond,
    cpuSeconds,
    battles: idsOf(state.battles.set),
    scores,
    settings,
    plugins: state.battles.set.plugins,
  };
  const title = [...new Set(state.battles.set.scenarios.map(({ name }) => name))].join('; ');
  writeWhole(join(out, RUN_FILES.report), runReport(title, result, log.history));
  return result;
}

async function carryOn(
  state: Checkpoint,
  options: RunOptions,
  claim: () => Promise<Pick<Run, 'out' | 'lock'>>,
): Promise<RunResult> {
  if (options.forExport) checkExportable(state.learner.model.architecture);
  const learner = await learnerOf(state);
  const pool = await openPool(state, options);
  let out = '';
  try {
    const folder = await claim();
    out = folder.out;
    const isRemote = options.redis !== undefined;
    const run = { state, learner, pool, isRemote, ...folder, log: new MetricsLog(out, state.learner.steps) };
    await learn(run, options);
    return await finish(run);
  } catch (error) {
    if (!(error instanceof Failure) && !(error instanceof Error && 'syscall' in error)) throw error;
    const isSaved = existsSync(join(out, RUN_FILES.checkpoint));
    const advice = isSaved ? `\nThe last good checkpoint in ${out} is intact.` : '';
    throw new Failure(`The run has stopped. ${messageOf(error)}${advice}`, { cause: error });
  } finally {
    await pool.close();
  }
}

/** Trains a network, scores it against the scripted players, and leaves a run folder. */
export async function train(given: SettingsInput = {}, options: TrainOptions = {}): Promise<RunResult> {
  const state = await firstCheckpoint(given);
  const ids = idsOf(state.battles.set);
  let lock: FolderLock | undefined;
  const claim = async () => {
    const out = await claimRunFolder(options.out, ids.length === 1 ? ids[0] : 'mixed', state.settings);
    lock = await FolderLock.take(out);
    return { out, lock };
  };
  return carryOn(state, options, claim).finally(() => lock?.release());
}

/** Goes on from the last checkpoint in a run's folder, or from the start if the run died before its first. */
export async function resumeTraining(folder: string, options: ResumeOptions = {}): Promise<RunResult> {
  const { steps, minutes } = options;
  const lock = await FolderLock.take(folder);
  try {
    const state = await resumedCheckpoint(folder, { steps, minutes });
    return await carryOn(state, options, async () => {
      for (const each of [folder, join(folder, RUN_FILES.kept)].filter(existsSync)) removeDrafts(each);
      if (steps !== undefined || minutes !== undefined) recordLength(folder, state.settings);
      return { out: folder, lock };
    });
  } finally {
    await lock.release();
  }
}
