import { Failure, InputError } from '../../env/errors.ts';
import { digest } from '../../env/fingerprint.node.ts';
import { encode } from '../bytes.ts';
import { type Parcel, parcelOf } from '../parcel.ts';
import { mapOwnFiles, mapWeights } from '../rewrite.ts';
import type { Job } from '../task.ts';
import type { Courier, Delivery } from './courier.ts';
import type { Fleet } from './fleet.ts';
import { type OwnFile, readOwnFile } from './own-files.ts';
import type { Shelf } from './shelf.ts';
import { keysOf, newId, type Reply, runKey, type Ticket } from './wire.ts';

/** So that a task which kills its workers does not go on to kill them all. */
const MOST_ATTEMPTS = 8;

interface Order {
  ticket: Ticket;
  needs: OwnFile[];
}

/** A finished task whose parcels are still wanted. It stays on the shelf, in case they have to be made again. */
interface Maker extends Order {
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
  private readonly claims = new WeakMap<Parcel, { maker: Maker; index: number }>();
  private readonly shelf: Shelf;
  private readonly courier: Courier;
  private readonly fleet: Fleet;

  constructor(shelf: Shelf, courier: Courier, fleet: Fleet) {
    this.shelf = shelf;
    this.courier = courier;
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
    const order = await this.shelve(parcel ? { ...task, input: { ...Object(task.input), parcel: undefined } } : task);
    if (claim) order.ticket.parcel = { maker: claim.maker.ticket.task, index: claim.index, lastUse };

    const { result, parcels, worker } = await this.complete(order, claim?.maker);
    if (claim && lastUse) {
      this.claims.delete(parcel);
      if (--claim.maker.unused === 0) this.release(claim.maker);
    }
    const maker = { ...order, holder: Promise.resolve(worker), unused: parcels.filter(Boolean).length };
    if (maker.unused === 0) this.release(order);
    if (parcels.length === 0) return result;
    return {
      ...Object(result),
      parcels: parcels.map((isKept, index) => (isKept ? this.standIn(maker, index) : undefined)),
    };
  }

  private standIn(maker: Maker, index: number): Parcel {
    const parcel = { content: undefined, buffer: new ArrayBuffer(0) };
    this.claims.set(parcel, { maker, index });
    return parcel;
  }

  private async shelve(task: Job): Promise<Order> {
    const { work, needs } = await this.portable(task);
    const ticket: Ticket = { task: runKey(this.run, `task:${this.sent++}`), weights: [], replyTo: this.replies };
    const light = mapWeights(work, ({ buffer, byteOffset, byteLength }: Float32Array) => {
      const bytes = new Uint8Array(buffer, byteOffset, byteLength);
      const key = runKey(this.run, `weights:${digest(bytes)}`);
      this.shelf.hold(key, bytes);
      ticket.weights.push(key);
      return key;
    });
    this.shelf.hold(ticket.task, encode(light));
    return { ticket, needs };
  }

  private release({ ticket }: Order): void {
    this.shelf.release(keysOf(ticket));
  }

  private async complete({ ticket, needs }: Order, maker?: Maker): Promise<Success> {
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      const holder = maker?.holder;
      const delivery: Delivery = await (holder
        ? this.courier.toOne(await holder, ticket)
        : this.courier.toAny(await this.fleet.waitFor(needs), ticket));
      if ('result' in delivery) return delivery;
      if ('refusal' in delivery) throw new InputError(delivery.refusal);
      if ('failure' in delivery) throw new Failure(delivery.failure);
      const missing = 'lost' in delivery ? delivery.lost : delivery.lacks;
      if (missing === 'bytes') this.shelf.markLost(keysOf(ticket));
      else if (maker && missing !== 'task' && maker.holder === holder) {
        maker.holder = this.complete(maker).then(({ worker }) => worker);
        await maker.holder;
      }
    }
    throw new Failure(`A task was lost ${MOST_ATTEMPTS} times. Do its workers, or Redis, run out of memory?`);
  }
}
