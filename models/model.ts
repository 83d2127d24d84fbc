import * as z from 'zod';
import { HEX_COUNT } from '../env/board/hex.ts';
import { InputError } from '../env/errors.ts';
import { Rng } from '../env/random.ts';
import { type Graph, MAX_WIDTH, networkOfGraph } from './graph.ts';
import { AROUND } from './hex-links.ts';
import { boardSize, type FeatureSizes, HEX_CHANNELS, type InputSizes } from './inputs.ts';
import { type Kernels, type Network, opsOn } from './ops.ts';
import { candidateScorer, type ScorerOptions } from './scorer.ts';

export const MAX_DEPTH = 16;
const MAX_WEIGHTS = 2 ** 25;

const featureCount = z.int().min(0).max(MAX_WIDTH).default(0);
export const featureSizesSchema = z.object({
  name: z.string().min(1).max(100),
  context: featureCount,
  row: featureCount,
  fingerprint: z
    .string()
    .regex(/^[\w.-]{1,64}$/)
    .optional(),
});

/** Enough to build a network again. It is the candidate scorer unless it has a `graph` or `tfjs`. */
export interface Architecture extends ScorerOptions, InputSizes {
  graph?: Graph;
  /** The shapes of the weights of a user's tfjs model. */
  tfjs?: number[][];
  features?: FeatureSizes;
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
  return architecture.graph ? networkOfGraph(architecture.graph) : candidateScorer(architecture);
}

interface Shape {
  per: 'decision' | 'row' | 'hex';
  columns: number;
}

/** Finds a network's layers, and checks that its parts fit, by running it on shapes alone. */
export function layersOf(network: Network, sizes: InputSizes, onResult?: (shape: Shape) => void): Layer[] {
  const layers: Layer[] = [];
  const fit = (what: string, found: Shape, { per, columns = found.columns }: Partial<Shape>): Shape => {
    if (found.per === 'hex' && sizes.encoding !== 'planes')
      throw new InputError(`${what} is given hexes, which only the encoding "planes" has.`);
    if (found.per === per && found.columns === columns) return found;
    throw new InputError(`${what} needs ${columns} numbers a ${per}, not ${found.columns} a ${found.per}.`);
  };
  const kernels: Kernels<Shape> = {
    dense(name, x, units, { gain = Math.SQRT2 } = {}) {
      const { per, columns: inputs } = fit(`The layer "${name}"`, x, x);
      if (layers.some((layer) => layer.name === name)) throw new InputError(`Two layers are named "${name}".`);
      const weightAt = layers.at(-1)?.end ?? 0;
      const biasAt = weightAt + inputs * units;
      if (biasAt + units > MAX_WEIGHTS) throw new InputError(`A network has at most ${MAX_WEIGHTS} weights.`);
      layers.push({ name, inputs, units, gain, weightAt, biasAt, end: biasAt + units });
      return { per, columns: units };
    },
    add: (a, b) => fit('add', b, a),
    relu: (x) => fit('relu', x, x),
    toRows: (x) => ({ ...fit('toRows', x, { per: 'decision' }), per: 'row' }),
    meanOfRows: (x) => ({ ...fit('meanOfRows', x, { per: 'row' }), per: 'decision' }),
    toHexes: (x) => ({ ...fit('toHexes', x, { per: 'decision' }), per: 'hex' }),
    meanOfHexes: (x) => ({ ...fit('meanOfHexes', x, { per: 'hex' }), per: 'decision' }),
    atActions: (x) => ({ ...fit('atActions', x, { per: 'hex' }), per: 'row' }),
    neighbours(x) {
      if (x.columns > MAX_WIDTH) throw new InputError(`neighbours takes at most ${MAX_WIDTH} numbers a hex.`);
      return { ...fit('neighbours', x, { per: 'hex' }), columns: AROUND * x.columns };
    },
  };
  const watched = Object.entries(kernels).map(([name, kernel]) => [
    name,
    (...given: unknown[]) => {
      const result: Shape = kernel(...given);
      onResult?.(result);
      return result;
    },
  ]);
  const { logits, values } = network<Shape>(opsOn(onResult ? Object.fromEntries(watched) : kernels), {
    context: { per: 'decision', columns: sizes.contextSize - boardSize(sizes) },
    rows: { per: 'row', columns: sizes.rowSize },
    hexes: { per: 'hex', columns: HEX_CHANNELS },
  });
  fit('logits', logits, { per: 'row', columns: 1 });
  fit('values', values, { per: 'decision', columns: 1 });
  return layers;
}

/** A decision has five to seven options on average, so eight rows leave a margin. */
const LINES = { decision: 1, row: 8, hex: HEX_COUNT };

/** About how many numbers a decision takes, in a network's inputs and in the results of all its operations. */
export function floatsPerDecision(architecture: Architecture): number {
  let floats = architecture.contextSize + LINES.row * architecture.rowSize;
  // A tfjs model cannot be looked into, but each of its rows is given a copy of the context.
  if (architecture.tfjs) return floats + LINES.row * architecture.contextSize;
  layersOf(networkOf(architecture), architecture, ({ per, columns }) => {
    floats += LINES[per] * columns;
  });
  return floats;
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
