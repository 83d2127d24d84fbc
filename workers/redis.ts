import type { Pool } from './pool.ts';
import type { RedisPoolOptions } from './redis/options.ts';

/** Runs tasks on the `acies worker` processes of a Redis. Nothing else loads BullMQ. */
export async function createRedisPool(options: RedisPoolOptions): Promise<Pool> {
  return (await import('./redis/pool.ts')).openRedisPool(options);
}
