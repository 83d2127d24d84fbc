import { Queue } from 'bullmq';
import type { Connection } from './connection.ts';
import { threadsOf } from './fleet.ts';
import type { Card } from './roster.ts';
import type { Shelf } from './shelf.ts';
import { BEAT_MS, inboxOf, keysOf, newId, type Reply, type Ticket, WORKER_LIFE_MS } from './wire.ts';

/** A task is lost when nobody has it, or with the worker or all the workers that it went to. */
export type Delivery = Reply | { lost: 'task' | 'worker' };

type Place = { worker: string } | { queue: Queue; jobId: string };

interface Errand {
  place: Place;
  /** For how long there has been no sign of it. */
  unseen: number;
  end: (delivery: Delivery) => void;
}

/** Makes one attempt at a task: takes its ticket to a queue or a worker, and brings back the reply or the news of its loss. */
export class Courier {
  private readonly errands = new Map<string, Errand>();
  private readonly queues = new Map<string, Queue>();
  private readonly connection: Connection;
  private readonly shelf: Shelf;

  constructor(connection: Connection, shelf: Shelf) {
    this.connection = connection;
    this.shelf = shelf;
  }

  /** As a BullMQ job, for whichever of these workers is free first. */
  toAny(workers: Card[], ticket: Ticket): Promise<Delivery> {
    const place = { queue: this.leastBusyQueue(workers), jobId: `job-${newId()}` };
    return this.deliver(ticket, place, [
      this.shelf.store(keysOf(ticket)),
      place.queue.add('task', ticket, { jobId: place.jobId, removeOnComplete: true, removeOnFail: true }),
    ]);
  }

  /** Straight to one worker, in a single write: a gradient takes a few milliseconds, and all others wait for it. */
  toOne(worker: string, ticket: Ticket): Promise<Delivery> {
    return this.deliver(ticket, { worker }, [
      this.shelf.store(keysOf(ticket)),
      this.connection.post(inboxOf(worker), JSON.stringify(ticket)),
    ]);
  }

  /** Only the first reply to a task finds anyone waiting. */
  receive(reply: Reply | undefined): void {
    if (reply) this.errands.get(reply.task)?.end(reply);
  }

  /** Gives up the errands that can no longer end by themselves. BullMQ passes on the job of a dead worker, if another is left. */
  async check(workers: Card[]): Promise<void> {
    const liveQueues = new Set(workers.map(({ queue }) => queue));
    const checks = [...this.errands].map(async ([task, errand]) => {
      const { place } = errand;
      const holder = 'worker' in place && workers.find(({ id }) => id === place.worker);
      let isSeen = false;
      if (holder) isSeen = holder.busy.includes(task);
      else if ('queue' in place && liveQueues.has(place.queue.name))
        isSeen = (await place.queue.getJobState(place.jobId)) !== 'unknown';
      // A worker that has only just come may be missing from the list once.
      else if (errand.unseen > 0) return errand.end({ lost: 'worker' });
      errand.unseen = isSeen ? 0 : errand.unseen + BEAT_MS;
      if (errand.unseen >= WORKER_LIFE_MS) errand.end({ lost: 'task' });
    });
    // BullMQ logs every job in a stream, which nobody reads.
    await Promise.all([...checks, ...[...this.queues.values()].map((queue) => queue.trimEvents(0))]);
  }

  async close(): Promise<void> {
    await Promise.all([...this.errands.values()].map(({ place }) => this.recall(place)));
    await Promise.all([...this.queues.values()].map((queue) => queue.trimEvents(0).then(() => queue.close())));
  }

  private async deliver({ task }: Ticket, place: Place, sending: Promise<unknown>[]): Promise<Delivery> {
    try {
      const delivery = await new Promise<Delivery>((end, fail) => {
        this.errands.set(task, { place, unseen: 0, end });
        Promise.all(sending).catch(fail);
      });
      if ('lost' in delivery) await this.recall(place);
      return delivery;
    } finally {
      this.errands.delete(task);
    }
  }

  private async recall(place: Place): Promise<void> {
    if ('queue' in place) await place.queue.remove(place.jobId);
  }

  private leastBusyQueue(workers: Card[]): Queue {
    const places = [...this.errands.values()].map(({ place }) => place);
    const loadOf = (name: string) =>
      (1 + places.filter((place) => 'queue' in place && place.queue.name === name).length) /
      threadsOf(workers.filter(({ queue }) => queue === name));
    const [name] = [...new Set(workers.map(({ queue }) => queue))].sort((one, other) => loadOf(one) - loadOf(other));
    const queue = this.queues.get(name) ?? new Queue(name, this.connection.forQueues).on('error', () => {});
    this.queues.set(name, queue);
    return queue;
  }
}
