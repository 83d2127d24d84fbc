import { Queue } from 'bullmq';
import type { BlobStore } from './blob-store.ts';
import type { Connection } from './connection.ts';
import { threadsOf } from './fleet.ts';
import type { WorkerInfo } from './registry.ts';
import { BEAT_MS, type Envelope, inboxOf, keysOf, newId, type Reply, WORKER_LIFE_MS } from './wire.ts';

/** A task is lost when nobody has it, or with the worker or all the workers that it went to. */
export type Delivery = Reply | { lost: 'task' | 'worker' };

type Place = { worker: string } | { queue: Queue; jobId: string };

interface Attempt {
  place: Place;
  /** For how long there has been no sign of it. */
  unseen: number;
  end: (delivery: Delivery) => void;
}

/** Makes one attempt at a task: sends its envelope to a queue or a worker, and brings back the reply or the news of its loss. */
export class Transport {
  private readonly attempts = new Map<string, Attempt>();
  private readonly queues = new Map<string, Queue>();
  private readonly connection: Connection;
  private readonly blobs: BlobStore;

  constructor(connection: Connection, blobs: BlobStore) {
    this.connection = connection;
    this.blobs = blobs;
  }

  /** As a BullMQ job, for whichever of these workers is free first. */
  toAny(workers: WorkerInfo[], envelope: Envelope): Promise<Delivery> {
    const place = { queue: this.leastBusyQueue(workers), jobId: `job-${newId()}` };
    return this.deliver(envelope, place, [
      this.blobs.store(keysOf(envelope)),
      place.queue.add('task', envelope, { jobId: place.jobId, removeOnComplete: true, removeOnFail: true }),
    ]);
  }

  /** Straight to one worker, in a single write: a gradient takes a few milliseconds, and all others wait for it. */
  toOne(worker: string, envelope: Envelope): Promise<Delivery> {
    return this.deliver(envelope, { worker }, [
      this.blobs.store(keysOf(envelope)),
      this.connection.post(inboxOf(worker), JSON.stringify(envelope)),
    ]);
  }

  /** Only the first reply to a task finds anyone waiting. */
  receive(reply: Reply | undefined): void {
    if (reply) this.attempts.get(reply.task)?.end(reply);
  }

  /** Gives up the attempts that can no longer end by themselves. BullMQ passes on the job of a dead worker, if another is left. */
  async check(workers: WorkerInfo[]): Promise<void> {
    const liveQueues = new Set(workers.map(({ queue }) => queue));
    const checks = [...this.attempts].map(async ([task, attempt]) => {
      const { place } = attempt;
      const holder = 'worker' in place && workers.find(({ id }) => id === place.worker);
      let isSeen = false;
      if (holder) isSeen = holder.busy.includes(task);
      else if ('queue' in place && liveQueues.has(place.queue.name))
        isSeen = (await place.queue.getJobState(place.jobId)) !== 'unknown';
      // A worker that has only just come may be missing from the list once.
      else if (attempt.unseen > 0) return attempt.end({ lost: 'worker' });
      attempt.unseen = isSeen ? 0 : attempt.unseen + BEAT_MS;
      if (attempt.unseen >= WORKER_LIFE_MS) attempt.end({ lost: 'task' });
    });
    // BullMQ logs every job in a stream, which nobody reads.
    await Promise.all([...checks, ...[...this.queues.values()].map((queue) => queue.trimEvents(0))]);
  }

  async close(): Promise<void> {
    await Promise.all([...this.attempts.values()].map(({ place }) => this.recall(place)));
    await Promise.all([...this.queues.values()].map((queue) => queue.trimEvents(0).then(() => queue.close())));
  }

  private async deliver({ task }: Envelope, place: Place, sending: Promise<unknown>[]): Promise<Delivery> {
    try {
      const delivery = await new Promise<Delivery>((end, fail) => {
        this.attempts.set(task, { place, unseen: 0, end });
        Promise.all(sending).catch(fail);
      });
      if ('lost' in delivery) await this.recall(place);
      return delivery;
    } finally {
      this.attempts.delete(task);
    }
  }

  private async recall(place: Place): Promise<void> {
    if ('queue' in place) await place.queue.remove(place.jobId);
  }

  private leastBusyQueue(workers: WorkerInfo[]): Queue {
    const places = [...this.attempts.values()].map(({ place }) => place);
    const loadOf = (name: string) =>
      (1 + places.filter((place) => 'queue' in place && place.queue.name === name).length) /
      threadsOf(workers.filter(({ queue }) => queue === name));
    const [name] = [...new Set(workers.map(({ queue }) => queue))].sort((one, other) => loadOf(one) - loadOf(other));
    const queue = this.queues.get(name) ?? new Queue(name, this.connection.forQueues).on('error', () => {});
    this.queues.set(name, queue);
    return queue;
  }
}
