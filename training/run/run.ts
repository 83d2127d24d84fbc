import { appendFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { CANDIDATE_LAYOUT } from '../../env/encodings/candidates.ts';
import { MODEL_FILE } from '../../models/load.node.ts';
import { makeModelFile } from '../../models/model-file.ts';
import { loadScenarioSet, type ScenarioSet } from '../../scenarios/set.ts';
import type { MatchResult } from '../matches/match.ts';
import { createInlinePool, createPool, type Pool } from '../pool.ts';
import { createLearner, type Learner, type Metrics, update } from '../ppo/ppo.ts';
import { parseSettings, type Settings, type SettingsInput } from '../settings.ts';
import { claimRunFolder, RUN_FILES } from './folder.ts';
import { reportPage } from './report.ts';
import { curveScore, finalScores } from './scores.ts';

export interface Progress {
  /** From 0 to 1. */
  done: number;
  steps: number;
  seconds: number;
  /** The latest score against `aggressor`, from a few games. */
  score: number | undefined;
}

export interface TrainOptions {
  /** A new or empty folder; by default the next free one under `runs/`. */
  out?: string;
  /** Threads; by default one a core. The model does not depend on it. */
  workers?: number;
  onProgress?: (progress: Progress) => void;
}

export interface RunResult {
  out: string;
  model: string;
  steps: number;
  /** From the start of the workers to the end of the last update. The final matches come after. */
  seconds: number;
  stepsPerSecond: number;
  /** By scripted opponent. */
  scores: Record<string, MatchResult>;
  settings: Settings;
}

export interface Run {
  settings: Settings;
  set: ScenarioSet;
  pool: Pool;
  out: string;
  learner: Learner;
}

/** The model is saved and scored at every twentieth of a run, but no more often than this. */
const LEAST_STEPS_BETWEEN_SCORES = 250_000;

async function learn(run: Run, onProgress: TrainOptions['onProgress']) {
  const { settings, set, pool, out, learner } = run;
  const started = performance.now();
  const elapsed = () => (performance.now() - started) / 1000;
  const trainer = { settings, pool, arena: { set, maxTurns: settings.maxTurns } };
  const history: Metrics[] = [];
  let scored: Progress = { done: 0, steps: 0, seconds: 0, score: undefined };
  let progress = scored;

  while (progress.done < 1) {
    const metrics = await update(learner, trainer, progress.done);
    const { steps } = learner;
    const seconds = elapsed();
    const done = Math.min(1, settings.steps ? steps / settings.steps : seconds / 60 / (settings.minutes as number));
    progress = { done, steps, seconds, score: scored.score };
    const isDue = done - scored.done >= 0.05 && steps - scored.steps >= LEAST_STEPS_BETWEEN_SCORES;
    if (isDue || done === 1) {
      const notes = { steps: String(steps), seed: String(settings.seed), scenarios: idsOf(set).join(', ') };
      await writeFileAtomic(join(out, MODEL_FILE), Buffer.from(makeModelFile(learner.model, notes)));
    }
    if (isDue && done < 1) {
      scored = progress = { ...progress, score: await curveScore(run) };
      if (progress.score !== undefined) metrics['eval/aggressor'] = progress.score;
    }
    const row = { global_step: steps, seconds, 'charts/SPS': Math.round(steps / seconds), ...metrics };
    await record(out, history, row);
    onProgress?.(progress);
  }
  return { steps: progress.steps, seconds: progress.seconds, history };
}

async function record(out: string, history: Metrics[], row: Metrics): Promise<void> {
  history.push(row);
  await appendFile(join(out, RUN_FILES.metrics), `${JSON.stringify(row)}\n`);
}

function idsOf({ scenarios }: ScenarioSet): string[] {
  return [...new Set(scenarios.map(({ id, name }) => id ?? name))];
}

async function openPool(settings: Settings, { plugins }: ScenarioSet, workers = availableParallelism()): Promise<Pool> {
  // A thread with no shard to work on would only hold memory.
  if (settings.backend === 'wasm') return createPool({ workers: Math.min(workers, settings.shards), plugins });
  await (await import('../backend.ts')).useBackend(settings.backend);
  return createInlinePool({ plugins });
}

/** Trains a network by self-play, scores it against the scripted players, and leaves a run folder. */
export async function train(given: SettingsInput = {}, options: TrainOptions = {}): Promise<RunResult> {
  const settings = parseSettings(given);
  const switches = { with: settings.with, without: settings.without, plugins: settings.plugin };
  const set = await loadScenarioSet(settings.scenario, switches);
  const pool = await openPool(settings, set, options.workers);
  try {
    const ids = idsOf(set);
    const out = await claimRunFolder(options.out, ids.length === 1 ? ids[0] : 'mixed', settings);
    const run = { settings, set, pool, out, learner: createLearner(settings, CANDIDATE_LAYOUT) };
    const { steps, seconds, history } = await learn(run, options.onProgress);

    const scores = await finalScores(run);
    const evaluations = Object.entries(scores).map(([opponent, { score }]) => [`eval/${opponent}`, score]);
    if (evaluations.length > 0)
      await record(out, history, { global_step: steps, seconds, ...Object.fromEntries(evaluations) });
    const result = {
      out,
      model: join(out, MODEL_FILE),
      steps,
      seconds,
      stepsPerSecond: steps / seconds,
      scores,
      settings,
    };
    const title = [...new Set(set.scenarios.map(({ name }) => name))].join('; ');
    await writeFileAtomic(join(out, RUN_FILES.report), reportPage(title, result, history));
    return result;
  } finally {
    await pool.close();
  }
}
