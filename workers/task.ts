import { threadId } from 'node:worker_threads';
import { InputError } from '../env/errors.ts';
import { loadPlugins } from '../scenarios/plugins.ts';
import { type Parcel, parcelOf, recycle, takeParcels, withParcel } from './parcel.ts';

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

/** Where a parcel is kept. No two threads of a process ever have the same number. */
export interface Shelf {
  thread: number;
  id: number;
}

export interface ThreadJob extends Job {
  claim?: Shelf & { lastUse?: boolean };
}

/** An error loses its class between threads, so the caller's mistakes travel as text. */
export type Reply = { result: unknown; shelves: (Shelf | undefined)[] } | { refusal: string } | { isLost: true };

/** A dynamic import goes through the module resolver every time, which costs as much as a small task. */
const loaded = new Map<Tasks[string], Promise<Task>>();

export async function runJob(tasks: Tasks, { kind, input, plugins }: Job, lastUse = false): Promise<unknown> {
  await loadPlugins(plugins);
  const load = tasks[kind];
  if (!loaded.has(load)) loaded.set(load, load());
  const result = await (await (loaded.get(load) as Promise<Task>))(input as never);
  const parcel = parcelOf(input);
  if (parcel && lastUse) recycle(parcel);
  return result;
}

/**
 * This thread's parcels. Moving them would keep the main thread busy, and would detach their buffers, after which V8
 * checks for that at every use of any typed array on the thread.
 */
const kept = new Map<number, Parcel>();
let made = 0;

function keep(parcel: Parcel): Shelf {
  kept.set(made, parcel);
  return { thread: threadId, id: made++ };
}

/** What a pool's thread runs. */
export async function answerJob(tasks: Tasks, { claim, ...job }: ThreadJob): Promise<Reply> {
  if (claim) {
    if (claim.thread !== threadId || !kept.has(claim.id)) return { isLost: true };
    job.input = withParcel(job.input, kept.get(claim.id));
    if (claim.lastUse) kept.delete(claim.id);
  }
  try {
    const { result, parcels } = takeParcels(await runJob(tasks, job, claim?.lastUse));
    return { result, shelves: parcels.map((parcel) => parcel && keep(parcel)) };
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message };
    throw error;
  }
}
