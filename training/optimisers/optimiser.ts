import * as z from 'zod';
import { InputError } from '../../env/errors.ts';
import { type Model, networkOf } from '../../models/model.ts';
import { layersOf } from '../../models/shapes.ts';
import { Divergence } from '../divergence.ts';
import { type Adam, createAdam, stepAdam } from './adam.ts';
import { type Bases, createBases, stepSoap } from './soap.ts';

export const OPTIMISERS = ['adam', 'soap'] as const;

/** Plain data, so a learner can keep it in its state. */
export interface Optimiser {
  adam: Adam;
  /** Only for `soap`. */
  bases?: Bases;
}

export interface StepOptions {
  learningRate: number;
  /** The number of decisions over which the gradient is a sum. */
  count?: number;
  /** The mean gradient is scaled down to this length. */
  maxGradientNorm?: number;
  /** The weights shrink by this times the learning rate. */
  weightDecay?: number;
}

const layersIn = ({ architecture }: Model) => layersOf(networkOf(architecture), architecture);

/** The first state of Adam (the default) or SOAP for a model, which `stepOptimiser` takes. */
export function createOptimiser(model: Model, kind: (typeof OPTIMISERS)[number] = 'adam'): Optimiser {
  if (!OPTIMISERS.includes(kind)) throw new InputError(`An optimiser is ${OPTIMISERS.join(' or ')}, not "${kind}".`);
  if (kind === 'soap' && model.architecture.tfjs)
    throw new InputError('A tfjs model is trained only by the optimiser "adam".');
  return { adam: createAdam(model.weights.length), bases: kind === 'soap' ? createBases(layersIn(model)) : undefined };
}

/** Every worker waits for this sum, so it takes four parts at a pass. It rounds as it would for one at a time. */
export function sumOf(parts: Float32Array[], length: number): Float32Array {
  const { fround } = Math;
  const sum = new Float32Array(length);
  let first = 0;
  for (; first + 4 <= parts.length; first += 4) {
    const [a, b, c, d] = parts.slice(first);
    for (let at = 0; at < length; at++) sum[at] = fround(fround(fround(sum[at] + a[at]) + b[at]) + c[at]) + d[at];
  }
  for (const part of parts.slice(first)) for (let at = 0; at < length; at++) sum[at] += part[at];
  return sum;
}

/** Moves a model's weights one step down the sum of these gradients, which are added in order. */
export function stepOptimiser(
  { adam, bases }: Optimiser,
  { weights }: Model,
  gradients: Float32Array[],
  options: StepOptions,
): void {
  const { learningRate, count = 1, maxGradientNorm = Infinity, weightDecay = 0 } = options;
  if (!(learningRate >= 0) || gradients.some(({ length }) => length !== weights.length))
    throw new InputError('A step takes a list of gradients that are laid out like the weights, and a learningRate.');
  const gradient = sumOf(gradients, weights.length);
  let squares = 0;
  for (let at = 0; at < gradient.length; at++) squares += gradient[at] * gradient[at];
  if (!Number.isFinite(squares)) throw new Divergence('the gradient is not finite. Try a lower learningRate.');
  const scale = Math.min(1 / count, maxGradientNorm / Math.sqrt(squares));
  for (let at = 0; at < gradient.length; at++) gradient[at] *= scale;
  for (let at = 0; at < gradient.length; at++) weights[at] *= 1 - learningRate * weightDecay;
  if (bases) stepSoap(adam, bases, weights, gradient, learningRate);
  else stepAdam(adam, weights, gradient, learningRate);
}

export const floatsOf = (length: number) =>
  z.instanceof(Float32Array).refine((numbers) => numbers.length === length, 'it does not fit the model');

/** What a checkpoint must hold of a model's optimiser. */
export function storedOptimiser(model: Model) {
  const { length } = model.weights;
  const axes = (size: number) =>
    z.object({ size: z.literal(size), covariance: floatsOf(size ** 2), basis: floatsOf(size ** 2) });
  const [first, ...rest] = (model.architecture.tfjs ? [] : layersIn(model)).map(({ weightAt, inputs, units }) =>
    z.object({ at: z.literal(weightAt), inputs: axes(inputs + 1), units: axes(units) }),
  );
  return {
    adam: z.object({ steps: z.int().min(0), mean: floatsOf(length), meanSquare: floatsOf(length) }),
    bases: first ? z.tuple([first, ...rest]).optional() : z.undefined(),
  };
}
