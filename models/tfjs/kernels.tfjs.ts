// The kernels in TensorFlow.js, each with its gradient. They are tuned to the wasm backend, where matMul with a
// transpose flag (the stock gradient) is ten times slower than transposing first.
import * as tf from '@tensorflow/tfjs-core';
import type { Batch } from '../../env/observations/batch.ts';
import { type Activation, type Axis, type Kernels, NORMALISE_EPSILON } from '../ops.ts';
import { pick, Segments, scatter } from './segments.tfjs.ts';
import { type Matrix, step, type Value } from './step.tfjs.ts';

/** The kernel behind `tf.fused.matMul`, whose own checks and gradient take longer than a small product does. */
function fusedDense(x: Matrix, weight: Matrix, bias: tf.Tensor, activation: Activation): Matrix {
  const reshape = (tensor: tf.Tensor, shape: number[]) =>
    tf.engine().runKernel<Matrix>(tf.Reshape, { x: tensor }, { shape });
  const inputs = { a: reshape(x, [1, ...x.shape]), b: reshape(weight, [1, ...weight.shape]), bias };
  const options = { transposeA: false, transposeB: false, activation: activation === 'relu' ? 'relu' : 'linear' };
  return reshape(tf.engine().runKernel<Matrix>(tf._FusedMatMul, inputs, options), [x.shape[0], weight.shape[1]]);
}

const times = (a: tf.Tensor, b: tf.Tensor | number) => tf.mul<Matrix>(a, b);
const whereActive = (dy: Matrix, y: Matrix) => times(dy, tf.step(y));
const lineSums = (x: tf.Tensor) => tf.sum<Matrix>(x, -1, true);
const lineMeans = (x: Matrix) => tf.mean<Matrix>(x, 1, true);
const centred = (x: Matrix) => tf.sub<Matrix>(x, lineMeans(x));
const inverseSpread = (x: Matrix) => tf.rsqrt(tf.add(lineMeans(tf.square(centred(x))), NORMALISE_EPSILON));
const columnsOf = (x: Matrix, start: number, end: number) => tf.slice(x, [0, start], [-1, end - start]);
const turned = (x: tf.Tensor3D) => tf.transpose(x, [0, 2, 1]);
const product = (a: tf.Tensor3D, b: tf.Tensor3D) => tf.matMul<tf.Tensor3D>(a, b);

function dense(x: Value, weight: Value, bias: Value, activation: Activation): Value {
  const isRelu = activation === 'relu';
  return step(
    x.axis,
    [x, weight, bias],
    () => fusedDense(x.tensor, weight.tensor, bias.tensor, activation),
    (dy, [input, y]) => {
      const dz = isRelu ? whereActive(dy, y) : dy;
      return [
        () => tf.matMul(dz, tf.transpose(weight.tensor)),
        () => tf.matMul(tf.transpose(input), dz),
        // The kernel has just packed dz, so a second product is cheaper than a sum.
        () => tf.reshape(tf.matMul(tf.ones([1, input.shape[0]]), dz), bias.tensor.shape),
      ];
    },
    (y) => (isRelu ? [x.tensor, y] : [x.tensor]),
  );
}

/** The shares of the keys are worked out again for the gradient, since they take more room than all the rest. */
function attend(queries: Value, keys: Value, values: Value, asking: Segments, asked: Segments): Value {
  const factor = 1 / Math.sqrt(keys.tensor.shape[1]);
  const given = [queries.tensor, keys.tensor, values.tensor];
  function padded([query, key, value]: Matrix[]) {
    const [q, k, v] = [asking.pad(times(query, factor)), asked.pad(key), asked.pad(value)];
    return { q, k, v, shares: asked.softmaxAlong(product(q, turned(k))) };
  }
  return step(
    queries.axis,
    [queries, keys, values],
    () =>
      tf.tidy(() => {
        const { shares, v } = padded(given);
        return asking.unpad(product(shares, v));
      }),
    (dy, kept) => {
      const { q, k, v, shares } = padded(kept);
      const dOut = asking.pad(dy);
      const pull = tf.mul(shares, product(dOut, turned(v)));
      const dScores = tf.sub<tf.Tensor3D>(pull, tf.mul(shares, lineSums(pull)));
      return [
        () => times(asking.unpad(product(dScores, k)), factor),
        () => asked.unpad(product(turned(dScores), q)),
        () => asked.unpad(product(turned(shares), dOut)),
      ];
    },
    () => given,
  );
}

