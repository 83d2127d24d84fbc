import * as tf from '@tensorflow/tfjs-core';
import type { Batch } from './batch.ts';
import { type InputSizes, type Layer, layersOf, weightCount } from './model.ts';
import type { Network, Ops, Outputs } from './ops.ts';

type Matrix = tf.Tensor2D;
/** The weight and the bias of each layer in turn. */
type Parameters = readonly tf.Tensor[];

/**
 * One step of a network, with a gradient of our own: tfjs-core has none in Node, and the stock ones are slow.
 * `backward` gets the slope at the output, the output and the first input, and returns the slope at each input.
 */
type Step = (
  inputs: tf.Tensor[],
  forward: () => Matrix,
  backward: (dy: Matrix, y: Matrix, x: Matrix) => tf.Tensor[],
) => Matrix;

const recordedStep: Step = (inputs, forward, backward) =>
  tf.customGrad((...args) => {
    const value = forward();
    (args.at(-1) as tf.GradSaveFunc)([value, inputs[0]]);
    return { value, gradFunc: (dy: Matrix, [y, x]: tf.Tensor[]) => backward(dy, y as Matrix, x as Matrix) };
  })(...inputs);

const forwardStep: Step = (_inputs, forward) => forward();

function whereActive(dy: Matrix, y: Matrix): Matrix {
  return tf.mul(dy, tf.step(y));
}

/** The operations between decisions and their rows. On wasm, gatherND is a hundred times faster than gather. */
export function raggedOps(starts: Int32Array, learning: boolean): Pick<Ops<Matrix>, 'toRows' | 'meanOfRows'> {
  const step = learning ? recordedStep : forwardStep;
  const decisions = starts.length - 1;
  const owner = new Int32Array(starts[decisions]);
  for (let decision = 0; decision < decisions; decision++)
    for (let row = starts[decision]; row < starts[decision + 1]; row++) owner[row] = decision;
  const owners = tf.tensor2d(owner, [owner.length, 1], 'int32');
  const repeat = (x: Matrix) => tf.gatherND(x, owners) as Matrix;
  const sum = (x: Matrix) => tf.scatterND(owners, x, [decisions, x.shape[1]]) as Matrix;
  const divide = (x: Matrix) => {
    const shares = Float32Array.from(starts.subarray(1), (end, decision) => 1 / (end - starts[decision]));
    return tf.mul<Matrix>(x, tf.tensor2d(shares, [decisions, 1]));
  };
  // biome-ignore format: a line each
  return {
    toRows: (x) => step([x], () => repeat(x), (dy) => [sum(dy)]),
    meanOfRows: (x) => step([x], () => divide(sum(x)), (dy) => [repeat(divide(dy))]),
  };
}

/**
 * The operations on the fast kernels of the wasm backend, where matMul with a transpose flag (the stock gradient) is
 * ten times slower than transposing first. `constants`, given only for a gradient step, are inputs that need no slope.
 */
function tunedOps(
  layers: readonly Layer[],
  parameters: Parameters,
  starts: Int32Array,
  constants?: Matrix[],
): Ops<Matrix> {
  const step = constants ? recordedStep : forwardStep;
  return {
    dense(name, x, _units, { activation = 'none' } = {}) {
      const index = layers.findIndex((layer) => layer.name === name);
      const weight = parameters[2 * index] as Matrix;
      const bias = parameters[2 * index + 1];
      const isConstant = constants?.includes(x);
      return step(
        isConstant ? [weight, bias] : [x, weight, bias],
        () =>
          tf.fused.matMul({ a: x, b: weight, bias, activation: activation === 'relu' ? 'relu' : 'linear' }) as Matrix,
        (dy, y, savedX) => {
          const dz = activation === 'relu' ? whereActive(dy, y) : dy;
          const dWeight = tf.matMul(tf.transpose(isConstant ? x : savedX), dz);
          // The kernel has just packed dz, so a second product is cheaper than a sum.
          const dBias = tf.reshape(tf.matMul(tf.ones([1, x.shape[0]]), dz), bias.shape);
          return isConstant ? [dWeight, dBias] : [tf.matMul(dz, tf.transpose(weight)), dWeight, dBias];
        },
      );
    },
    // biome-ignore format: one line
    add: (a, b) => step([a, b], () => tf.add(a, b), (dy) => [dy, dy]),
    // biome-ignore format: one line
    relu: (x) => step([x], () => tf.relu(x), (dy, y) => [whereActive(dy, y)]),
    ...raggedOps(starts, constants !== undefined),
  };
}

/** Given a batch's outputs, which it may overwrite, a loss returns its slope at each of them. */
export type Loss = (outputs: Outputs<Float32Array>) => Outputs<Float32Array>;

/** A network with fixed weights on the current tfjs backend. Dispose of it after use. */
export class TunedNetwork {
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
  private prepare({ context, rows, starts }: Batch, learning: boolean): () => Outputs<Matrix> {
    const decisions = starts.length - 1;
    const inputs = {
      context: tf.tensor2d(context, [decisions, this.sizes.contextSize]),
      rows: tf.tensor2d(rows, [starts[decisions], this.sizes.rowSize]),
    };
    const constants = learning ? [inputs.context, inputs.rows] : undefined;
    const ops = tunedOps(this.layers, this.parameters, starts, constants);
    return () => this.network(ops, inputs);
  }

  predict(batch: Batch): Outputs<Float32Array> {
    const outputs = tf.tidy(() => ({ ...this.prepare(batch, false)() }));
    // Read outside tidy, which would search every number of its result for tensors.
    const numbers = read(outputs);
    tf.dispose(outputs);
    return numbers;
  }

  /** The gradient of a loss summed over the batch, laid out like the weights. */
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
