import * as tf from '@tensorflow/tfjs-core';
import { type Batch, tensorOf } from '../../env/observations/batch.ts';
import { widthOf } from '../../env/observations/space.ts';
import { bind } from '../bind.ts';
import { axisOf, type InputSizes, spaceOf } from '../inputs.ts';
import { weightCount } from '../model.ts';
import type { Inputs, Network, Outputs } from '../ops.ts';
import { type Layer, layersOf } from '../shapes.ts';
import { tfjsKernels } from './kernels.tfjs.ts';
import { type Matrix, step, type Value } from './step.tfjs.ts';

/** Given a batch's outputs, which it may overwrite, a loss returns its slope at each of them. */
export type Slopes = (outputs: Outputs<Float32Array>) => Outputs<Float32Array>;

/** A network with fixed weights on the current tfjs backend. Dispose of it after use. Its batches have no spare room. */
export interface TrainableNetwork {
  predict(batch: Batch): Outputs<Float32Array>;
  /** The gradient of a loss summed over the batch, laid out like the weights. */
  gradient(batch: Batch, loss: Slopes): Float32Array;
  dispose(): void;
}

export function upload(batch: Batch, sizes: InputSizes): Inputs<Value> {
  const values = Object.entries(spaceOf(sizes)).map(([name, space]) => {
    const [numbers, width] = [tensorOf(batch, name), widthOf(space)];
    const tensor = numbers.length > 0 ? tf.tensor2d(numbers, [numbers.length / width, width]) : tf.zeros([1, width]);
    return [name, { tensor, axis: axisOf(space), isLearned: false }];
  });
  return Object.fromEntries(values);
}

function read({ logits, values }: Outputs<Matrix>) {
  return { logits: logits.dataSync<'float32'>(), values: values.dataSync<'float32'>() };
}

export class TunedNetwork implements TrainableNetwork {
  private readonly network: Network;
  private readonly sizes: InputSizes;
  private readonly layers: readonly Layer[];
  /** The weight and the bias of each layer in turn. */
  private readonly parameters: Matrix[];

  constructor(network: Network, sizes: InputSizes, weights: Float32Array) {
    this.network = network;
    this.sizes = sizes;
    this.layers = layersOf(network, sizes);
    this.parameters = this.layers.flatMap(({ inputs, units, weightAt, biasAt, end }) => [
      tf.tensor2d(weights.subarray(weightAt, biasAt), [inputs, units]),
      tf.tensor(weights.subarray(biasAt, end)) as Matrix,
    ]);
  }

  private forward(batch: Batch, isLearned: boolean): Outputs<Value> {
    const parametersOf = (name: string) => {
      const first = 2 * this.layers.findIndex((layer) => layer.name === name);
      return this.parameters.slice(first, first + 2).map((tensor) => ({ tensor, axis: 1, isLearned }));
    };
    return bind(this.network, tfjsKernels(batch, parametersOf), this.sizes)(upload(batch, this.sizes));
  }

  predict(batch: Batch): Outputs<Float32Array> {
    const outputs = tf.tidy(() => {
      const { logits, values } = this.forward(batch, false);
      return { logits: logits.tensor, values: values.tensor };
    });
    // Read outside tidy, which would search every number of its result for tensors.
    const numbers = read(outputs);
    tf.dispose(outputs);
    return numbers;
  }

  gradient(batch: Batch, loss: Slopes): Float32Array {
    const gradient = new Float32Array(weightCount(this.layers));
    const objective = () => {
      const { logits, values } = this.forward(batch, true);
      const slopes = loss(read({ logits: logits.tensor, values: values.tensor }));
      // Softmax over ragged rows is a plain loop, so the loss enters the tape as its slopes alone.
      const backward = () => [
        () => tf.tensor2d(slopes.logits, logits.tensor.shape),
        () => tf.tensor2d(slopes.values, values.tensor.shape),
      ];
      return step(1, [logits, values], () => tf.zeros([1, 1]), backward).tensor;
    };
    tf.tidy(() => {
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
