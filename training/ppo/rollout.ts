import { isDeepStrictEqual } from 'node:util';
import { deriveSeed, Rng } from '../../env/random.ts';
import { logSoftmax, sampleFrom } from '../../models/policy.ts';
import type { TrainableNetwork } from '../../models/tfjs/tuned.tfjs.ts';
import type { Parcel } from '../parcel.ts';
import { estimateAdvantages, evenStakes, type Segment } from './advantages.ts';
import { type Arena, type ArenaSource, type Episode, openArena } from './arena.ts';
import { Experience } from './experience.ts';
import { type NetworkTask, withNetwork } from './gradient.ts';
import type { Notes, Samples } from './loss.ts';
import { Luck } from './luck.ts';
import type { Snapshot } from './ppo.ts';

/** The games that one shard of a run is playing. */
export interface Table {
  /** The seed of every game that this table starts is derived from it. */
  seed: number;
  started: number;
  /** Saved episodes; none before the first rollout. */
  games: unknown[];
}

export interface RolloutTask extends NetworkTask {
  arena: ArenaSource;
  past: Snapshot[];
  table: Table;
  /** For sampling actions and shuffling. */
  seed: number;
  games: number;
  steps: number;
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
  table: Table;
  /** This shard's part of each minibatch, unless that is empty. */
  parcels: (Parcel<Samples> | undefined)[];
  totals: PlayTotals;
}

/**
 * Nothing is learned until a game ends, and untrained games are long. So a table begins with only this many, and adds
 * one for each that ends.
 */
const FIRST_GAMES = 12;

function noPlay(): PlayTotals {
  return { games: 0, truncated: 0, length: 0, result: 0, returnVariance: 0, errorVariance: 0 };
}

interface Ground {
  source: ArenaSource;
  arena: Arena;
  played: Experience;
  unfinished: Experience;
}

/** Only a cache: the battles stay compiled and the buffers allocated for this thread's next rollout. */
let ground: Ground | undefined;

/** Plays `steps` decisions over a table's games, and returns them ready to learn from. */
export async function rollout(task: RolloutTask): Promise<Rollout> {
  if (!ground || !isDeepStrictEqual(ground.source, task.arena)) {
    const arena = await openArena(task.arena);
    ground = { source: task.arena, arena, played: new Experience(arena), unfinished: new Experience(arena) };
  }
  const current = ground;
  await current.arena.meet?.(task.past);
  return withNetwork(task, (network) => play(task, network, current));
}

function play(task: RolloutTask, network: TrainableNetwork, { arena, played, unfinished }: Ground): Rollout {
  const { steps, shaping } = task;
  const rng = new Rng(task.seed);
  let { started } = task.table;
  const startGame = () => arena.start(deriveSeed(task.table.seed, 'game', started), started++);
  const games = task.table.games.map((saved) => arena.restore(saved));
  const finished = started - games.length;
  while (games.length < Math.min(task.games, FIRST_GAMES + finished)) games.push(startGame());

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
    unfinished.observe(game);
    bootstraps.push({ segment, sign: signOf(game) });
  };

  while (played.count < steps) {
    const first = played.count;
    const acting = Math.min(games.length, steps - first);
    for (let slot = 0; slot < acting; slot++) played.observe(games[slot]);
    const batch = played.since(first);
    const { logits, values: estimates } = network.predict(batch);
    values.set(estimates, first);
    for (let slot = 0; slot < acting; slot++) {
      const game = games[slot];
      const step = first + slot;
      logSoftmax(logits, batch.starts[slot], batch.starts[slot + 1]);
      const row = sampleFrom(logits, batch.starts[slot], batch.starts[slot + 1], rng);
      seats[step] = game.seat;
      prospects[step] = values[step] + shaping * signOf(game) * game.lead;
      choices[step] = row - batch.starts[slot];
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
  const lastValues = network.predict(unfinished.since(0)).values;
  for (const [index, { segment, sign }] of bootstraps.entries()) segment.outcome += sign * lastValues[index];

  if (luckSize > 0) luck.remove(segments, seats, prospects);
  const errors = new Float32Array(steps);
  for (const segment of segments) estimateAdvantages(segment, seats, prospects, task.lambda, errors);
  const returns = errors.map((error, step) => error + values[step]);
  const advantages = standardised(task.evenStakes ? evenStakes(errors, values) : errors);
  totals.errorVariance = steps * momentsOf(errors).variance;
  totals.returnVariance = steps * momentsOf(returns).variance;

  const order = rng.shuffle(choices.map((_, step) => step));
  const edge = (part: number) => Math.floor((part * steps) / task.minibatches);
  const notes: Notes = { choices, logProbabilities, advantages, returns };
  const parcels = Array.from({ length: task.minibatches }, (_, part) =>
    edge(part) < edge(part + 1) ? played.pack(order.subarray(edge(part), edge(part + 1)), notes) : undefined,
  );
  const table = { seed: task.table.seed, started, games: games.map((game) => game.save()) };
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
