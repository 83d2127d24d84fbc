import { EventEmitter, once } from 'node:events';
import { Failure, InputError } from '../../env/errors.ts';
import { counted } from '../../env/text.ts';
import type { Connection } from './connection.ts';
import type { OwnFile } from './own-files.ts';
import { listWorkers, refusalOf, type WorkerInfo } from './registry.ts';
import { BEAT_MS, type InboxMessage, inboxOf } from './wire.ts';

export interface WaitOptions {
  seconds: number;
  /** Once aborted, nothing that is absent is waited for. */
  signal?: AbortSignal;
  notify: (text: string) => void;
}

export const threadsOf = (workers: WorkerInfo[]) => workers.reduce((sum, { threads }) => sum + threads, 0);

/** The workers as a run sees them. It tells the user what changes, and a worker why it is passed over. */
export class Fleet {
  workers: WorkerInfo[] = [];
  private readonly connection: Connection;
  private readonly waitOptions: WaitOptions;
  private readonly looks = new EventEmitter().setMaxListeners(0);
  private readonly refusals = new Set<string>();
  private status = '';
  private hasBegun = false;

  constructor(connection: Connection, waitOptions: WaitOptions) {
    this.connection = connection;
    this.waitOptions = waitOptions;
  }

  async look(): Promise<void> {
    this.workers = await listWorkers(this.connection);
    this.looks.emit('look');
  }

  ableTo(needs: OwnFile[]): WorkerInfo[] {
    return this.workers.filter((worker) => !refusalOf(worker, needs));
  }

  /** At least one worker that can do the work. If at the start all are refused, waiting would not help. */
  async waitFor(needs: OwnFile[]): Promise<WorkerInfo[]> {
    const { seconds, signal, notify } = this.waitOptions;
    const { name } = this.connection;
    for (let waited = 0; ; waited += BEAT_MS) {
      const able = this.ableTo(needs);
      const refusals = this.newRefusals(needs);
      if (able.length === 0 && refusals.length > 0 && !this.hasBegun)
        throw new InputError(`No worker of ${name} can do this work.\n${refusals.join('\n')}`);
      for (const refusal of refusals) notify(refusal);
      if (able.length > 0) {
        this.report(
          `Working through ${name} with ${counted(able.length, 'worker')}, ${counted(threadsOf(able), 'thread')}.`,
        );
        this.hasBegun = true;
        return able;
      }
      if (waited >= 1000 * seconds || signal?.aborted)
        throw new Failure(`${name} has had no worker for ${counted(Math.round(waited / 1000), 'second')}.`);
      this.report(`${name} has no worker. Start one with "acies worker --redis URL". Waiting up to ${seconds} s.`);
      await once(this.looks, 'look');
    }
  }

  private report(status: string): void {
    if (status !== this.status) this.waitOptions.notify(status);
    this.status = status;
  }

  private newRefusals(needs: OwnFile[]): string[] {
    return this.workers.flatMap((worker) => {
      const notice = refusalOf(worker, needs);
      if (!notice || this.refusals.has(notice)) return [];
      this.refusals.add(notice);
      this.connection.post(inboxOf(worker.id), JSON.stringify({ notice } satisfies InboxMessage)).catch(() => {});
      return notice;
    });
  }
}
