// The operations that copy or average lines. On wasm, gatherND is a hundred times faster than gather.
import * as tf from '@tensorflow/tfjs-core';
import { HEX_COUNT } from '../../env/board/hex.ts';
import { NONE } from '../../env/board/side.ts';
import type { Batch } from '../batch.ts';
import { AROUND, actionLines, neighbourLines } from '../hex-links.ts';
import type { Kernels } from '../ops.ts';
import { forwardStep, type Matrix, recordedStep, type Step } from './step.tfjs.ts';

// Made afresh for each use: a tensor from the forward pass is gone by the time of the backward one.
const indexOf = (lines: Int32Array) => tf.tensor2d(lines, [lines.length, 1], 'int32');

/** The decision that each line belongs to. */
export function ownersOf(starts: Int32Array): Int32Array {
  const owners = new Int32Array(starts[starts.length - 1]);
  for (let decision = 0; decision < starts.length - 1; decision++)
    for (let line = starts[decision]; line < starts[decision + 1]; line++) owners[line] = decision;
  return owners;
}

/** The operations between decisions and the lines that they own: `toRows` and `meanOfRows`, if those are rows. */
function raggedOps(starts: Int32Array, learning: boolean): Pick<Kernels<Matrix>, 'toRows' | 'meanOfRows'> {
  const step = learning ? recordedStep : forwardStep;
  const decisions = starts.length - 1;
  const owners = ownersOf(starts);
  const repeat = (x: Matrix) => tf.gatherND(x, indexOf(owners)) as Matrix;
  const sum = (x: Matrix) => tf.scatterND(indexOf(owners), x, [decisions, x.shape[1]]) as Matrix;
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

/** Picks lines of `x`, `abreast` of them to each line of the result. */
function pick(step: Step, x: Matrix, lines: Int32Array, abreast: number): Matrix {
  const [count, columns] = x.shape;
  // One more line, of zeros, stands for NONE.
  const index = lines.map((line) => (line === NONE ? count : line));
  const forward = () =>
    tf.reshape<tf.Rank.R2>(tf.gatherND(tf.concat([x, tf.zeros([1, columns])]), indexOf(index)), [
      -1,
      abreast * columns,
    ]);
  return step([x], forward, (dy) => {
    const sums = tf.scatterND(indexOf(index), tf.reshape(dy, [-1, columns]), [count + 1, columns]);
    return [tf.slice(sums, 0, count)];
  });
}

export function lineOps(
  batch: Batch,
  rowSize: number,
  learning: boolean,
): Omit<Kernels<Matrix>, 'dense' | 'add' | 'relu'> {
  const step = learning ? recordedStep : forwardStep;
  const overHexes = () =>
    raggedOps(
      batch.starts.map((_, decision) => decision * HEX_COUNT),
      learning,
    );
  return {
    ...raggedOps(batch.starts, learning),
    toHexes: (x) => overHexes().toRows(x),
    meanOfHexes: (x) => overHexes().meanOfRows(x),
    atActions: (x) => pick(step, x, actionLines(batch, rowSize), 1),
    neighbours: (x) => pick(step, x, neighbourLines(batch.starts.length - 1), AROUND),
  };
}
