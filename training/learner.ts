// What a method of learning gives the run loop. Checkpoints, resuming, metrics, scores, workers and exports are the loop's.

import type * as z from 'zod';
import type { Architecture, Model, OwnCode } from '../models/model.ts';
import type { ScenarioSet } from '../scenarios/set.ts';
import type { RunOptions } from '../workers/pool.ts';
import type { Task, TaskResult } from '../workers/task.ts';
import type { Settings, SettingsInput } from './settings.ts';

/** Named as in CleanRL. */
export type Metrics = Record<string, number>;

/** What a run plays, as plain data. */
export interface Battles {
  /** The games take these in turn. */
  set: ScenarioSet;
  maxTurns: number;
  encoding?: string;
  /** Absolute paths of the user's modules. */
  code?: OwnCode & { lead?: string; learner?: string };
}

/** What every learner remembers. Derive random streams from the seed and these counters, and a resumed run is exact. */
export interface LearnerState {
  /** The loop counts these. */
  updates: number;
  /** The learner adds the decisions that it learns from. */
  steps: number;
  model: Model;
}

export interface Trainer<Own = object, Given = Battles> {
  settings: Settings<Own>;
  battles: Given;
  /** How many tasks can run at once. It may decide how work is packed into tasks, and never what the work is. */
  threads: number;
  /** Runs one of the learner's `tasks` on some worker. Its input and its result are plain data. */
  run<Work extends Task>(task: string, input: Parameters<Work>[0], options?: RunOptions): Promise<TaskResult<Work>>;
}

/** `Own` are its settings, `State` all that it remembers, and `Given` the battles with whatever else it loads. */
export interface Learner<Own = object, State extends LearnerState = LearnerState, Given extends Battles = Battles> {
  /** Its own settings: for each, the default or a zod schema. */
  settings?: Record<string, z.ZodType | number | boolean | string>;
  /** Other defaults for any setting, which may depend on those given. */
  defaults?(given: SettingsInput): SettingsInput;
  /** A model with random weights, if the settings are not to describe one. */
  firstModel?(seed: number): Model;
  /** The setting `shards`, where the user gives none and the default depends on the network. */
  shards?(settings: Settings<Own>, architecture: Architecture): number;
  /** Throws if it cannot train this network with these settings. */
  check?(settings: Settings<Own>, architecture: Architecture): void;
  /** The battles, if they do not come from the setting `scenario`. */
  battlesOf?(settings: Settings<Own>): Promise<ScenarioSet | undefined>;
  /** Loads what the settings name, such as opponents, before anything is written. The checkpoint keeps it. */
  prepare?(settings: Settings<Own>, battles: Battles): Promise<Given>;
  /** What it remembers beside the model and the counters, as plain data. */
  start?(model: Model, settings: Settings<Own>): Omit<State, keyof LearnerState>;
  /** One round of learning, which changes `state`. `progress` goes from 0 to 1 over the run. */
  update(state: State, trainer: Trainer<Own, Given>, progress: number): Promise<Metrics | undefined>;
  /** The model that is saved and scored; by default the state's. */
  result?(state: State): Model;
  /** Functions of plain data, which `trainer.run` gives to the workers. */
  tasks?: Record<string, Task>;
  /** What a checkpoint's `battles` and `learner` must hold for it, given its settings and its model. */
  stored?(settings: Settings<Own>, model: Model): z.ZodType;
}

/** What a task needs to run the network. */
export interface NetworkTask {
  backend?: Settings['backend'];
  model: Model;
  code?: OwnCode;
}

/** Linear schedules. */
export const between = (start: number, end: number, progress: number) => start + (end - start) * progress;

/** The steps that the next update may take, of the `most` that it would. */
export function stepsLeft({ steps = Infinity }: Pick<Settings, 'steps'>, state: LearnerState, most: number): number {
  return Math.min(most, steps - state.steps);
}
