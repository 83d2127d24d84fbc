import { Failure } from '../../env/errors.ts';
import { type Parcel, parcelOf, withParcel } from '../../workers/parcel.ts';
import type { Pool } from '../../workers/pool.ts';
import { Divergence } from '../divergence.ts';
import type { Learner, LearnerState, Metrics, Trainer } from '../learner.ts';
import type { Settings } from '../settings.ts';

/** A learner's task, as a pool runs it. A parcel stays outside the input, where pools look for it. */
export interface LearnerTask {
  /** A built-in learner's name, or else the path of a module. */
  learner?: string;
  module?: string;
  task: string;
  input: unknown;
  parcel?: Parcel;
}

/** `module` is the path of the learner, if it is a user's. */
export function trainerOf<Own, Given>(
  settings: Settings<Own>,
  battles: Given,
  pool: Pool,
  module?: string,
): Trainer<Own, Given> {
  const owner = module === undefined ? { learner: settings.learner } : { module };
  return {
    settings,
    battles,
    get threads() {
      return pool.size;
    },
    run(task, given, options) {
      const parcel = parcelOf(given);
      const work: LearnerTask = {
        ...owner,
        task,
        input: parcel ? withParcel(given, undefined) : given,
        parcel,
      };
      return pool.run<(work: LearnerTask) => never>('learner', work, options);
    },
  };
}

/** One update, counted and checked. */
export async function advance<Own, State extends LearnerState, Given>(
  learner: { update(state: State, trainer: Trainer<Own, Given>, progress: number): ReturnType<Learner['update']> },
  state: State,
  trainer: Trainer<Own, Given>,
  progress: number,
): Promise<Metrics> {
  const { steps } = state;
  const metrics = (await learner.update(state, trainer, progress)) ?? {};
  state.updates++;
  if (!Number.isInteger(state.steps) || state.steps <= steps)
    throw new Failure("The learner's update must add a whole number above 0 to state.steps.");
  const wrong = Object.keys(metrics).find((name) => !Number.isFinite(metrics[name]));
  if (wrong) throw new Divergence(`the metric ${wrong} is ${metrics[wrong]}, not a finite number.`);
  return metrics;
}
