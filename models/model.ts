import { InputError } from '../env/errors.ts';
import { Rng } from '../env/random.ts';
import { type Graph, networkOfGraph } from './graph.ts';
import type { FeatureSizes, InputSizes } from './inputs.ts';
import type { Network } from './ops.ts';
import { candidateScorer, type ScorerOptions } from './scorer.ts';
import { type Layer, layersOf } from './shapes.ts';

export const MAX_DEPTH = 16;

/** Enough to build a network again. It is the candidate scorer unless it has a `graph`, `tfjs` or `value`. */
export interface Architecture extends ScorerOptions, InputSizes {
  graph?: Graph;
  /** The shapes of the weights of a user's tfjs model. */
  tfjs?: number[][];
  features?: FeatureSizes;
  /** Set for a value network, to the version of its layout. */
  value?: number;
}

/** A network as plain data. */
export interface Model {
  architecture: Architecture;
  /** Every learned number, layer after layer as `layersOf` lists them. */
  weights: Float32Array;
}

/** The files that a model cannot run without. A model file never names them, so loading one runs no code. */
export interface OwnCode {
  network?: string;
  features?: string;
}

/** The network that an architecture describes, as a function over the operations. */
export function networkOf(architecture: Architecture): Network {
  if (architecture.value)
    throw new InputError('A value model has no policy network. It trains with --learner value, and exports as js.');
  return architecture.graph ? networkOfGraph(architecture.graph) : candidateScorer(architecture);
}

export function weightCount(layers: readonly Layer[]): number {
  return layers[layers.length - 1].end;
}

/** Uniform random weights and zero biases. */
export function startingWeights(layers: readonly Layer[], seed: number): Float32Array {
  const rng = new Rng(seed);
  const weights = new Float32Array(weightCount(layers));
  for (const { inputs, gain, weightAt, biasAt } of layers)
    for (let at = weightAt; at < biasAt; at++) weights[at] = (2 * rng.float() - 1) * gain * Math.sqrt(3 / inputs);
  return weights;
}

/** A model of this architecture with random weights. `makeModel` also makes the architecture. */
export function createModel(architecture: Architecture, seed: number): Model {
  return { architecture, weights: startingWeights(layersOf(networkOf(architecture), architecture), seed) };
}

/** The networks that ship in the package. */
export type ShippedName = 'general' | 'consul';
