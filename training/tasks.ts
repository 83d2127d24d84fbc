import { loadPlugins } from '../scenarios/plugins.ts';

/**
 * Every kind of work that a pool runs. A task is a function of plain data: it carries its seed and weights, assumes no
 * particular worker and finishes its I/O before it returns. Each is imported on first use, so only learning loads tfjs.
 */
const TASKS = {
  /** Does nothing: starts a worker ahead of need, or measures a round trip. */
  echo: async () => (input: unknown) => input,
  rollout: async () => (await import('./ppo/rollout.ts')).rollout,
  gradient: async () => (await import('./ppo/gradient.ts')).shardGradient,
  games: async () => (await import('./matches/referee/watchdog.ts')).playGames,
};

export type TaskKind = keyof typeof TASKS;
type TaskFunction<Kind extends TaskKind> = Awaited<ReturnType<(typeof TASKS)[Kind]>>;
export type TaskInput<Kind extends TaskKind> = Parameters<TaskFunction<Kind>>[0];
export type TaskResult<Kind extends TaskKind> = Awaited<ReturnType<TaskFunction<Kind>>>;

export interface Task<Kind extends TaskKind = TaskKind> {
  kind: Kind;
  input: TaskInput<Kind>;
  /** Files of a user's special rules, to load first. */
  plugins: readonly string[];
}

const loaded = new Map<string, Promise<unknown>>();

/** A dynamic import goes through the module resolver every time, which costs as much as a small task. */
function loadOnce<Value>(key: string, load: () => Promise<Value>): Promise<Value> {
  if (!loaded.has(key)) loaded.set(key, load());
  return loaded.get(key) as Promise<Value>;
}

export async function runTask<Kind extends TaskKind>({ kind, input, plugins }: Task<Kind>): Promise<TaskResult<Kind>> {
  await loadPlugins(plugins);
  const run = (await loadOnce<unknown>(`task ${kind}`, TASKS[kind])) as (input: TaskInput<Kind>) => TaskResult<Kind>;
  return run(input);
}
