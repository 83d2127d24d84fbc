import * as tf from '@tensorflow/tfjs-core';
import type { Batch } from '../batch.ts';
import { boardSize, HEX_CHANNELS, type InputSizes } from '../inputs.ts';
import { type Layer, layersOf, weightCount } from '../model.ts';
import { type Activation, type Inputs, type Kernels, type Network, type Outputs, opsOn } from '../ops.ts';
import { lineOps } from './lines.tfjs.ts';
import { forwardStep, type Matrix, recordedStep } from './step.tfjs.ts';

/** The weight and the bias of each layer in turn. */
type Parameters = readonly tf.Tensor[];

/** The kernel behind `tf.fused.matMul`, whose own checks and gradient take longer than a small product does. */
function fusedDense(x: Matrix, weight: Matrix, bias: tf.Tensor, activation: Activation): Matrix {
  const reshape = (tensor: tf.Tensor, shape: number[]) =>
    tf.engine().runKernel<Matrix>(tf.Reshape, { x: tensor }, { shape });
  const inputs = { a: reshape(x, [1, ...x.shape]), b: reshape(weight, [1, ...weight.shape]), bias };
  const options = { transposeA: false, transposeB: false, activation: activation === 'relu' ? 'relu' : 'linear' };
  return reshape(tf.engine().runKernel<Matrix>(tf._FusedMatMul, inputs, options), [x.shape[0], weight.shape[1]]);
}

function whereActive(dy: Matrix, y: Matrix): Matrix {
  return tf.mul(dy, tf.step(y));
}

/**
 * The operations on the fast kernels of the wasm backend, where matMul with a transpose flag (the stock gradient) is
 * ten times slower than transposing first. `constants`, given only for a gradient step, are inputs that need no slope.
 */
function tunedOps(
  layers: readonly Layer[],
  parameters: Parameters,
  lines: ReturnType<typeof lineOps>,
  constants?: Matrix[],
): Kernels<Matrix> {
  const step = constants ? recordedStep : forwardStep;
  return {
    dense(name, x, _units, { activation = 'none' } = {}) {
      const index = layers.findIndex((layer) => layer.name === name);
      const weight = parameters[2 * index] as Matrix;
      const bias = parameters[2 * index + 1];
      const isConstant = constants?.includes(x);
      return step(
        isConstant ? [weight, bias] : [x, weight, bias],
        () => fusedDense(x, weight, bias, activation),
        (dy, y, savedX) => {
          const dz = activation === 'relu' ? whereActive(dy, y) : dy;
          const dWeight = tf.matMul(tf.transpose(savedX), dz);
          // The kernel has just packed dz, so a second product is cheaper than a sum.
          const dBias = tf.reshape(tf.matMul(tf.ones([1, x.shape[0]]), dz), bias.shape);
          return isConstant ? [dWeight, dBias] : [tf.matMul(dz, tf.transpose(weight)), dWeight, dBias];
        },
        x,
      );
    },
    // biome-ignore format: one line
    add: (a, b) => step([a, b], () => tf.add(a, b), (dy) => [dy, dy]),
    // biome-ignore format: one line
    relu: (x) => step([x], () => tf.relu(x), (dy, y) => [whereActive(dy, y)]),
    ...lines,
    neighbours(x) {
      const around = lines.neighbours(x);
      if (constants?.includes(x)) constants.push(around);
      return around;
    },
  };
}

/** Given a batch's outputs, which it may overwrite, a loss returns its slope at each of them. */
export type Loss = (outputs: Outputs<Float32Array>) => Outputs<Float32Array>;

/** A network with fixed weights on the current tfjs backend. Dispose of it after use. */
export interface TrainableNetwork {
  predict(batch: Batch): Outputs<Float32Array>;
  /** The gradient of a loss summed over the batch, laid out like the weights. */
  gradient(batch: Batch, loss: Loss): Float32Array;
  dispose(): void;
}

function upload({ context, rows, starts }: Batch, sizes: InputSizes): Inputs<Matrix> {
  const decisions = starts.length - 1;
  const whole = tf.tensor2d(context, [decisions, sizes.contextSize]);
  const board = boardSize(sizes);
  return {
    context: board > 0 ? tf.slice(whole, [0, board]) : whole,
    rows: tf.tensor2d(rows, [starts[decisions], sizes.rowSize]),
    // Without a board, `layersOf` has made sure that nothing reads this.
    hexes: board > 0 ? tf.reshape<tf.Rank.R2>(tf.slice(whole, [0, 0], [decisions, board]), [-1, HEX_CHANNELS]) : whole,
  };
}

export class TunedNetwork implements TrainableNetwork {
  private readonly network: Network;
  private readonly sizes: InputSizes;
  private readonly layers: readonly Layer[];
  private readonly parameters: tf.Tensor[];

  constructor(network: Network, sizes: InputSizes, weights: Float32Array) {
    this.network = network;
    this.sizes = sizes;
    this.layers = layersOf(network, sizes);
    this.parameters = this.layers.flatMap(({ inputs, units, weightAt, biasAt, end }) => [
      tf.tensor2d(weights.subarray(weightAt, biasAt), [inputs, units]),
      tf.tensor1d(weights.subarray(biasAt, end)),
    ]);
  }

  /** Uploads a batch, and returns the forward pass over it. */
  private prepare(batch: Batch, learning: boolean): () => Outputs<Matrix> {
    const inputs = upload(batch, this.sizes);
    const lines = lineOps(batch, this.sizes.rowSize, learning);
    const ops = opsOn(tunedOps(this.layers, this.parameters, lines, learning ? Object.values(inputs) : undefined));
    return () => this.network(ops, inputs);
  }

  predict(batch: Batch): Outputs<Float32Array> {
    const outputs = tf.tidy(() => ({ ...this.prepare(batch, false)() }));
    // Read outside tidy, which would search every number of its result for tensors.
    const numbers = read(outputs);
    tf.dispose(outputs);
    return numbers;
  }

  gradient(batch: Batch, loss: Loss): Float32Array {
    const gradient = new Float32Array(weightCount(this.layers));
    tf.tidy(() => {
      const forward = this.prepare(batch, true);
      const objective = () => {
        const outputs = forward();
        const slopes = loss(read(outputs));
        const { logits, values } = outputs;
        // Softmax over ragged rows is a plain loop, so the loss enters the tape as its slopes alone.
        const backward = () => [tf.tensor2d(slopes.logits, logits.shape), tf.tensor2d(slopes.values, values.shape)];
        return recordedStep([logits, values], () => tf.zeros([1, 1]), backward);
      };
      let at = 0;
      for (const part of tf.grads(objective)(this.parameters)) {
        gradient.set(part.dataSync(), at);
        at += part.size;
      }
    });
    return gradient;
  }

  dispose(): void {
    tf.dispose(this.parameters);
  }
}

function read({ logits, values }: Outputs<Matrix>) {
  return { logits: logits.dataSync<'float32'>(), values: values.dataSync<'float32'>() };
}
