import { MATCH_TASKS } from '../evaluation/tasks.ts';
import { inlinePool, type PoolOptions } from '../workers/pool.ts';
import type { Tasks } from '../workers/task.ts';

/** Every kind of work that a pool runs. */
export const TASKS: Tasks = {
  /** Does nothing: starts a worker ahead of need, or measures a round trip. */
  echo: async () => (input: unknown) => input,
  /** Only uses up a parcel. */
  discard: async () => () => {},
  learner: async () => (await import('./learners/registry.ts')).runLearnerTask,
  ...MATCH_TASKS,
};

/** A pool that runs its tasks on the calling thread. */
export const createInlinePool = ({ plugins }: Pick<PoolOptions, 'plugins'> = {}) => inlinePool(TASKS, plugins);
