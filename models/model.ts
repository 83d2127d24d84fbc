import { InputError } from '../env/errors.ts';
import { Rng } from '../env/random.ts';
import type { Network, Ops } from './ops.ts';
import { candidateScorer, type ScorerOptions } from './scorer.ts';

export const MAX_WIDTH = 1024;
export const MAX_DEPTH = 16;

export interface InputSizes {
  contextSize: number;
  rowSize: number;
}

/** Enough to build a network again. */
export interface Architecture extends ScorerOptions, InputSizes {}

/** A network as plain data. */
export interface Model {
  architecture: Architecture;
  /** Every learned number, layer after layer as `layersOf` lists them. */
  weights: Float32Array;
}

/** Where a dense layer lies in the weights: `inputs × units` numbers from `weightAt`, then `units` from `biasAt`. */
export interface Layer {
  name: string;
  inputs: number;
  units: number;
  gain: number;
  weightAt: number;
  biasAt: number;
  end: number;
}

export function networkOf(architecture: Architecture): Network {
  return candidateScorer(architecture);
}

interface Shape {
  per: 'decision' | 'row';
  columns: number;
}

/** Finds a network's layers, and checks that its parts fit, by running it on shapes alone. */
export function layersOf(network: Network, { contextSize, rowSize }: InputSizes): Layer[] {
  const layers: Layer[] = [];
  const fit = (what: string, found: Shape, { per, columns = found.columns }: Partial<Shape>): Shape => {
    if (found.per === per && found.columns === columns) return found;
    throw new InputError(`${what} needs ${columns} numbers a ${per}, not ${found.columns} a ${found.per}.`);
  };
  const ops: Ops<Shape> = {
    dense(name, { per, columns: inputs }, units, { gain = Math.SQRT2 } = {}) {
      if (layers.some((layer) => layer.name === name)) throw new InputError(`Two layers are named "${name}".`);
      const weightAt = layers.at(-1)?.end ?? 0;
      const biasAt = weightAt + inputs * units;
      layers.push({ name, inputs, units, gain, weightAt, biasAt, end: biasAt + units });
      return { per, columns: units };
    },
    add: (a, b) => fit('add', b, a),
    relu: (x) => x,
    toRows: (x) => ({ ...fit('toRows', x, { per: 'decision' }), per: 'row' }),
    meanOfRows: (x) => ({ ...fit('meanOfRows', x, { per: 'row' }), per: 'decision' }),
  };
  const { logits, values } = network<Shape>(ops, {
    context: { per: 'decision', columns: contextSize },
    rows: { per: 'row', columns: rowSize },
  });
  fit('logits', logits, { per: 'row', columns: 1 });
  fit('values', values, { per: 'decision', columns: 1 });
  return layers;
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

export function createModel(architecture: Architecture, seed: number): Model {
  return { architecture, weights: startingWeights(layersOf(networkOf(architecture), architecture), seed) };
}
