import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { checkExportable } from '../../agents/export/description.ts';
import { Failure, InputError, messageOf } from '../../env/errors.ts';
import { MODEL_FILE } from '../../models/load.node.ts';
import { loadPlugins } from '../../scenarios/plugins.ts';
import type { MatchResult } from '../matches/match.ts';
import { createInlinePool, createPool, createRedisPool, type Pool } from '../pool.ts';
import type { RedisOptions } from '../queue/options.ts';
import { parseSettings, type Settings, type SettingsInput } from '../settings.ts';
import { type Checkpoint, readCheckpoint } from './checkpoint.ts';
import { claimRunFolder, RUN_FILES, readRunSettings, removeLeftovers } from './folder.ts';
import { idsOf, learn, type Run, type Watch } from './learn.ts';
import { type FolderLock, lockRunFolder } from './lock.ts';
import { MetricsLog, readMetrics } from './metrics-log.ts';
import { firstCheckpoint } from './prepare.ts';
import { runReport } from './report.ts';
import { finalScores, scoreMetrics } from './scores.ts';

export interface ResumeOptions extends Watch, RedisOptions {
  /** Threads; by default one a core. The model does not depend on it. */
  workers?: number;
  /** Refuse, before training, a network that `exportJs` would refuse after it. */
  forExport?: boolean;
}

export interface TrainOptions extends ResumeOptions {
  /** A new or empty folder; by default the next free one under `runs/`. */
  out?: string;
}

export interface RunResult {
  out: string;
  model: string;
  /** False if it was stopped early, and can be resumed. */
  finished: boolean;
  steps: number;
  /** From the start of the workers to the end of the last update, over all sittings. The final matches come after. */
  seconds: number;
  stepsPerSecond: number;
  /** By scripted opponent. */
  scores: Record<string, MatchResult>;
  settings: Settings;
  /** The absolute paths of its plug-ins. */
  plugins: string[];
}

async function openPool({ settings, battles }: Checkpoint, options: ResumeOptions): Promise<Pool> {
  const { workers = availableParallelism(), redis, redisWait, onNotice = console.error, signal } = options;
  const { plugins } = battles.set;
  if (redis !== undefined) {
    if (settings.backend !== 'wasm')
      throw new InputError('The tensorflow backend computes in this process, so it cannot be used with --redis.');
    const pool = await createRedisPool({ redis, redisWait, onNotice, signal, plugins, work: battles });
    if (pool.size > settings.shards)
      onNotice(
        `This run has ${settings.shards} shards, so it uses no more threads. A new one can have --set shards=${pool.size}.`,
      );
    return pool;
  }
  // A thread with no shard to work on would only hold memory.
  if (settings.backend === 'wasm') return createPool({ workers: Math.min(workers, settings.shards), plugins });
  await (await import('../../models/tfjs/backend.tfjs.ts')).useBackend(settings.backend);
  return createInlinePool({ plugins });
}

async function finish(run: Run): Promise<RunResult> {
  const { state, out, log } = run;
  const { done, steps, seconds } = state.progress;
  const scores = done === 1 ? await finalScores(run) : {};
  if (Object.keys(scores).length > 0) await log.add({ global_step: steps, seconds, ...scoreMetrics(scores) });
  const stepsPerSecond = seconds > 0 ? steps / seconds : 0;
  const { settings } = state;
  const result = {
    out,
    model: join(out, MODEL_FILE),
    finished: done === 1,
    steps,
    seconds,
    stepsPerSecond,
    scores,
    settings,
    plugins: state.battles.set.plugins,
  };
  const title = [...new Set(state.battles.set.scenarios.map(({ name }) => name))].join('; ');
  await writeFileAtomic(join(out, RUN_FILES.report), runReport(title, result, log.history));
  return result;
}

async function carryOn(
  state: Checkpoint,
  options: ResumeOptions,
  claim: () => Promise<Pick<Run, 'out' | 'lock'>>,
): Promise<RunResult> {
  if (options.forExport) checkExportable(state.learner.model.architecture);
  const pool = await openPool(state, options);
  let out = '';
  try {
    const folder = await claim();
    out = folder.out;
    const run = { state, pool, ...folder, log: await MetricsLog.open(out, state.learner.updates) };
    await learn(run, options);
    return await finish(run);
  } catch (error) {
    if (!(error instanceof Failure) && !(error instanceof Error && 'syscall' in error)) throw error;
    const advice = `The last good checkpoint in ${out} is intact.`;
    throw new Failure(`The run has stopped. ${messageOf(error)}\n${advice}`, { cause: error });
  } finally {
    await pool.close();
  }
}

/** Trains a network, scores it against the scripted players, and leaves a run folder. */
export async function train(given: SettingsInput = {}, options: TrainOptions = {}): Promise<RunResult> {
  const state = await firstCheckpoint(parseSettings(given));
  const ids = idsOf(state.battles.set);
  let lock: FolderLock | undefined;
  const claim = async () => {
    const out = await claimRunFolder(options.out, ids.length === 1 ? ids[0] : 'mixed', state.settings);
    lock = await lockRunFolder(out);
    return { out, lock };
  };
  return carryOn(state, options, claim).finally(() => lock?.release());
}

async function resume(folder: string, lock: FolderLock, options: ResumeOptions): Promise<RunResult> {
  let state = await readCheckpoint(join(folder, RUN_FILES.checkpoint));
  if (!state) {
    const settings = await readRunSettings(folder);
    if ((await readMetrics(folder)).length > 0)
      throw new InputError(`${folder} has no ${RUN_FILES.checkpoint}. To train its model further, use --from.`);
    state = await firstCheckpoint(settings);
  }
  await loadPlugins(state.battles.set.plugins);
  await removeLeftovers(folder);
  return carryOn(state, options, async () => ({ out: folder, lock }));
}

/** Goes on from the last checkpoint in a run's folder, or from the start if the run died before its first. */
export async function resumeTraining(folder: string, options: ResumeOptions = {}): Promise<RunResult> {
  const lock = await lockRunFolder(folder);
  return resume(folder, lock, options).finally(lock.release);
}
