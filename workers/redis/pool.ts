import { resolve } from 'node:path';
import { Failure, InputError } from '../../env/errors.ts';
import type { Pool } from '../pool.ts';
import { BlobStore } from './blob-store.ts';
import { Connection } from './connection.ts';
import { Dispatcher } from './dispatcher.ts';
import { Fleet, threadsOf } from './fleet.ts';
import { DEFAULT_REDIS_WAIT, type RedisPoolOptions } from './options.ts';
import { Transport } from './transport.ts';
import { KEY_LIFE_MS, NOTICEABLE_MS, newId, readReply, runKey } from './wire.ts';

/** A pool of all the workers on a Redis that can do its work. It is ready once there is one. */
export async function openRedisPool(options: RedisPoolOptions): Promise<Pool> {
  const { redisWait: seconds = DEFAULT_REDIS_WAIT, onNotice: notify = console.error, signal } = options;
  if (!(seconds > 0)) throw new InputError(`The time to wait for Redis must be above 0, not ${seconds}.`);
  const plugins = (options.plugins ?? []).map((file) => resolve(file));
  const connection = await Connection.open(options.redis);
  const blobs = new BlobStore(connection);
  const transport = new Transport(connection, blobs);
  const fleet = new Fleet(connection, { seconds, signal, notify });
  const dispatcher = new Dispatcher(blobs, transport, fleet);

  // Commands wait for as long as Redis is away, so whoever waits for them is woken from outside.
  const waiting = new Set<(error: Error) => void>();
  let failure: Error | undefined;
  function fail(error: Error): void {
    failure ??= error;
    for (const reject of waiting) reject(failure);
  }
  function worded(error: unknown): Error {
    if (error instanceof InputError || error instanceof Failure) return error;
    return new Failure(`The work through ${connection.name} failed: ${connection.explain(error)}.`);
  }
  function unlessFailed<Result>(work: () => Promise<Result>): Promise<Result> {
    return new Promise((done, reject) => {
      if (failure) return reject(failure);
      waiting.add(reject);
      work()
        .then(done, (error) => reject(worded(error)))
        .finally(() => waiting.delete(reject));
    });
  }

  const alive = runKey(newId(), 'alive');
  let wasSilent = false;
  async function beat(): Promise<void> {
    // The write shows whether Redis takes any, when the run itself is only waiting for replies.
    await connection.redis.set(alive, 1, 'PX', KEY_LIFE_MS);
    await fleet.look();
    if (wasSilent && !connection.refusal) {
      notify(`${connection.name} is back.`);
      wasSilent = false;
    }
    await Promise.all([transport.check(fleet.workers), blobs.tidy()]);
  }
  function onSilence(ms: number): void {
    if (ms < NOTICEABLE_MS) return;
    const { name, refusal, trouble } = connection;
    const time = `for ${Math.round(ms / 1000)} s`;
    if (ms >= 1000 * seconds || signal?.aborted)
      fail(
        new Failure(
          refusal ? `${name} has refused commands ${time}: ${refusal}.` : `${name} has not answered ${time}.`,
        ),
      );
    else if (!wasSilent) notify(`${trouble} Waiting up to ${seconds} s.`);
    wasSilent = true;
  }
  const stopPulse = connection.pulse(() => beat().catch((error) => fail(worded(error))), onSilence);
  connection
    .listen(dispatcher.replies, (bytes) => transport.receive(readReply(bytes)))
    .catch((error) => fail(worded(error)));

  async function close(): Promise<void> {
    stopPulse();
    fail(new Failure('The pool is closed.'));
    await connection.briefly(
      Promise.all([transport.close(), connection.redis.unlink(dispatcher.replies, alive, ...blobs.keys)]),
    );
    connection.close();
  }

  try {
    const { needs } = await dispatcher.portable({ plugins, work: options.work });
    await unlessFailed(() => fleet.look().then(() => fleet.waitFor(needs)));
    return {
      get size() {
        return Math.max(1, threadsOf(fleet.ableTo(needs)));
      },
      run: (kind, input, { lastUse = false } = {}) =>
        unlessFailed(() => dispatcher.dispatch({ kind, input, plugins }, lastUse) as Promise<never>),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
