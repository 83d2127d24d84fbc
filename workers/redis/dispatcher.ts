import { Failure, InputError } from '../../env/errors.ts';
import { digest } from '../../env/fingerprint.node.ts';
import { encode } from '../bytes.ts';
import { type Parcel, parcelOf } from '../parcel.ts';
import { mapOwnFiles, mapWeights } from '../rewrite.ts';
import type { Job } from '../task.ts';
import type { BlobStore } from './blob-store.ts';
import type { Fleet } from './fleet.ts';
import { type OwnFile, readOwnFile } from './own-files.ts';
import type { Delivery, Transport } from './transport.ts';
import { type Envelope, keysOf, newId, type Reply, runKey } from './wire.ts';

/** So that a task which kills its workers does not go on to kill them all. */
const MOST_ATTEMPTS = 8;

interface PreparedTask {
  envelope: Envelope;
  needs: OwnFile[];
}

/** A finished task whose parcels are still wanted. It stays in the store, in case they have to be made again. */
interface Producer extends PreparedTask {
  holder: Promise<string>;
  unused: number;
}

type Success = Extract<Reply, { result: unknown }>;

/** Sees each task through to one result, however many attempts that takes. */
export class Dispatcher {
  private readonly run = newId();
  readonly replies = runKey(this.run, 'replies');
  private sent = 0;
  private readonly files = new Map<string, OwnFile>();
  /** The caller gets empty parcels, which stand for those that the workers keep. */
  private readonly claims = new WeakMap<Parcel, { producer: Producer; index: number }>();
  private readonly blobs: BlobStore;
  private readonly transport: Transport;
  private readonly fleet: Fleet;

  constructor(blobs: BlobStore, transport: Transport, fleet: Fleet) {
    this.blobs = blobs;
    this.transport = transport;
    this.fleet = fleet;
  }

  /** Names the user's modules by their fingerprints, and lists them. */
  async portable<Work>(work: Work): Promise<{ work: Work; needs: OwnFile[] }> {
    const paths = new Set<string>();
    mapOwnFiles(work, (path) => {
      paths.add(path);
      return path;
    });
    for (const path of paths) if (!this.files.has(path)) this.files.set(path, await readOwnFile(path));
    const fileAt = (path: string) => this.files.get(path) as OwnFile;
    const renamed = paths.size === 0 ? work : mapOwnFiles(work, (path) => fileAt(path).fingerprint);
    return { work: renamed, needs: [...paths].map(fileAt) };
  }

  async dispatch(task: Job, lastUse: boolean): Promise<unknown> {
    const parcel = parcelOf(task.input);
    const claim = parcel && this.claims.get(parcel);
    if (parcel && !claim) throw new Error('A parcel can only go back to the pool that made it, until its last use.');
    const prepared = await this.prepare(
      parcel ? { ...task, input: { ...Object(task.input), parcel: undefined } } : task,
    );
    if (claim) prepared.envelope.parcel = { producer: claim.producer.envelope.task, index: claim.index, lastUse };

    const { result, parcels, worker } = await this.complete(prepared, claim?.producer);
    if (claim && lastUse) {
      this.claims.delete(parcel);
      if (--claim.producer.unused === 0) this.release(claim.producer);
    }
    const producer = { ...prepared, holder: Promise.resolve(worker), unused: parcels.filter(Boolean).length };
    if (producer.unused === 0) this.release(prepared);
    if (parcels.length === 0) return result;
    return {
      ...Object(result),
      parcels: parcels.map((isKept, index) => (isKept ? this.standIn(producer, index) : undefined)),
    };
  }

  private standIn(producer: Producer, index: number): Parcel {
    const parcel = { content: undefined, buffers: [] };
    this.claims.set(parcel, { producer, index });
    return parcel;
  }

  private async prepare(task: Job): Promise<PreparedTask> {
    const { work, needs } = await this.portable(task);
    const envelope: Envelope = { task: runKey(this.run, `task:${this.sent++}`), weights: [], replyTo: this.replies };
    const light = mapWeights(work, ({ buffer, byteOffset, byteLength }: Float32Array) => {
      const bytes = new Uint8Array(buffer, byteOffset, byteLength);
      const key = runKey(this.run, `weights:${digest(bytes)}`);
      this.blobs.hold(key, bytes);
      envelope.weights.push(key);
      return key;
    });
    this.blobs.hold(envelope.task, encode(light));
    return { envelope, needs };
  }

  private release({ envelope }: PreparedTask): void {
    this.blobs.release(keysOf(envelope));
  }

  private async complete({ envelope, needs }: PreparedTask, producer?: Producer): Promise<Success> {
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      const holder = producer?.holder;
      const delivery: Delivery = await (holder
        ? this.transport.toOne(await holder, envelope)
        : this.transport.toAny(await this.fleet.waitFor(needs), envelope));
      if ('result' in delivery) return delivery;
      if ('refusal' in delivery) throw new InputError(delivery.refusal);
      if ('failure' in delivery) throw new Failure(delivery.failure);
      const missing = 'lost' in delivery ? delivery.lost : delivery.lacks;
      if (missing === 'bytes') this.blobs.markLost(keysOf(envelope));
      else if (producer && missing !== 'task' && producer.holder === holder) {
        producer.holder = this.complete(producer).then(({ worker }) => worker);
        await producer.holder;
      }
    }
    throw new Failure(`A task was lost ${MOST_ATTEMPTS} times. Do its workers, or Redis, run out of memory?`);
  }
}
