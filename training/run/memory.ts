// Settings that would run out of memory in the middle of a run are refused before it.
import { InputError } from '../../env/errors.ts';
import { type Architecture, floatsPerDecision } from '../../models/model.ts';
import type { Settings } from '../settings.ts';

/** A rollout's features are held twice over, so this is about 4 GB. */
const MAX_ROLLOUT_FLOATS = 2 ** 29;
/** A gradient keeps several copies of each unit's output for each of a decision's options, and wasm has only a few GB. */
const MAX_SHARD_UNITS = 2 ** 24;
/** The limit for a network of any form. A gradient holds up to four copies of each number, so this is 3 of wasm's 4 GB. */
const MAX_SHARD_FLOATS = 3 * 2 ** 26;

export function checkMemory(settings: Settings, architecture: Architecture): void {
  const { backend, minibatch, games, horizon, steps = Infinity, shards } = settings;
  const { contextSize, width, depth } = architecture;
  const mostPlayed = Math.floor(MAX_ROLLOUT_FLOATS / contextSize);
  if (games * horizon > mostPlayed)
    throw new InputError(`With this encoding, games × horizon must be at most ${mostPlayed}.`);
  if (backend !== 'wasm') return;
  const perShard = Math.floor(
    Math.min(MAX_SHARD_UNITS / (width * depth), MAX_SHARD_FLOATS / floatsPerDecision(architecture)),
  );
  for (const [name, size] of Object.entries({ minibatch, games }))
    if (Math.min(size, games * horizon, steps) > shards * perShard)
      throw new InputError(
        `With this network, ${name} must be at most ${shards * perShard}, or there must be more shards.`,
      );
}
