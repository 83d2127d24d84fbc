import { isDeepStrictEqual } from 'node:util';
import { BatchWriter, sliceOf } from '../../../env/observations/batch.ts';
import type { Space } from '../../../env/observations/space.ts';
import { importOwn } from '../../../env/own-code.node.ts';
import { deriveSeed, Rng } from '../../../env/random.ts';
import { spaceOf } from '../../../models/inputs.ts';
import { logSoftmax, sampleFrom } from '../../../models/policy.ts';
import type { TrainableNetwork } from '../../../models/tfjs/tuned.tfjs.ts';
import type { NetworkTask } from '../../learner.ts';
import { joinMinibatches, type Minibatches, packMinibatches } from '../minibatches.ts';
import { withNetwork } from '../network.ts';
import { estimateAdvantages, evenStakes, type Segment } from './advantages.ts';
import type { Arena, Episode, Snapshot } from './arena.ts';
import { battleArena, type PpoBattles } from './battle-arena.ts';
import type { Notes, Samples } from './loss.ts';
import { Luck } from './luck.ts';

/** Plain data that names an arena to a worker: battles, or the path of a module whose default export is one. */
export type ArenaSource = PpoBattles | { module: string };

export async function openArena(source: ArenaSource): Promise<Arena> {
  return 'module' in source ? (await importOwn(source.module)).default : battleArena(source);
}

/** The games that one shard of a run is playing. */
export interface Table {
  /** The seed of every game that this table starts is derived from it. */
  seed: number;
  started: number;
  /** Saved episodes; none before the first rollout. */
  games: unknown[];
}

/** One shard's part of an update's play. */
export interface Shard {
  table: Table;
  /** For sampling actions and shuffling. */
  seed: number;
  /** The table begins with `firstGames`, and adds one for each that ends, up to `games`. */
  firstGames: number;
  games: number;
  steps: number;
}

export interface RolloutTask extends NetworkTask {
  arena: ArenaSource;
  past: Snapshot[];
  shards: Shard[];
  minibatches: number;
  lambda: number;
  evenStakes: boolean;
  /** The reward for gaining a lead of 1. */
  shaping: number;
}

/** Sums over the games that ended, and over decisions. */
export interface PlayTotals {
  games: number;
  truncated: number;
  length: number;
  result: number;
  returnVariance: number;
  errorVariance: number;
}

export interface Rollout {
  shards: { table: Table; totals: PlayTotals }[];
  parcels: Minibatches<Samples>;
}

function noPlay(): PlayTotals {
  return { games: 0, truncated: 0, length: 0, result: 0, returnVariance: 0, errorVariance: 0 };
}

interface Ground {
  source: ArenaSource;
  /** The decisions that each batch has room for. */
  slots: number;
  arena: Arena;
  space: Space;
  played: BatchWriter;
  unfinished: BatchWriter;
}

function observe(game: Episode, batch: BatchWriter, slot: number): void {
  batch.close(slot, game.observe(batch.open(slot)));
}

/** Only a cache: the battles stay compiled and the buffers allocated for this thread's next rollout. */
let ground: Ground | undefined;

/** Plays each shard's decisions over its table's games, and returns them ready to learn from. */
export async function rollout(task: RolloutTask): Promise<Rollout> {
  const slots = Math.max(...task.shards.map(({ steps, games }) => steps + games));
  if (!ground || ground.slots < slots || !isDeepStrictEqual(ground.source, task.arena)) {
    const arena = await openArena(task.arena);
    const space = spaceOf(arena, arena.maxRows);
    const [played, unfinished] = [new BatchWriter(space, slots), new BatchWriter(space, slots)];
    ground = { source: task.arena, slots, arena, space, played, unfinished };
  }
  const current = ground;
  await current.arena.meet?.(task.past);
  const played = await withNetwork(task, (network) => task.shards.map((shard) => play(task, shard, network, current)));
  return {
    shards: played.map(({ table, totals }) => ({ table, totals })),
    parcels: joinMinibatches(played.map(({ parcels }) => parcels)),
  };
}

