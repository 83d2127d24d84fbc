import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { Piscina, queueOptionsSymbol } from 'piscina';
import { InputError } from '../env/errors.ts';
import { packageFile } from '../env/package.node.ts';
import { mostThreads, threadFlags } from '../env/threads.node.ts';
import { Claims, LostParcel } from './parcel.ts';
import { type Reply, runJob, type Shelf, type Task, type TaskResult, type Tasks, type ThreadJob } from './task.ts';

export interface RunOptions {
  /** The caller gives up the input's parcel, so it need not be kept. */
  lastUse?: boolean;
}

export interface ThreadOptions extends RunOptions {
  /** In place of the pool's own. */
  plugins?: readonly string[];
  /** Aborting ends the thread that runs the task, even in an endless loop, and starts another. */
  signal?: AbortSignal;
}

/** Runs named tasks somewhere. Results never depend on where, so threads and job queues are interchangeable. */
export interface Pool<Options = RunOptions> {
  /** How many tasks run at once. It changes as machines come and go. */
  readonly size: number;
  run<Work extends Task>(kind: string, input: Parameters<Work>[0], options?: Options): Promise<TaskResult<Work>>;
  close(): Promise<void>;
}

export interface PoolOptions {
  /** Threads; by default one a core. */
  workers?: number;
  /** Files that a worker imports before its first task. */
  plugins?: readonly string[];
}

/** A pool of worker threads, by default one a core, that several matches can share. */
export function createPool({ workers = availableParallelism(), plugins = [] }: PoolOptions = {}): Pool<ThreadOptions> {
  if (!Number.isInteger(workers) || workers < 1 || workers > mostThreads())
    throw new InputError(`The number of workers must be from 1 to ${mostThreads()}, not ${workers}.`);
  const files = plugins.map((file) => resolve(file));
  const threads = new Piscina({
    filename: packageFile('dist/worker.js'),
    execArgv: threadFlags(),
    stricterFIFO: true,
    minThreads: workers,
    maxThreads: workers,
    concurrentTasksPerWorker: 1,
    atomics: 'sync',
    recordTiming: false,
    loadBalancer(task, running) {
      // A task waits for the thread that keeps its parcel. If that has ended, any other says so.
      const { thread } = Object(Reflect.get(task, queueOptionsSymbol));
      const keepers = running.filter(({ id }) => id === thread);
      return (keepers.length > 0 ? keepers : running).find(({ currentUsage }) => currentUsage === 0) ?? null;
    },
  });
  threads.on('error', (error: Error) => {
    // A task can answer just after it was aborted or its pool was closed, which piscina reports as a fault.
    if (!error.message.startsWith('Unexpected message from Worker')) throw error;
  });
  const claims = new Claims<Shelf>();
  return {
    size: workers,
    async run(kind, given, { lastUse, plugins = files, signal } = {}) {
      const { input, place } = claims.redeem(given, lastUse);
      const job: ThreadJob = { kind, input, plugins, claim: place && { ...place, lastUse } };
      const reply: Reply = await threads.run({ ...job, [queueOptionsSymbol]: place }, { signal });
      if ('refusal' in reply) throw new InputError(reply.refusal);
      if ('isLost' in reply)
        throw new LostParcel('A worker thread ended, and took the work of an earlier task with it.');
      return claims.issue(reply.result, reply.shelves) as never;
    },
    close: () => threads.destroy(),
  };
}

/** Runs tasks on the calling thread, for native addons that fail in a worker and for debuggers. */
export function inlinePool(tasks: Tasks, plugins: readonly string[] = []): Pool {
  return {
    size: 1,
    run: (kind, input, { lastUse } = {}) => runJob(tasks, { kind, input, plugins }, lastUse) as never,
    close: async () => {},
  };
}
