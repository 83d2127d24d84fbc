import { InputError } from '../env/errors.ts';
import { traceNetwork } from './graph.ts';
import { type FeatureSizes, inputSizes } from './inputs.ts';
import { type Architecture, createModel, type Model } from './model.ts';
import { isWithinLimits } from './model-file.ts';
import type { Inputs, Ops, Outputs } from './ops.ts';
import type { ScorerOptions } from './scorer.ts';

/** A user's network, which is told the size that was asked for. */
export type SizedNetwork = <Value>(ops: Ops<Value>, inputs: Inputs<Value>, size: ScorerOptions) => Outputs<Value>;

export interface ModelOptions extends Partial<ScorerOptions> {
  /** The name of the observation that it reads; by default `candidates`. */
  encoding?: string;
  /** By default the candidate scorer. */
  network?: SizedNetwork;
  features?: FeatureSizes;
  seed?: number;
}

export function graphOf(network: SizedNetwork, { width, depth }: ScorerOptions) {
  return traceNetwork((ops, inputs) => network(ops, inputs, { width, depth }));
}

/** Throws if the observation has more than a network of `context` and `rows` would read. */
export function checkOnlyRows({ encoding, space = {} }: Architecture): void {
  const more = Object.keys(space).filter((name) => name !== 'context' && name !== 'rows');
  if (more.length > 0)
    throw new InputError(
      `The encoding "${encoding}" has ${more.join(', ')}, so it needs a network on the public operations: network=FILE.`,
    );
}

/** A network with random weights. */
export function makeModel({
  encoding,
  network,
  features,
  width = 32,
  depth = 2,
  critic = 0,
  seed = 0,
}: ModelOptions = {}): Model {
  const architecture: Architecture = { width, depth, features, ...inputSizes(encoding, features) };
  if (!isWithinLimits({ ...architecture, critic }))
    throw new InputError(`There can be no network of width ${width}, depth ${depth} and critic ${critic}.`);
  if (network) return createModel({ ...architecture, graph: graphOf(network, architecture) }, seed);
  checkOnlyRows(architecture);
  if (encoding === 'planes')
    throw new InputError('The built-in network reads no hexes. The encoding "planes" needs network=FILE.');
  return createModel({ ...architecture, ...(critic > 0 && { critic }) }, seed);
}
