import { move, transferableSymbol, valueSymbol } from 'piscina';
import { InputError } from '../env/errors.ts';
import { loadPlugins } from '../scenarios/plugins.ts';
import { parcelsOf } from './parcel.ts';

/** A function of plain data. It carries its seed and weights, assumes no particular worker, and finishes its I/O before it returns. */
export type Task = (input: never) => unknown;
export type TaskResult<Work extends Task> = Awaited<ReturnType<Work>>;

/** By kind, how to load a task. A thread loads only those that it is given. */
export type Tasks = Record<string, () => Promise<Task>>;

/** One call of a task. */
export interface Job {
  kind: string;
  input: unknown;
  /** Files of a user's special rules, to load first. */
  plugins: readonly string[];
}

/** An error loses its class between threads, so the caller's mistakes travel as text. */
export type Reply = { result: unknown } | { refusal: string };

/** A dynamic import goes through the module resolver every time, which costs as much as a small task. */
const loaded = new Map<Tasks[string], Promise<Task>>();

export async function runJob(tasks: Tasks, { kind, input, plugins }: Job): Promise<unknown> {
  await loadPlugins(plugins);
  const load = tasks[kind];
  if (!loaded.has(load)) loaded.set(load, load());
  return (await (loaded.get(load) as Promise<Task>))(input as never);
}

/** What a pool's thread runs. A result's parcels are moved to the caller, not copied. */
export async function answerJob(tasks: Tasks, job: Job): Promise<unknown> {
  try {
    const result = await runJob(tasks, job);
    const transfer = parcelsOf(result).flatMap((parcel) => parcel?.buffers ?? []);
    return move({ [transferableSymbol]: transfer, [valueSymbol]: { result } satisfies Reply });
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message } satisfies Reply;
    throw error;
  }
}
