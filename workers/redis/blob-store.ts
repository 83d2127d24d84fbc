import type { Connection } from './connection.ts';
import { KEY_LIFE_MS } from './wire.ts';

interface Entry {
  bytes: Buffer;
  users: number;
  isSent: boolean;
  /** It had no user at the last beat, and has had none since. */
  isIdle: boolean;
}

/** The bytes that a run has in Redis: its tasks and their weights. Each is sent once, and removed when nothing needs it. */
export class BlobStore {
  private readonly entries = new Map<string, Entry>();
  private readonly connection: Connection;

  constructor(connection: Connection) {
    this.connection = connection;
  }

  get keys(): string[] {
    return [...this.entries.keys()];
  }

  /** The bytes are copied, as weights go on changing and may have to be sent again. */
  hold(key: string, bytes: Uint8Array): void {
    const entry = this.entries.get(key) ?? { bytes: Buffer.from(bytes), users: 0, isSent: false, isIdle: false };
    entry.users++;
    entry.isIdle = false;
    this.entries.set(key, entry);
  }

  release(keys: string[]): void {
    for (const key of keys) this.entry(key).users--;
  }

  /** Sends those of the keys that Redis does not have. */
  store(keys: string[]): Promise<unknown> {
    const commands: Promise<unknown>[] = [];
    const { batch } = this.connection;
    for (const key of keys) {
      const entry = this.entry(key);
      if (!entry.isSent) commands.push(batch.set(key, entry.bytes, 'PX', KEY_LIFE_MS));
      entry.isSent = true;
    }
    return Promise.all(commands);
  }

  markLost(keys: string[]): void {
    for (const key of keys) this.entry(key).isSent = false;
  }

  /** Weights stay for one beat more than their last task, since the next may use them too. */
  tidy(): Promise<unknown> {
    const { batch } = this.connection;
    const idle = this.keys.filter((key) => this.entry(key).isIdle);
    for (const key of idle) this.entries.delete(key);
    const commands = idle.length > 0 ? [batch.unlink(idle)] : [];
    for (const [key, entry] of this.entries) {
      entry.isIdle = entry.users === 0;
      if (!entry.isIdle) commands.push(batch.pexpire(key, KEY_LIFE_MS));
    }
    return Promise.all(commands);
  }

  private entry(key: string): Entry {
    return this.entries.get(key) as Entry;
  }
}
