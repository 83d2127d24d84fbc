// The command line's help reads this, so it imports nothing.

/** Seconds. */
export const DEFAULT_REDIS_WAIT = 60;

export interface RedisOptions {
  /** Sends the work to the `acies worker` processes of the Redis at this URL, in place of local threads. */
  redis?: string;
  /** Seconds without Redis, or without a worker, after which the work fails. */
  redisWait?: number;
  /** Is told of workers and outages, in place of stderr. */
  onNotice?: (text: string) => void;
}

export interface RedisPoolOptions extends RedisOptions {
  redis: string;
  /** Files of special rules, which every task loads first. */
  plugins?: readonly string[];
  /** What the tasks will be made of, so that modules and programs in it are refused before anything has begun. */
  work?: unknown;
  /** Once aborted, an absent worker or Redis is no longer waited for. */
  signal?: AbortSignal;
}
