import { join } from 'node:path';
import { writeWhole } from '../../env/write.node.ts';
import { MODEL_FILE } from '../../models/load.node.ts';
import { makeModelFile } from '../../models/model-file.ts';
import { advance, trainerOf } from '../learners/trainer.ts';
import { battleNotes } from './battles.ts';
import { doneOf, writeCheckpoint } from './checkpoint.ts';
import type { Checkpoint, Progress } from './checkpoint-content.ts';
import { RUN_FILES } from './folder.ts';
import { modelOf, type Run } from './run-state.ts';
import { curveScores } from './scores.ts';

export interface Watch {
  onProgress?: (progress: Progress) => void;
  /** Aborting stops the run after the update under way, with a checkpoint. */
  signal?: AbortSignal;
}

/** The model is scored at every twentieth of a run, but no more often than this. */
const LEAST_STEPS_BETWEEN_SCORES = 250_000;

export function modelNotes({ learner, settings, battles }: Checkpoint): Record<string, string> {
  return { steps: String(learner.steps), seed: String(settings.seed), ...battleNotes(settings, battles.set) };
}

function save(run: Run): void {
  const { state, out, lock } = run;
  lock.check();
  writeCheckpoint(join(out, RUN_FILES.checkpoint), state);
  lock.check();
  writeWhole(join(out, MODEL_FILE), makeModelFile(modelOf(run), modelNotes(state)));
}

/** Updates until the run is done or stopped. Only a state that a whole update has left is ever saved. */
export async function learn(run: Run, { onProgress, signal }: Watch): Promise<void> {
  const { state, pool, log } = run;
  const { settings, battles } = state;
  const trainer = trainerOf(settings, battles, pool, battles.code?.learner);
  const started = performance.now() - 1000 * state.progress.seconds;
  let savedAt = state.progress.seconds;
  save(run);

  while (state.progress.done < 1 && !signal?.aborted) {
    const metrics = await advance(run.learner, state.learner, trainer, state.progress.done);
    const { steps } = state.learner;
    const seconds = (performance.now() - started) / 1000;
    const done = doneOf(settings, { steps, seconds });
    state.progress = { done, steps, seconds, score: state.scored.score };
    if (done < 1 && done - state.scored.done >= 0.05 && steps - state.scored.steps >= LEAST_STEPS_BETWEEN_SCORES) {
      Object.assign(metrics, await curveScores(run));
      state.scored = state.progress = { ...state.progress, score: metrics['eval/aggressor'] };
    }
    run.lock.check();
    const clock = { global_step: steps, seconds, 'charts/SPS': Math.round(steps / seconds) };
    log.add({ ...clock, ...metrics, ...clock });
    if (done === 1 || seconds - savedAt >= settings.checkpointSeconds) {
      save(run);
      savedAt = seconds;
    }
    onProgress?.(state.progress);
  }
  if (savedAt < state.progress.seconds) save(run);
}
