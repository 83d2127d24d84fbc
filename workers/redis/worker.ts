import { EventEmitter, once } from 'node:events';
import { hostname } from 'node:os';
import { Worker } from 'bullmq';
import { Failure } from '../../env/errors.ts';
import { allowOnlyFiles } from '../../env/own-code.node.ts';
import { encode } from '../bytes.ts';
import { createPool } from '../pool.ts';
import { Connection } from './connection.ts';
import { readOwnFile } from './own-files.ts';
import { announce, type Card, queueFor, versions, withdraw } from './roster.ts';
import {
  BEAT_MS,
  inboxOf,
  NOTICEABLE_MS,
  newId,
  type Reply,
  readLetter,
  readTicket,
  type Ticket,
  WORKER_LIFE_MS,
} from './wire.ts';
import { Workshop } from './workshop.ts';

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
  const card: Card = {
    ...versions(),
    id: newId(),
    name: `${hostname()}/${process.pid}`,
    queue: queueFor(files),
    threads: workers,
    files: files.map(({ name, fingerprint }) => ({ name, fingerprint })),
    busy: [],
  };
  const workshop = new Workshop(connection, threads, files, card.name);

  const troubles = new EventEmitter();
  let trouble: string | undefined;
  function complain(text: string): void {
    if (text !== trouble && !signal.aborted) notify(text);
    trouble = text;
    troubles.emit('trouble');
  }
  const onError = (error: unknown) => complain(`${connection.name}: ${connection.explain(error)}.`);

  async function serve(ticket: Ticket | undefined): Promise<void> {
    if (!ticket) return notify('A message that is no task of a run was passed over.');
    const reply: Reply = { ...(await workshop.answer(ticket)), task: ticket.task, worker: card.id };
    if ('failure' in reply && !signal.aborted) notify(reply.failure);
    await connection.post(ticket.replyTo, encode(reply));
  }
  async function read(message: Buffer): Promise<void> {
    const letter = readLetter(message);
    if (letter && 'notice' in letter) notify(letter.notice);
    else await serve(letter);
  }
  async function beat(): Promise<void> {
    await Promise.all([announce(connection, { ...card, busy: workshop.busy }), workshop.tidy()]);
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
    await Promise.race([announce(connection, card), aborted]).catch((error) => {
      throw new Failure(`${connection.name} takes no worker: ${connection.explain(error)}.`);
    });
    if (signal.aborted) return;
    void connection.listen(inboxOf(card.id), (message) => read(message).catch(onError));
    const jobs = new Worker<Ticket>(card.queue, ({ data }) => serve(readTicket(data)), {
      ...connection.forQueues,
      concurrency: workers,
      lockDuration: WORKER_LIFE_MS,
      lockRenewTime: 2 * BEAT_MS,
      stalledInterval: BEAT_MS,
      runRetryDelay: BEAT_MS,
    });
    // An outage shows in the beat, and a job whose lock was lost is only done twice.
    jobs.on('error', () => {});
    notify(`The worker ${card.name} is serving ${connection.name}. Ctrl-C stops it.`);

    await aborted;
    notify('Leaving, once the jobs under way are done. Another Ctrl-C ends it at once.');
    // BullMQ's close waits on Redis. While that is in trouble, no job could be handed in.
    await Promise.race([jobs.close(), trouble ?? once(troubles, 'trouble')]);
    stopPulse();
    await connection.briefly(withdraw(connection, card.id));
  } finally {
    stopPulse();
    connection.close();
    await threads.close();
  }
}
