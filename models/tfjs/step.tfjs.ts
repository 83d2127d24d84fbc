import * as tf from '@tensorflow/tfjs-core';
import type { Axis } from '../ops.ts';

export type Matrix = tf.Tensor2D;

export interface Value {
  tensor: Matrix;
  axis: Axis;
  /** It depends on weights whose gradient is wanted. */
  isLearned: boolean;
}

/** Given the slope at the output and the tensors that were kept, a way to find the slope at each input. */
type Backward = (dy: Matrix, kept: Matrix[]) => (() => tf.Tensor)[];

/**
 * One step of a network, with a gradient of our own: tfjs-core has none in Node, and the stock ones are slow.
 * Of the forward pass, only the tensors that `keep` names last until `backward`. Each of them costs a copy.
 */
export function step(
  axis: Axis,
  inputs: Value[],
  forward: () => Matrix,
  backward: Backward,
  keep: (y: Matrix) => Matrix[] = () => [],
): Value {
  const learned = inputs.filter(({ isLearned }) => isLearned);
  if (learned.length === 0) return { tensor: forward(), axis, isLearned: false };
  const recorded = tf.customGrad((...given) => {
    const value = forward();
    (given.at(-1) as tf.GradSaveFunc)(keep(value));
    const gradFunc = (dy: Matrix, kept: tf.Tensor[]) =>
      backward(dy, kept as Matrix[]).flatMap((slope, place) => (inputs[place].isLearned ? [slope()] : []));
    return { value, gradFunc };
  });
  return { tensor: recorded(...learned.map(({ tensor }) => tensor)), axis, isLearned: true };
}
