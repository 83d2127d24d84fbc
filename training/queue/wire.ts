// What passes through Redis, under which names, and for how long.
import { createHash, randomBytes } from 'node:crypto';

export const PREFIX = 'acies';
/** How often runs and workers show that they live, and look at each other. */
export const BEAT_MS = 500;
/** A shorter silence of Redis is not worth a message. */
export const NOTICEABLE_MS = 4 * BEAT_MS;
/** A worker that has been silent for this long is gone, and so are its locks. */
export const WORKER_LIFE_MS = 4000;
/** What a killed run leaves behind expires after this long. */
export const KEY_LIFE_MS = 30_000;

export const newId = () => randomBytes(8).toString('hex');
export const digest = (data: string | Uint8Array) => createHash('sha256').update(data).digest('hex').slice(0, 32);
export const runKey = (run: string, name: string) => `${PREFIX}:run:${run}:${name}`;
export const inboxOf = (worker: string) => `${PREFIX}:inbox:${worker}`;

/** The data of a job: where to find a task, and where to answer. */
export interface Ticket {
  /** The key of the task's bytes, which also names it. */
  task: string;
  /** The keys of the weights that it uses. */
  weights: string[];
  replyTo: string;
  parcel?: { maker: string; index: number; lastUse: boolean };
}

export const keysOf = ({ task, weights }: Ticket) => [task, ...weights];

/** A worker's inbox takes the tasks that need a parcel of its own, and the reasons why it is passed over. */
export type Letter = Ticket | { notice: string };

export type Answer =
  /** `parcels` tells at which places the worker has kept one. */
  { result: unknown; parcels: boolean[] } | { refusal: string } | { failure: string } | { lacks: 'bytes' | 'parcel' };

export type Reply = Answer & { task: string; worker: string };
