// What passes through Redis, under which names, and for how long.
import { randomBytes } from 'node:crypto';
import * as z from 'zod';
import { decode } from '../bytes.ts';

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
export const runKey = (run: string, name: string) => `${PREFIX}:run:${run}:${name}`;
export const inboxOf = (worker: string) => `${PREFIX}:inbox:${worker}`;

/** A worker reads, and answers at, no key but a run's. */
const key = z.string().startsWith(`${PREFIX}:run:`);

const envelopeSchema = z.object({
  /** The key of the task's bytes, which also names it. */
  task: key,
  /** The keys of the weights that it uses. */
  weights: z.array(key),
  replyTo: key,
  parcel: z.object({ producer: key, index: z.int().min(0), lastUse: z.boolean() }).optional(),
});
/** The data of a job: where to find a task, and where to answer. */
export type Envelope = z.output<typeof envelopeSchema>;

export const keysOf = ({ task, weights }: Envelope) => [task, ...weights];

/** A worker's inbox takes the tasks that need a parcel of its own, and the reasons why it is passed over. */
const inboxMessageSchema = z.union([envelopeSchema, z.object({ notice: z.string() })]);
export type InboxMessage = z.output<typeof inboxMessageSchema>;

const answerSchema = z.union([
  // `parcels` tells at which places the worker has kept one.
  z.object({ result: z.unknown(), parcels: z.array(z.boolean()) }),
  z.object({ refusal: z.string() }),
  z.object({ failure: z.string() }),
  z.object({ lacks: z.enum(['bytes', 'parcel']) }),
]);
export type Answer = z.output<typeof answerSchema>;

const addressSchema = z.looseObject({ task: z.string(), worker: z.string() });
export type Reply = Answer & { task: string; worker: string };

/** Others may use the same Redis. What cannot be read is passed over, like a message that was lost. */
export function readAs<Schema extends z.ZodType>(schema: Schema, read: () => unknown): z.output<Schema> | undefined {
  try {
    return schema.parse(read());
  } catch {
    return undefined;
  }
}

export const readEnvelope = (data: unknown) => readAs(envelopeSchema, () => data);
export const readInboxMessage = (bytes: Buffer) => readAs(inboxMessageSchema, () => JSON.parse(bytes.toString()));

export function readReply(bytes: Buffer): Reply | undefined {
  const given = readAs(addressSchema, () => decode(bytes));
  const answer = readAs(answerSchema, () => given);
  return given && answer && { ...answer, task: given.task, worker: given.worker };
}
