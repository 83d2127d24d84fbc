// Settings that would run out of memory in the middle of a run are refused before it.
import { InputError } from '../../env/errors.ts';
import { type Architecture, networkOf } from '../../models/model.ts';
import { measure, USUAL_ROWS } from '../../models/shapes.ts';
import { type DescentSettings, MAX_UPDATE_STEPS } from './minibatches.ts';

/** An update's features are held twice over, so this is about 4 GB. */
const MAX_HELD_FLOATS = 2 ** 29;
/** A gradient keeps several copies of each unit's output for each of a decision's options, and wasm has only a few GB. */
const MAX_SHARD_UNITS = 2 ** 24;
/** The limit for a network of any form. A gradient holds up to four copies of each number, so this is 3 of wasm's 4 GB. */
const MAX_SHARD_FLOATS = 3 * 2 ** 26;

/**
 * `held` names the steps of one update, and `batches` any other setting that is a number of decisions in one pass.
 */
export function checkMemory(
  settings: DescentSettings,
  architecture: Architecture,
  held: [string, number],
  batches = {},
): void {
  const { backend, minibatch, steps = Infinity, shards } = settings;
  const { width, depth, tfjs } = architecture;
  const { floats, inputFloats } = measure(networkOf(architecture), architecture);
  const mostHeld = Math.min(
    MAX_UPDATE_STEPS,
    Math.floor(MAX_HELD_FLOATS / Math.max(architecture.contextSize, inputFloats / 2)),
  );
  if (held[1] > mostHeld) throw new InputError(`With this encoding, ${held[0]} must be at most ${mostHeld}.`);
  // A tfjs model cannot be looked into, but each of its rows is given a copy of the context.
  const each = tfjs ? inputFloats + USUAL_ROWS * architecture.contextSize : floats;
  const most =
    backend === 'wasm'
      ? shards * Math.floor(Math.min(MAX_SHARD_UNITS / (width * depth), MAX_SHARD_FLOATS / each))
      : Infinity;
  for (const [name, size] of Object.entries({ minibatch, ...batches })) {
    if (size < shards) throw new InputError(`Bad training settings: ${name} must be at least shards.`);
    if (Math.min(size, held[1], steps) > most)
      throw new InputError(`With this network, ${name} must be at most ${most}, or there must be more shards.`);
  }
}