function gather(x: Value, places: Value, from: Segments, { owners }: Segments): Value {
  const [[count, columns], [, abreast]] = [x.tensor.shape, places.tensor.shape];
  const lines = Int32Array.from(places.tensor.dataSync(), (place, at) =>
    from.lineAt(owners[Math.floor(at / abreast)], Math.round(place)),
  );
  return step(
    places.axis,
    [x],
    () => tf.reshape(pick(x.tensor, lines), [-1, abreast * columns]),
    (dy) => [() => scatter(tf.reshape(dy, [-1, columns]), lines, count)],
  );
}

/** `parameters` gives a layer's weight and bias. */
export function tfjsKernels(batch: Batch, parameters: (layer: string) => Value[]): Kernels<Value> {
  const decisions = batch.counts.length;
  const known = new Map<Axis, Segments>();
  const along = (axis: Axis) => known.get(axis) ?? (known.set(axis, new Segments(batch, axis)).get(axis) as Segments);
  const unary = (axis: Axis, x: Value, forward: (x: Matrix) => Matrix, backward: (dy: Matrix) => Matrix) =>
    step(
      axis,
      [x],
      () => forward(x.tensor),
      (dy) => [() => backward(dy)],
    );
  const both = (a: Value, b: Value) => () => [a.tensor, b.tensor];
  const widthOf = ({ tensor }: Value) => tensor.shape[1];
  // biome-ignore format: each kernel is its forward pass, then its backward pass, then what that needs
  return {
    dense(name, x, _units, { activation = 'none' } = {}) {
      const [weight, bias] = parameters(name);
      return dense(x, weight, bias, activation);
    },
    add: (a, b) => step(a.axis, [a, b], () => tf.add(a.tensor, b.tensor), (dy) => [() => dy, () => dy]),
    multiply: (a, b) => step(a.axis, [a, b],
      () => times(a.tensor, b.tensor),
      (dy, [x, y]) => [() => times(dy, y), () => (y.shape[1] === 1 ? lineSums(times(dy, x)) : times(dy, x))],
      both(a, b)),
    dot: (a, b) => step(a.axis, [a, b],
      () => lineSums(times(a.tensor, b.tensor)),
      (dy, [x, y]) => [() => times(dy, y), () => times(dy, x)],
      both(a, b)),
    scale: (x, factor, offset = 0) => unary(x.axis, x, (x) => tf.add(times(x, factor), offset), (dy) => times(dy, factor)),
    relu: (x) => step(x.axis, [x], () => tf.relu(x.tensor), (dy, [y]) => [() => whereActive(dy, y)], (y) => [y]),
    normalise: (x) => step(x.axis, [x],
      () => times(centred(x.tensor), inverseSpread(x.tensor)),
      (dy, [input, y]) => [() => times(tf.sub(centred(dy), times(y, lineMeans(times(dy, y)))), inverseSpread(input))],
      (y) => [x.tensor, y]),
    columns: (x, start, end) => unary(x.axis, x,
      (x) => columnsOf(x, start, end),
      (dy) => tf.pad(dy, [[0, 0], [start, widthOf(x) - end]])),
    concat: (a, b) => step(a.axis, [a, b],
      () => tf.concat([a.tensor, b.tensor], 1),
      (dy) => [() => columnsOf(dy, 0, widthOf(a)), () => columnsOf(dy, widthOf(a), dy.shape[1])]),
    repeat: (x, axis) => unary(axis, x, (x) => along(axis).repeat(x), (dy) => along(axis).sum(dy)),
    sum: (x) => unary(1, x, (lines) => along(x.axis).sum(lines), (dy) => along(x.axis).repeat(dy)),
    mean(x) {
      const lines = along(x.axis);
      return unary(1, x, (x) => lines.share(lines.sum(x)), (dy) => lines.repeat(lines.share(dy)));
    },
    softmax(x) {
      const lines = along(x.axis);
      return step(x.axis, [x],
        () => lines.unpad(turned(lines.softmaxAlong(turned(lines.pad(x.tensor))))),
        (dy, [y]) => [() => times(y, tf.sub(dy, lines.repeat(lines.sum(times(dy, y)))))],
        (y) => [y]);
    },
    gather: (x, places) => gather(x, places, along(x.axis), along(places.axis)),
    attend: (queries, keys, values) => attend(queries, keys, values, along(queries.axis), along(keys.axis)),
    unfold: (x, lines) => unary(lines, x, (x) => tf.reshape(x, [decisions * lines, -1]), (dy) => tf.reshape(dy, [decisions, -1])),
    constant(table, columns) {
      const tensor = tf.tile(tf.tensor2d(table, [table.length / columns, columns]), [decisions, 1]);
      return { tensor, axis: table.length / columns, isLearned: false };
    },
  };
}
