import type { MatchResult } from '../../evaluation/match.ts';
import type { Model } from '../../models/model.ts';
import type { Pool } from '../../workers/pool.ts';
import type { Learner } from '../learner.ts';
import { loadLearner } from '../learners/registry.ts';
import type { Settings } from '../settings.ts';
import type { Checkpoint } from './checkpoint-content.ts';
import type { FolderLock } from './lock.ts';
import type { MetricsLog } from './metrics-log.ts';

/** A run that is under way. */
export interface Run {
  state: Checkpoint;
  learner: Learner;
  pool: Pool;
  /** The pool's work is done by other processes. */
  isRemote: boolean;
  out: string;
  lock: FolderLock;
  log: MetricsLog;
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
  /** The processor time of the updates, over all threads. Undefined if any ran through Redis. */
  cpuSeconds: number | undefined;
  /** The ids of the battles that it was trained on. */
  battles: string[];
  /** By scripted opponent. */
  scores: Record<string, MatchResult>;
  settings: Settings;
  /** The absolute paths of its plug-ins. */
  plugins: string[];
}

export const learnerOf = ({ settings, battles }: Checkpoint) => loadLearner(battles.code?.learner ?? settings.learner);

/** The model that a run has to show. */
export function modelOf({ learner, state }: Run): Model {
  return learner.result?.(state.learner) ?? state.learner.model;
}
