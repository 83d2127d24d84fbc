// A process holds a run's folder by an entry in its `.lock`, which it renames twice a second. Only names are compared,
// so neither clocks nor file times matter, and a process can remove no entry but its own or one that stands still.
import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, renameSync, statSync } from 'node:fs';
import { rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure, InputError, messageOf } from '../../env/errors.ts';
import { notARun, RUN_FILES } from './folder.ts';

const ENTRY = /^[\da-f-]{36}\.\d+$/;
const BEAT_MS = 500;
/** An entry that keeps its name for this long belongs to a process that is dead or suspended. */
const STALE_MS = 2500;
const POLL_MS = 50;

const removeIfEmpty = (folder: string) => rmdir(folder).catch(() => {});

export class FolderLock {
  private readonly folder: string;
  private readonly lock: string;
  private readonly owner = randomUUID();
  private readonly timer: NodeJS.Timeout;
  private beats = 0;

  private constructor(folder: string) {
    this.folder = folder;
    this.lock = join(folder, RUN_FILES.lock);
    mkdirSync(this.entry(), { recursive: true });
    this.timer = setInterval(() => this.beat(), BEAT_MS).unref();
  }

  static async take(folder: string): Promise<FolderLock> {
    let lock: FolderLock | undefined;
    try {
      if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw notARun(folder);
      lock = new FolderLock(folder);
      await lock.outlastOthers();
      return lock;
    } catch (error) {
      await lock?.release();
      if (error instanceof InputError) throw error;
      throw new InputError(`A run cannot be written to ${folder}: ${messageOf(error)}.`);
    }
  }

  /** Throws if another process has taken the folder, as it may from one that is suspended. */
  check(): void {
    if (!this.beat()) throw new Failure(`Another process has taken over ${this.folder}, or removed its lock.`);
  }

  async release(): Promise<void> {
    clearInterval(this.timer);
    await removeIfEmpty(this.entry());
    await removeIfEmpty(this.lock);
  }

  private entry(beats = this.beats): string {
    return join(this.lock, `${this.owner}.${beats}`);
  }

  /** False once the entry is gone. A rename that fails for another reason is tried again at the next beat. */
  private beat(): boolean {
    try {
      renameSync(this.entry(), this.entry(this.beats + 1));
      this.beats++;
      return true;
    } catch (error) {
      return (error as NodeJS.ErrnoException).code !== 'ENOENT';
    }
  }

  private others(): string[] {
    return readdirSync(this.lock).filter((name) => ENTRY.test(name) && !name.startsWith(this.owner));
  }

  private async outlastOthers(): Promise<void> {
    const found = this.others();
    const standStill = (names: string[]) => names.length > 0 && names.every((name) => found.includes(name));
    for (let waited = 0; waited < STALE_MS && standStill(this.others()); waited += POLL_MS) await sleep(POLL_MS);
    if (standStill(this.others())) for (const name of found) await removeIfEmpty(join(this.lock, name));
    if (this.others().length > 0) throw new InputError(`The run in ${this.folder} is still going, in another process.`);
  }
}
