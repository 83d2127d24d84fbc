import { join } from 'node:path';
import { writeWhole } from '../../env/write.node.ts';
import { MODEL_FILE, saveModel } from '../../models/load.node.ts';
import { makeModelFile } from '../../models/model-file.ts';
import { advance, trainerOf } from '../learners/trainer.ts';
import { battleNotes } from './battles.ts';
import { doneOf, writeCheckpoint } from './checkpoint.ts';
import type { Checkpoint, Progress } from './checkpoint-content.ts';
import { RUN_FILES } from './folder.ts';
import { modelOf, type Run } from './run-state.ts';
import { curveScores, isCurveDue } from './scores.ts';

export interface Watch {
  onProgress?: (progress: Progress) => void;
  /** Aborting stops the run after the update under way, with a checkpoint. */
  signal?: AbortSignal;
}

/** So that the names of kept models sort by their steps. */
const STEP_DIGITS = 10;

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

/** Keeps the model of the update that went from `before` steps past a multiple of `keepEvery`, and tells whether it did. */
async function keepModel(run: Run, before: number): Promise<boolean> {
  const { settings, learner } = run.state;
  const { keepEvery = Infinity } = settings;
  if (Math.floor(learner.steps / keepEvery) === Math.floor(before / keepEvery)) return false;
  const name = `step-${String(learner.steps).padStart(STEP_DIGITS, '0')}.safetensors`;
  await saveModel(join(run.out, RUN_FILES.kept, name), modelOf(run), modelNotes(run.state));
  return true;
}

function cpuSecondsSince(mark: NodeJS.CpuUsage): number {
  const { user, system } = process.cpuUsage(mark);
  return (user + system) / 1e6;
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
    const [before, mark] = [state.progress, process.cpuUsage()];
    const metrics = await advance(run.learner, state.learner, trainer, state.progress.done);
    const { steps } = state.learner;
    const seconds = (performance.now() - started) / 1000;
    const done = doneOf(settings, { steps, seconds });
    const cpuSeconds =
      run.isRemote || before.cpuSeconds === undefined ? undefined : before.cpuSeconds + cpuSecondsSince(mark);
    state.progress = { done, steps, seconds, cpuSeconds, score: state.scored.score };
    if (isCurveDue(state)) {
      Object.assign(metrics, await curveScores(run));
      state.scored = state.progress = { ...state.progress, score: metrics['eval/aggressor'] };
    }
    run.lock.check();
    const clock = { global_step: steps, seconds, 'charts/SPS': Math.round(steps / seconds) };
    log.add({ ...clock, ...metrics, ...clock });
    // A checkpoint follows a kept model, so that a resumed run does not leave it on an abandoned branch.
    const isKept = await keepModel(run, before.steps);
    if (done === 1 || isKept || seconds - savedAt >= settings.checkpointSeconds) {
      save(run);
      savedAt = seconds;
    }
    onProgress?.(state.progress);
  }
  if (savedAt < state.progress.seconds) save(run);
}
