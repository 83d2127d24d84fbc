// A user's own tfjs model, trained with the stock gradients.
import * as tf from '@tensorflow/tfjs-core';
import { InputError, messageOf } from '../../env/errors.ts';
import { type Batch, BatchWriter, ownersOf, sliceOf } from '../../env/observations/batch.ts';
import { actionOfRow } from '../../env/observations/planes-scaled.ts';
import { Rng } from '../../env/random.ts';
import { ACTION_COUNT } from '../../env/state/actions.ts';
import { type InputSizes, spaceOf } from '../inputs.ts';
import type { Architecture } from '../model.ts';
import type { Outputs } from '../ops.ts';
import type { Evaluate } from '../plain.ts';
import type { Slopes, TrainableNetwork } from './tuned.tfjs.ts';

/** The part of `tf.LayersModel` that is used. */
export interface LayersModel {
  trainableWeights: { name: string; read(): tf.Tensor; write(value: tf.Tensor): unknown }[];
  nonTrainableWeights: { name: string }[];
  apply(inputs: tf.Tensor[]): unknown;
}

export type MakeLayersModel = (sizes: InputSizes & { width: number; depth: number; actions: number }) => LayersModel;

function build(make: MakeLayersModel, { contextSize, rowSize, encoding, width, depth }: Architecture): LayersModel {
  const model = make({ contextSize, rowSize, encoding, width, depth, actions: ACTION_COUNT });
  if (!Array.isArray(model?.trainableWeights)) throw new InputError('`tfjs` must return a tf.LayersModel.');
  for (const { name } of model.nonTrainableWeights)
    throw new InputError(`The tfjs model's weight "${name}" is not trainable, and such state is not supported.`);
  return model;
}

/** The shapes of a new model's weights, and their values: seeded for matrices, and as the layer set them for the rest. */
export function startRawModel(make: MakeLayersModel, architecture: Architecture, seed: number) {
  const tensors = build(make, architecture).trainableWeights.map((weight) => weight.read());
  const rng = new Rng(seed);
  const weights = tensors.flatMap((tensor) => {
    const values = [...tensor.dataSync()];
    if (tensor.rank < 2 || values.every((value) => value === values[0])) return values;
    const spread = Math.sqrt(6 / (tensor.size / (tensor.shape.at(-1) as number) + (tensor.shape.at(-1) as number)));
    return values.map(() => (2 * rng.float() - 1) * spread);
  });
  return { shapes: tensors.map(({ shape }) => shape), weights: Float32Array.from(weights) };
}

/** One model for each maker and thread, into which each user loads its own weights. */
const built = new WeakMap<MakeLayersModel, { key: string; model: LayersModel; user?: RawNetwork }>();

export class RawNetwork implements TrainableNetwork {
  private readonly make: MakeLayersModel;
  private readonly architecture: Architecture;
  private readonly weights: Float32Array;

  constructor(make: MakeLayersModel, architecture: Architecture, weights: Float32Array) {
    this.make = make;
    this.architecture = architecture;
    this.weights = weights;
    this.load();
  }

  private load(): LayersModel {
    const { make, architecture } = this;
    let shared = built.get(make);
    if (shared?.user === this) return shared.model;
    const key = JSON.stringify(architecture);
    if (shared?.key !== key) shared = { key, model: build(make, architecture) };
    const shapes = shared.model.trainableWeights.map((weight) => weight.read().shape);
    if (JSON.stringify(shapes) !== JSON.stringify(architecture.tfjs))
      throw new InputError(
        `The tfjs model has weights of shapes ${JSON.stringify(shapes)}, unlike those that were trained.`,
      );
    let at = 0;
    for (const weight of shared.model.trainableWeights) {
      const { size, shape } = weight.read();
      tf.tidy(() => void weight.write(tf.tensor(this.weights.subarray(at, at + size), shape)));
      at += size;
    }
    built.set(make, { ...shared, user: this });
    return shared.model;
  }

  /** The model's outputs, and where each row's logit lies among them. */
  private forward(batch: Batch) {
    const { context, rows, rowCount: count } = batch;
    const { contextSize, rowSize, encoding } = this.architecture;
    const decisions = batch.counts.length;
    const owners = ownersOf(batch);
    const contexts = tf.tensor2d(context, [decisions, contextSize]);
    const isFlat = encoding === 'planes';
    const inputs: tf.Tensor[] = [contexts];
    if (!isFlat) {
      const repeated = tf.gatherND(contexts, tf.tensor2d(owners, [count, 1], 'int32'));
      inputs.push(tf.concat([tf.tensor2d(rows, [count, rowSize]), repeated], 1));
    }
    const outputs = this.load().apply(inputs);
    const [logits, values] = Array.isArray(outputs) ? (outputs as tf.Tensor[]) : [];
    if (logits?.size !== (isFlat ? decisions * ACTION_COUNT : count) || values?.size !== decisions) {
      const wanted = isFlat ? `${ACTION_COUNT} logits a decision` : 'one logit a row';
      throw new InputError(`The tfjs model must have two outputs: ${wanted}, and one value a decision.`);
    }
    const places = owners.map((owner, row) => (isFlat ? owner * ACTION_COUNT + actionOfRow(rows, row * rowSize) : row));
    const all = logits.dataSync();
    const numbers = {
      logits: Float32Array.from(places, (place) => all[place]),
      values: Float32Array.from(values.dataSync()),
    };
    return { logits, values, places, numbers };
  }

  predict(batch: Batch): Outputs<Float32Array> {
    let numbers: Outputs<Float32Array> | undefined;
    tf.tidy(() => {
      numbers = this.forward(batch).numbers;
    });
    return numbers as Outputs<Float32Array>;
  }

  gradient(batch: Batch, loss: Slopes): Float32Array {
    const gradient = new Float32Array(this.weights.length);
    const variables = this.load().trainableWeights.map((weight) => weight.read() as tf.Variable);
    tf.tidy(() => {
      // The loss enters the tape as its slopes alone.
      const objective = () => {
        const { logits, values, places, numbers } = this.forward(batch);
        const slopes = loss(numbers);
        const spread = new Float32Array(logits.size);
        for (const [row, place] of places.entries()) spread[place] = slopes.logits[row];
        const weighted = (output: tf.Tensor, by: Float32Array) => tf.sum(tf.mul(output, tf.tensor(by, output.shape)));
        return tf.add<tf.Scalar>(weighted(logits, spread), weighted(values, slopes.values));
      };
      const { grads } = tf.variableGrads(objective, variables);
      let at = 0;
      for (const { name, size } of variables) {
        if (grads[name]) gradient.set(grads[name].dataSync(), at);
        at += size;
      }
    });
    return gradient;
  }

  /** Throws, naming the operation, if the backend cannot run the model or its gradient. */
  checkTrainable(): void {
    const space = spaceOf(this.architecture);
    const writer = new BatchWriter(space, 2);
    for (const slot of [0, 1]) {
      writer.open(slot);
      writer.close(slot, slot + 1);
    }
    try {
      this.gradient(sliceOf(space, writer.batch), (outputs) => outputs);
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new InputError(`The tfjs model cannot be trained on the ${tf.getBackend()} backend: ${messageOf(error)}`);
    }
  }

  readonly evaluate: Evaluate = (batch) => this.predict(sliceOf(spaceOf(this.architecture), batch));

  dispose(): void {}
}
