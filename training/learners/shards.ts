// An update is cut into shards, which are a setting, and the shards are dealt out into tasks, which suit the machine.
// Each shard is worked out alone and they are added in order, so the model does not depend on the tasks.
import type { Architecture } from '../../models/model.ts';
import { fitsSimd } from '../../models/simd/network.ts';
import { MAX_SHARDS, type Settings } from '../settings.ts';

const LEAST_SHARDS = 2;
/** A shard's statistics, such as the spread of its advantages, need about this many steps. */
const LEAST_STEPS = 1024;
/** The least that makes a call of the network worth its cost: decisions of a gradient, and games that step together. */
const LEAST_IN_SIMD = { decisions: 64, games: 8 };
const LEAST_IN_TFJS = { decisions: 512, games: 32 };

/** As many shards as an update of this many steps and games can be cut into at little cost. */
export function fittingShards(
  { backend, minibatch }: Settings<{ minibatch: number }>,
  architecture: Architecture,
  steps: number,
  games = Infinity,
): number {
  if (backend !== 'wasm') return LEAST_SHARDS;
  const least = fitsSimd(architecture) ? LEAST_IN_SIMD : LEAST_IN_TFJS;
  const most = Math.min(steps / LEAST_STEPS, minibatch / least.decisions, games / least.games, MAX_SHARDS);
  return Math.max(LEAST_SHARDS, Math.floor(most));
}

/** One shard's part of a whole number. */
export const shareOf = (whole: number, shard: number, shards: number) => Math.ceil((whole - shard) / shards);

/** The shards in order, in as few tasks as keep the busiest thread's share least. */
export function dealtOut<Shard>(shards: Shard[], threads: number): Shard[][] {
  const each = Math.ceil(shards.length / threads);
  return Array.from({ length: Math.ceil(shards.length / each) }, (_, task) =>
    shards.slice(task * each, (task + 1) * each),
  );
}
