import { InputError, messageOf } from '../../env/errors.ts';
import { decode } from '../bytes.ts';
import { LostParcel, type Parcel, takeParcels, withParcel } from '../parcel.ts';
import type { Pool, ThreadOptions } from '../pool.ts';
import { mapOwnFiles, mapWeights } from '../rewrite.ts';
import type { Job } from '../task.ts';
import type { Connection } from './connection.ts';
import { checkUnchanged, type OwnFile, ownFileOf } from './own-files.ts';
import type { Answer, Envelope } from './wire.ts';

/** Where a worker does its tasks. All that it keeps is filed under a key of Redis, and goes when that key does. */
export class TaskRunner {
  private readonly weights = new Map<string, Promise<Float32Array | undefined>>();
  private readonly parcels = new Map<string, (Parcel | undefined)[]>();
  private readonly running = new Map<AbortController, string>();
  private readonly connection: Connection;
  private readonly threads: Pool<ThreadOptions>;
  private readonly files: OwnFile[];
  private readonly name: string;

  constructor(connection: Connection, threads: Pool<ThreadOptions>, files: OwnFile[], name: string) {
    this.connection = connection;
    this.threads = threads;
    this.files = files;
    this.name = name;
  }

  get busy(): string[] {
    return [...this.running.values()];
  }

  async answer(envelope: Envelope): Promise<Answer> {
    const controller = new AbortController();
    this.running.set(controller, envelope.task);
    try {
      return await this.attempt(envelope, controller.signal);
    } catch (error) {
      if (controller.signal.aborted) return { lacks: 'bytes' };
      if (error instanceof LostParcel) return { lacks: 'parcel' };
      if (error instanceof InputError) return { refusal: error.message };
      return { failure: `A task failed on the worker ${this.name}: ${messageOf(error)}` };
    } finally {
      this.running.delete(controller);
    }
  }

  /** Forgets what no run wants any more, and stops work on it. */
  async tidy(): Promise<void> {
    const keys = [...this.weights.keys(), ...this.parcels.keys(), ...this.busy];
    const found = await Promise.all(keys.map((key) => this.connection.batch.exists(key)));
    const gone = new Set(keys.filter((_, place) => !found[place]));
    for (const key of gone) {
      this.weights.delete(key);
      this.discardParcels(key);
    }
    for (const [controller, task] of this.running) if (gone.has(task)) controller.abort();
  }

  private discardParcels(task: string): void {
    // A parcel whose thread has ended is gone already.
    for (const parcel of this.parcels.get(task) ?? [])
      if (parcel) this.threads.run<(input: unknown) => void>('discard', { parcel }, { lastUse: true }).catch(() => {});
    this.parcels.delete(task);
  }

  private async attempt(envelope: Envelope, signal: AbortSignal): Promise<Answer> {
    const task = await this.fetch(envelope);
    if (!task) return { lacks: 'bytes' };
    const claim = envelope.parcel;
    if (claim) {
      const kept = this.parcels.get(claim.producer);
      if (!kept?.[claim.index]) return { lacks: 'parcel' };
      task.input = withParcel(task.input, kept[claim.index]);
      if (claim.lastUse) kept[claim.index] = undefined;
    }
    const made = await this.threads.run<(input: unknown) => unknown>(task.kind, task.input, {
      plugins: task.plugins,
      lastUse: claim?.lastUse,
      signal,
    });
    const { result, parcels } = takeParcels(made);
    if (parcels.length === 0) return { result, parcels: [] };
    this.discardParcels(envelope.task);
    this.parcels.set(envelope.task, parcels);
    return { result, parcels: parcels.map(Boolean) };
  }

  private async fetch(envelope: Envelope): Promise<Job | undefined> {
    const [bytes, ...weights] = await Promise.all([
      this.connection.batch.getBuffer(envelope.task),
      ...envelope.weights.map((key) => this.weightsAt(key)),
    ]);
    if (!bytes || weights.includes(undefined)) return undefined;
    const used = new Set<OwnFile>();
    const task = mapOwnFiles(decode<Job>(bytes), (fingerprint) => {
      const file = ownFileOf(fingerprint, this.files, this.name);
      used.add(file);
      return file.path;
    });
    for (const file of used) await checkUnchanged(file, this.name);
    return mapWeights(task, (key: string) => weights[envelope.weights.indexOf(key)]);
  }

  /** The threads of one machine share a download. */
  private async weightsAt(key: string): Promise<Float32Array | undefined> {
    const download =
      this.weights.get(key) ??
      this.connection.batch
        .getBuffer(key)
        .then((bytes) => (bytes ? new Float32Array(new Uint8Array(bytes).buffer) : undefined));
    this.weights.set(key, download);
    const weights = await download;
    if (!weights) this.weights.delete(key);
    return weights;
  }
}
