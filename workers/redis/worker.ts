import { EventEmitter, once } from 'node:events';
import { hostname } from 'node:os';
import { Worker } from 'bullmq';
import { Failure } from '../../env/errors.ts';
import { allowOnlyFiles } from '../../env/own-code.node.ts';
import { encode } from '../bytes.ts';
import { createPool } from '../pool.ts';
import { Connection } from './connection.ts';
import { readOwnFile } from './own-files.ts';
import { announce, queueFor, versions, type WorkerInfo, withdraw } from './registry.ts';
import { TaskRunner } from './task-runner.ts';
import {
  BEAT_MS,
  type Envelope,
  inboxOf,
  NOTICEABLE_MS,
  newId,
  type Reply,
  readEnvelope,
  readInboxMessage,
  WORKER_LIFE_MS,
} from './wire.ts';

export interface WorkerOptions {
  redis: string;
  workers: number;
  /** The only modules of a user's that this process will run. */
  plugins: string[];
  /** Aborting makes it leave, once the jobs that it has are done. */
  signal: AbortSignal;
  notify: (text: string) => void;
}

/**
 * Works for every run on a Redis. Only other threads compute, so this one is always free to renew locks.
 * End the process afterwards, since BullMQ may still be trying to reach a Redis that is in trouble.
 */
export async function serveRuns({ redis, workers, plugins, signal, notify }: WorkerOptions): Promise<void> {
  const files = await Promise.all(plugins.map(readOwnFile));
  allowOnlyFiles(files.map(({ path }) => path));
  const connection = await Connection.open(redis);
  const threads = createPool({ workers });
  const info: WorkerInfo = {
    ...versions(),
    id: newId(),
    name: `${hostname()}/${process.pid}`,
    queue: queueFor(files),
    threads: workers,
    files: files.map(({ name, fingerprint }) => ({ name, fingerprint })),
    busy: [],
  };
  const runner = new TaskRunner(connection, threads, files, info.name);

  const troubles = new EventEmitter();
  let trouble: string | undefined;
  function complain(text: string): void {
    if (text !== trouble && !signal.aborted) notify(text);
    trouble = text;
    troubles.emit('trouble');
  }
  const onError = (error: unknown) => complain(`${connection.name}: ${connection.explain(error)}.`);

  async function serve(envelope: Envelope | undefined): Promise<void> {
    if (!envelope) return notify('A message that is no task of a run was passed over.');
    const reply: Reply = { ...(await runner.answer(envelope)), task: envelope.task, worker: info.id };
    if ('failure' in reply && !signal.aborted) notify(reply.failure);
    await connection.post(envelope.replyTo, encode(reply));
  }
  async function read(bytes: Buffer): Promise<void> {
    const message = readInboxMessage(bytes);
    if (message && 'notice' in message) notify(message.notice);
    else await serve(message);
  }
  async function beat(): Promise<void> {
    await Promise.all([announce(connection, { ...info, busy: runner.busy }), runner.tidy()]);
    if (!trouble || connection.refusal) return;
    notify(`${connection.name} is back.`);
    trouble = undefined;
  }

  const stopPulse = connection.pulse(
    () => beat().catch(onError),
    (ms) => ms >= NOTICEABLE_MS && complain(`${connection.trouble} Waiting for it.`),
  );
  const aborted = signal.aborted ? Promise.resolve() : once(signal, 'abort');
  try {
    await Promise.race([announce(connection, info), aborted]).catch((error) => {
      throw new Failure(`${connection.name} takes no worker: ${connection.explain(error)}.`);
    });
    if (signal.aborted) return;
    void connection.listen(inboxOf(info.id), (bytes) => read(bytes).catch(onError));
    const jobs = new Worker<Envelope>(info.queue, ({ data }) => serve(readEnvelope(data)), {
      ...connection.forQueues,
      concurrency: workers,
      lockDuration: WORKER_LIFE_MS,
      lockRenewTime: 2 * BEAT_MS,
      stalledInterval: BEAT_MS,
      runRetryDelay: BEAT_MS,
    });
    // An outage shows in the beat, and a job whose lock was lost is only done twice.
    jobs.on('error', () => {});
    notify(`The worker ${info.name} is serving ${connection.name}. Ctrl-C stops it.`);

    await aborted;
    notify('Leaving, once the jobs under way are done. Another Ctrl-C ends it at once.');
    // BullMQ's close waits on Redis. While that is in trouble, no job could be handed in.
    await Promise.race([jobs.close(), trouble ?? once(troubles, 'trouble')]);
    stopPulse();
    await connection.briefly(withdraw(connection, info.id));
  } finally {
    stopPulse();
    connection.close();
    await threads.close();
  }
}