function play(
  task: RolloutTask,
  shard: Shard,
  network: TrainableNetwork,
  { arena, space, played, unfinished }: Ground,
) {
  const { shaping } = task;
  const { steps } = shard;
  const rng = new Rng(shard.seed);
  let { started } = shard.table;
  const startGame = () => arena.start(deriveSeed(shard.table.seed, 'game', started), started++);
  const games = shard.table.games.map((saved) => arena.restore(saved));
  const finished = started - games.length;
  while (games.length < Math.min(shard.games, shard.firstGames + finished)) games.push(startGame());

  const seats = new Int8Array(steps);
  const choices = new Int32Array(steps);
  const logProbabilities = new Float32Array(steps);
  const values = new Float32Array(steps);
  // A value plus the shaping reward so far, which turns each reward into a difference of two of these.
  const prospects = new Float32Array(steps);
  const { luckSize = 0 } = arena;
  const luck = new Luck(steps, luckSize);
  const totals = noPlay();
  played.clear();
  unfinished.clear();

  // A segment that the rules did not end takes its outcome from the value of its last position, found below.
  const segments: Segment[] = [];
  const bootstraps: { segment: Segment; sign: number }[] = [];
  const open: number[][] = games.map(() => []);
  const close = (slot: number, game: Episode) => {
    const segment = { steps: open[slot], outcome: (game.result ?? 0) + shaping * game.lead };
    segments.push(segment);
    open[slot] = [];
    if (game.result !== undefined) return;
    observe(game, unfinished, bootstraps.length);
    bootstraps.push({ segment, sign: signOf(game) });
  };

  for (let first = 0; first < steps; first += games.length) {
    const acting = Math.min(games.length, steps - first);
    for (let slot = 0; slot < acting; slot++) observe(games[slot], played, first + slot);
    const batch = sliceOf(space, played.batch, first, first + acting);
    const { logits, values: estimates } = network.predict(batch);
    values.set(estimates, first);
    for (let slot = 0; slot < acting; slot++) {
      const game = games[slot];
      const step = first + slot;
      const start = batch.starts[slot];
      logSoftmax(logits, start, start + batch.counts[slot]);
      const row = sampleFrom(logits, start, start + batch.counts[slot], rng);
      seats[step] = game.seat;
      prospects[step] = values[step] + shaping * signOf(game) * game.lead;
      choices[step] = row - start;
      logProbabilities[step] = logits[row];
      open[slot].push(step);
      game.step(choices[step]);
      if (luckSize > 0) luck.note(step, game.luck as Float32Array, values[step]);
      if (game.result === undefined && !game.truncated) continue;
      totals.games++;
      totals.truncated += +game.truncated;
      totals.length += game.length;
      totals.result += game.result ?? 0;
      close(slot, game);
      games[slot] = startGame();
    }
  }
  for (const [slot, game] of games.entries()) close(slot, game);
  const lastValues = network.predict(sliceOf(space, unfinished.batch, 0, bootstraps.length)).values;
  for (const [index, { segment, sign }] of bootstraps.entries()) segment.outcome += sign * lastValues[index];

  if (luckSize > 0) luck.remove(segments, seats, prospects);
  const errors = new Float32Array(steps);
  for (const segment of segments) estimateAdvantages(segment, seats, prospects, task.lambda, errors);
  const returns = errors.map((error, step) => error + values[step]);
  const advantages = standardised(task.evenStakes ? evenStakes(errors, values) : errors);
  totals.errorVariance = steps * momentsOf(errors).variance;
  totals.returnVariance = steps * momentsOf(returns).variance;

  const notes: Notes = { choices, logProbabilities, advantages, returns };
  const parcels = packMinibatches(space, played.batch, notes, task.minibatches, rng);
  const table = { seed: shard.table.seed, started, games: games.map((game) => game.save()) };
  return { table, parcels, totals };
}

/** Turns what seat 0 has into what the deciding seat has, or back. */
function signOf({ seat }: Episode): number {
  return seat === 0 ? 1 : -1;
}

function standardised(numbers: Float32Array): Float32Array {
  const { mean, variance } = momentsOf(numbers);
  return numbers.map((value) => (value - mean) / Math.sqrt(variance + 1e-8));
}

function momentsOf(numbers: Float32Array): { mean: number; variance: number } {
  const mean = numbers.reduce((sum, value) => sum + value, 0) / numbers.length;
  return { mean, variance: numbers.reduce((sum, value) => sum + (value - mean) ** 2, 0) / numbers.length };
}
