import { Piscina } from 'piscina';
import { LOAD_SECONDS, Overdue } from '../../agents/outside/deadline.ts';
import { messageOf } from '../../env/errors.ts';
import { packageFile } from '../../env/package.node.ts';
import type { Action } from '../../env/state/actions.ts';
import type { Decision, ThinkerData } from './thinker.ts';

/** Time for a thread to start, and for a search to notice its deadline. */
const GRACE_MS = 5000;
const IDLE_THREAD_MS = 600_000;

/**
 * Gives decisions to threads in the order in which they came. They wait here and not in piscina's queue, so that the
 * clock of each starts only when it has a thread.
 */
export class ThinkingThreads {
  private readonly threads: Piscina;
  private readonly waiting: (() => void)[] = [];
  /** By a task's id: starts its clock again, for the time that an agent may think. */
  private readonly onBegin = new Map<number, () => void>();
  private readonly seconds: number;
  private free: number;
  private sent = 0;

  constructor(workerData: ThinkerData, sizes: { minThreads: number; maxThreads: number }) {
    this.seconds = workerData.seconds;
    this.free = sizes.maxThreads;
    this.threads = new Piscina({
      filename: packageFile('dist/thinker.js'),
      workerData,
      ...sizes,
      stricterFIFO: true,
      idleTimeout: IDLE_THREAD_MS,
      atomics: 'disabled',
      recordTiming: false,
    });
    // Such as an agent's stray exception between decisions. The thread is replaced.
    this.threads.on('error', (error) => console.error(`A thinking thread failed: ${messageOf(error)}`));
    this.threads.on('message', (id) => this.onBegin.get(id)?.());
  }

  /** Shows that the served agent can be loaded. */
  async load(): Promise<void> {
    await this.run({}, 'load');
  }

  async decide(decision: Omit<Decision, 'id'>): Promise<Action | string> {
    if (this.free > 0) this.free--;
    else await new Promise<void>((proceed) => this.waiting.push(proceed));
    try {
      return await this.run(decision, 'default');
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.free++;
    }
  }

  close(): Promise<void> {
    this.waiting.length = 0;
    return this.threads.destroy();
  }

  /** A new thread loads the agent first. Aborting ends the thread, even in an endless loop. */
  private async run(task: object, name: string) {
    const id = this.sent++;
    const abort = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    function allow(seconds: number): void {
      clearTimeout(timer);
      timer = setTimeout(() => abort.abort(new Overdue(seconds)), 1000 * seconds + GRACE_MS);
    }
    allow(LOAD_SECONDS);
    this.onBegin.set(id, () => allow(this.seconds));
    try {
      return await this.threads.run({ ...task, id }, { name, signal: abort.signal });
    } catch (error) {
      throw abort.signal.reason ?? error;
    } finally {
      clearTimeout(timer);
      this.onBegin.delete(id);
    }
  }
}
