import { Failure, InputError } from '../../env/errors.ts';
import { digest } from '../../env/fingerprint.node.ts';
import { encode } from '../bytes.ts';
import { Claims } from '../parcel.ts';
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
  private readonly claims = new Claims<{ producer: Producer; index: number }>();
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
    const { input, place: claim } = this.claims.redeem(task.input, lastUse);
    const prepared = await this.prepare({ ...task, input });
    if (claim) prepared.envelope.parcel = { producer: claim.producer.envelope.task, index: claim.index, lastUse };

    const { result, parcels, worker } = await this.complete(prepared, claim?.producer);
    if (claim && lastUse && --claim.producer.unused === 0) this.release(claim.producer);
    const producer = { ...prepared, holder: Promise.resolve(worker), unused: parcels.filter(Boolean).length };
    if (producer.unused === 0) this.release(prepared);
    const places = parcels.map((isKept, index) => (isKept ? { producer, index } : undefined));
    return this.claims.issue(result, places);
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
