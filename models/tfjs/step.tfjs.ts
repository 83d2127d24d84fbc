import * as tf from '@tensorflow/tfjs-core';

export type Matrix = tf.Tensor2D;

/**
 * One step of a network, with a gradient of our own: tfjs-core has none in Node, and the stock ones are slow.
 * `backward` gets the slope at the output, the output and `kept` (by default the first input), and returns the slope
 * at each input. No other tensor of the forward pass lasts until then.
 */
export type Step = (
  inputs: tf.Tensor[],
  forward: () => Matrix,
  backward: (dy: Matrix, y: Matrix, x: Matrix) => tf.Tensor[],
  kept?: Matrix,
) => Matrix;

export const recordedStep: Step = (inputs, forward, backward, kept) =>
  tf.customGrad((...args) => {
    const value = forward();
    (args.at(-1) as tf.GradSaveFunc)([value, kept ?? inputs[0]]);
    return { value, gradFunc: (dy: Matrix, [y, x]: tf.Tensor[]) => backward(dy, y as Matrix, x as Matrix) };
  })(...inputs);

export const forwardStep: Step = (_inputs, forward) => forward();
