import type { Connection } from './connection.ts';
import { KEY_LIFE_MS } from './wire.ts';

interface Item {
  bytes: Buffer;
  users: number;
  isSent: boolean;
  /** It had no user at the last beat, and has had none since. */
  isIdle: boolean;
}

/** The bytes that a run has in Redis: its tasks and their weights. Each is sent once, and removed when nothing needs it. */
export class Shelf {
  private readonly items = new Map<string, Item>();
  private readonly connection: Connection;

  constructor(connection: Connection) {
    this.connection = connection;
  }

  get keys(): string[] {
    return [...this.items.keys()];
  }

  /** The bytes are copied, as weights go on changing and may have to be sent again. */
  hold(key: string, bytes: Uint8Array): void {
    const item = this.items.get(key) ?? { bytes: Buffer.from(bytes), users: 0, isSent: false, isIdle: false };
    item.users++;
    item.isIdle = false;
    this.items.set(key, item);
  }

  release(keys: string[]): void {
    for (const key of keys) this.item(key).users--;
  }

  /** Sends those of the keys that Redis does not have. */
  store(keys: string[]): Promise<unknown> {
    const commands: Promise<unknown>[] = [];
    const { batch } = this.connection;
    for (const key of keys) {
      const item = this.item(key);
      if (!item.isSent) commands.push(batch.set(key, item.bytes, 'PX', KEY_LIFE_MS));
      item.isSent = true;
    }
    return Promise.all(commands);
  }

  markLost(keys: string[]): void {
    for (const key of keys) this.item(key).isSent = false;
  }

  /** Weights stay for one beat more than their last task, since the next may use them too. */
  tidy(): Promise<unknown> {
    const { batch } = this.connection;
    const idle = this.keys.filter((key) => this.item(key).isIdle);
    for (const key of idle) this.items.delete(key);
    const commands = idle.length > 0 ? [batch.unlink(idle)] : [];
    for (const [key, item] of this.items) {
      item.isIdle = item.users === 0;
      if (!item.isIdle) commands.push(batch.pexpire(key, KEY_LIFE_MS));
    }
    return Promise.all(commands);
  }

  private item(key: string): Item {
    return this.items.get(key) as Item;
  }
}
