import { availableParallelism } from 'node:os';
import { InputError } from '../env/errors.ts';
import { createPool, inlinePool, type Pool } from '../workers/pool.ts';
import { createRedisPool } from '../workers/redis.ts';
import { checkWorkplace, type PlayOptions, type RunOptions } from './options.ts';
import { type Outcome, type Plan, type Player, playsInBatches } from './plan.ts';
import { Recorder, saveFault } from './records.ts';
import type { FaultRecord } from './referee/fault.ts';
import type { Chunk, ChunkResult } from './referee/play.ts';
import type { playGames } from './referee/watchdog.ts';
import { MATCH_TASKS } from './tasks.ts';

const LONGEST_CHUNK = 64;
const CHUNKS_A_WORKER = 4;

/** Gets each game in the order of its plan. Returning true ends the play. */
export type OnGame = (outcome: Outcome, planNumber: number) => unknown;

/** Chunks grow from one pair, so that a quick verdict or fault is not kept waiting, and shrink toward the end. */
function* chunksOf(plans: Plan[], pool: Pool): Generator<Chunk> {
  let [begun, left] = [0, plans.reduce((sum, { games }) => sum + games, 0)];
  for (const plan of plans) {
    for (let from = 0; from < plan.games; ) {
      const share = Math.floor(Math.min(begun, left) / (pool.size * CHUNKS_A_WORKER));
      // A program's answers may depend on its batch, so that must not depend on the number of workers.
      const wanted = playsInBatches(plan) ? LONGEST_CHUNK : Math.max(2, share);
      const size = Math.min(wanted, LONGEST_CHUNK, plan.games - from);
      yield { plan, from, to: from + size };
      [from, begun, left] = [from + size, begun + size, left - size];
    }
  }
}

/** Keeps every worker busy, and hands over results in order however they arrive, until `take` returns true. */
async function runInOrder(pool: Pool, plans: Plan[], take: (result: ChunkResult, plan: Plan) => boolean) {
  const chunks = chunksOf(plans, pool);
  const arrived = new Map<number, [ChunkResult, Plan]>();
  let [sent, taken, isDone] = [0, 0, false];

  async function lane(): Promise<void> {
    // Leaving this loop closes the generator, which stops the other lanes after their present chunk.
    for (const chunk of chunks) {
      const number = sent++;
      const result = await pool.run<typeof playGames>('games', chunk);
      arrived.set(number, [result, chunk.plan]);
      for (let next = arrived.get(taken); next && !isDone; next = arrived.get(taken)) {
        arrived.delete(taken++);
        isDone = take(...next);
      }
      if (isDone || result.fault) return;
      addLanes();
    }
  }

  // A lane's failure is kept until all have ended, so that none is cut off before it has ended a program that hangs.
  const lanes: Promise<unknown>[] = [];
  const errors: unknown[] = [];
  function addLanes(): void {
    while (lanes.length < pool.size) lanes.push(lane().catch((error) => errors.push(error)));
  }

  addLanes();
  for (const ended of lanes) await ended;
  if (errors.length > 0) throw errors[0];
}

const hasPlayer = (plans: Plan[], ...kinds: Player['kind'][]) =>
  plans.some(({ players }) => players.some(({ kind }) => kinds.includes(kind)));

function refuseIdle(plans: Plan[], options: PlayOptions): void {
  checkWorkplace(options);
  const { timeLimit, redis, workers = 1 } = options;
  if (timeLimit !== undefined && !hasPlayer(plans, 'module', 'program', 'object'))
    throw new InputError('--time-limit has no effect here: it limits only a module or a program of your own.');
  if (hasPlayer(plans, 'object') && (redis !== undefined || workers > 1))
    throw new InputError(
      `An agent given as an object plays on this thread, so ${redis === undefined ? 'workers' : 'redis'} has no effect. Name its file instead.`,
    );
}

async function poolFor(plans: Plan[], total: number, options: RunOptions): Promise<Pool> {
  const { pool, workers, redis, redisWait, onNotice } = options;
  if (hasPlayer(plans, 'object')) return inlinePool(MATCH_TASKS);
  if (pool) return pool;
  if (redis !== undefined) return createRedisPool({ redis, redisWait, onNotice, work: plans });
  return createPool({ workers: Math.min(workers ?? availableParallelism(), Math.ceil(total / 2)) });
}

/** Plays the plans' games. Throws an `AgentFault` for the first game in which an agent fails. */
export async function playPlans(plans: Plan[], options: PlayOptions, onGame: OnGame): Promise<void> {
  refuseIdle(plans, options);
  const { record: folder, onProgress } = options;
  const total = plans.reduce((sum, { games }) => sum + games, 0);
  const recorder = folder === undefined ? undefined : await Recorder.open(folder, options.onRecordFailure);
  const pool = await poolFor(plans, total, options);
  let played = 0;
  let fault: FaultRecord | undefined;

  function take(result: ChunkResult, plan: Plan): boolean {
    const planNumber = plans.indexOf(plan);
    const prefix: [number, number][] = plans.length > 1 ? [[planNumber, plans.length]] : [];
    for (const { record, ...outcome } of result.outcomes) {
      if (record) recorder?.save([...prefix, [outcome.game, plan.games]], record);
      played++;
      if (onGame(outcome, planNumber) === true) return true;
    }
    onProgress?.(played, total);
    fault = result.fault;
    return fault !== undefined;
  }

  try {
    await runInOrder(pool, plans, take);
  } finally {
    const closed = pool === options.pool ? undefined : pool.close();
    // The thread of an agent that hangs may be slow to stop.
    if (!fault) await closed;
  }
  if (fault) throw await saveFault(fault, folder);
}
