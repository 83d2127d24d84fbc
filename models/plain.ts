// The kernels on typed arrays, for one decision at a time.
import { type Batch, linesOf, tensorOf } from '../env/observations/batch.ts';
import { widthOf } from '../env/observations/space.ts';
import { bind } from './bind.ts';
import { axisOf, type InputSizes, spaceOf } from './inputs.ts';
import { type Axis, type Kernels, type Network, NORMALISE_EPSILON, type Outputs } from './ops.ts';
import { type Layer, layersOf } from './shapes.ts';

interface Matrix {
  data: Float32Array;
  lines: number;
  columns: number;
}

/** Hands out the matrices of one pass. The next pass gets the same ones in the same order, so none is allocated twice. */
class Scratch {
  used = 0;
  private readonly matrices: Matrix[] = [];

  matrix(lines: number, columns: number): Matrix {
    this.matrices[this.used] ??= { data: new Float32Array(0), lines, columns };
    const matrix = this.matrices[this.used++];
    if (matrix.data.length < lines * columns) matrix.data = new Float32Array(2 * lines * columns);
    matrix.lines = lines;
    matrix.columns = columns;
    return matrix;
  }
}

/** Most features and half of the hidden units are zero, so only the others are visited, four outputs at a time. */
function denseLine(
  layer: Layer,
  weights: Float32Array,
  nonZero: Int32Array,
  x: Float32Array,
  line: number,
  y: Float32Array,
) {
  const { inputs, units, weightAt, biasAt } = layer;
  const from = line * inputs;
  const to = line * units;
  let count = 0;
  for (let input = 0; input < inputs; input++) {
    nonZero[count] = input;
    count += +(x[from + input] !== 0);
  }
  let unit = 0;
  for (; unit + 4 <= units; unit += 4) {
    let a = weights[biasAt + unit];
    let b = weights[biasAt + unit + 1];
    let c = weights[biasAt + unit + 2];
    let d = weights[biasAt + unit + 3];
    for (let index = 0; index < count; index++) {
      const value = x[from + nonZero[index]];
      const at = weightAt + nonZero[index] * units + unit;
      a += value * weights[at];
      b += value * weights[at + 1];
      c += value * weights[at + 2];
      d += value * weights[at + 3];
    }
    y[to + unit] = a;
    y[to + unit + 1] = b;
    y[to + unit + 2] = c;
    y[to + unit + 3] = d;
  }
  for (; unit < units; unit++) {
    let sum = weights[biasAt + unit];
    for (let input = 0; input < inputs; input++) sum += x[from + input] * weights[weightAt + input * units + unit];
    y[to + unit] = sum;
  }
}

function dotOf(a: Matrix, lineOfA: number, b: Matrix, lineOfB: number): number {
  let sum = 0;
  for (let at = 0; at < a.columns; at++) sum += a.data[lineOfA * a.columns + at] * b.data[lineOfB * b.columns + at];
  return sum;
}

/** Replaces one column by its softmax. */
function softmaxColumn({ data, lines, columns }: Matrix, column: number): void {
  const end = lines * columns;
  let top = -Infinity;
  let total = 0;
  for (let at = column; at < end; at += columns) top = Math.max(top, data[at]);
  for (let at = column; at < end; at += columns) {
    data[at] = Math.exp(data[at] - top);
    total += data[at];
  }
  for (let at = column; at < end; at += columns) data[at] /= total;
}

/** Copies `count` columns of every line of `y` from `x`. A `stride` of 0 repeats the first line of `x`. */
function copyColumns(x: Matrix, from: number, y: Matrix, to: number, count: number, stride = x.columns): Matrix {
  for (let line = 0; line < y.lines; line++)
    for (let at = 0; at < count; at++) y.data[line * y.columns + to + at] = x.data[line * stride + from + at];
  return y;
}

function plainKernels(
  layers: readonly Layer[],
  weights: Float32Array,
  scratch: Scratch,
  lengthOf: (axis: Axis) => number,
) {
  const byName = new Map(layers.map((layer) => [layer.name, layer]));
  const nonZero = new Int32Array(Math.max(...layers.map((layer) => layer.inputs)));
  const like = (x: Matrix) => scratch.matrix(x.lines, x.columns);

  function pool({ data, lines, columns }: Matrix, divisor: number): Matrix {
    const y = scratch.matrix(1, columns);
    for (let column = 0; column < columns; column++) {
      let sum = 0;
      for (let line = 0; line < lines; line++) sum += data[line * columns + column];
      y.data[column] = sum / divisor;
    }
    return y;
  }

  const kernels: Kernels<Matrix> = {
    dense(name, x, units, options) {
      const layer = byName.get(name) as Layer;
      const y = scratch.matrix(x.lines, units);
      for (let line = 0; line < x.lines; line++) denseLine(layer, weights, nonZero, x.data, line, y.data);
      return options?.activation === 'relu' ? kernels.relu(y) : y;
    },
    add(a, b) {
      const y = like(a);
      for (let at = 0, size = a.lines * a.columns; at < size; at++) y.data[at] = a.data[at] + b.data[at];
      return y;
    },
    multiply(a, b) {
      const y = like(a);
      const stride = +(b.columns > 1);
      for (let line = 0; line < a.lines; line++)
        for (let at = 0; at < a.columns; at++)
          y.data[line * a.columns + at] = a.data[line * a.columns + at] * b.data[line * b.columns + stride * at];
      return y;
    },
    dot(a, b) {
      const y = scratch.matrix(a.lines, 1);
      for (let line = 0; line < a.lines; line++) y.data[line] = dotOf(a, line, b, line);
      return y;
    },
    scale(x, factor, offset = 0) {
      const y = like(x);
      for (let at = 0, size = x.lines * x.columns; at < size; at++) y.data[at] = factor * x.data[at] + offset;
      return y;
    },
    relu(x) {
      const y = like(x);
      // A comparison here would be mispredicted half of the time.
      for (let at = 0, size = x.lines * x.columns; at < size; at++)
        y.data[at] = (x.data[at] + Math.abs(x.data[at])) / 2;
      return y;
    },
    normalise(x) {
      const y = like(x);
      for (let line = 0; line < x.lines; line++) {
        const [start, end] = [line * x.columns, (line + 1) * x.columns];
        let mean = 0;
        for (let at = start; at < end; at++) mean += x.data[at] / x.columns;
        for (let at = start; at < end; at++) y.data[at] = x.data[at] - mean;
        const spread = Math.sqrt(dotOf(y, line, y, line) / x.columns + NORMALISE_EPSILON);
        for (let at = start; at < end; at++) y.data[at] /= spread;
      }
      return y;
    },
    columns: (x, start, end) => copyColumns(x, start, scratch.matrix(x.lines, end - start), 0, end - start),
    concat(a, b) {
      const y = copyColumns(a, 0, scratch.matrix(a.lines, a.columns + b.columns), 0, a.columns);
      return copyColumns(b, 0, y, a.columns, b.columns);
    },
    repeat: (x, axis) => copyColumns(x, 0, scratch.matrix(lengthOf(axis), x.columns), 0, x.columns, 0),
    sum: (x) => pool(x, 1),
    mean: (x) => pool(x, Math.max(1, x.lines)),
    softmax(x) {
      const y = copyColumns(x, 0, like(x), 0, x.columns);
      for (let column = 0; column < y.columns; column++) softmaxColumn(y, column);
      return y;
    },
    gather({ data, lines, columns }, places) {
      const y = scratch.matrix(places.lines, places.columns * columns);
      for (let place = 0; place < places.lines * places.columns; place++) {
        const line = Math.round(places.data[place]);
        const isThere = line >= 0 && line < lines;
        for (let at = 0; at < columns; at++) y.data[place * columns + at] = isThere ? data[line * columns + at] : 0;
      }
      return y;
    },
    attend(queries, keys, { data, columns }) {
      const y = scratch.matrix(queries.lines, columns);
      const shares = scratch.matrix(keys.lines, 1);
      const factor = 1 / Math.sqrt(keys.columns);
      y.data.fill(0);
      for (let query = 0; query < queries.lines; query++) {
        for (let key = 0; key < keys.lines; key++) shares.data[key] = factor * dotOf(queries, query, keys, key);
        softmaxColumn(shares, 0);
        for (let key = 0; key < keys.lines; key++)
          for (let at = 0; at < columns; at++)
            y.data[query * columns + at] += shares.data[key] * data[key * columns + at];
      }
      return y;
    },
    unfold: ({ data, columns }, lines) => ({ data, lines, columns: columns / lines }),
    constant: (data, columns) => ({ data, lines: data.length / columns, columns }),
  };
  return kernels;
}

/** Evaluates a batch of one decision. The arrays that it returns have spare room, and are overwritten by the next call. */
export type Evaluate = (batch: Batch) => Outputs<Float32Array>;

/** Runs a network with no library, for opponents and search. */
export function plainEvaluator(network: Network, sizes: InputSizes, weights: Float32Array): Evaluate {
  const scratch = new Scratch();
  let current: Batch;
  const lengthOf = (axis: Axis) => (typeof axis === 'number' ? axis : linesOf(current, axis).rowCount);
  const run = bind(network, plainKernels(layersOf(network, sizes), weights, scratch, lengthOf), sizes);
  const inputs = Object.entries(spaceOf(sizes)).map(([name, tensor]) => {
    const matrix: Matrix = { data: new Float32Array(0), lines: 1, columns: widthOf(tensor) };
    return { name, axis: axisOf(tensor), matrix };
  });
  const tensors = Object.fromEntries(inputs.map(({ name, matrix }) => [name, matrix]));
  return (batch) => {
    current = batch;
    scratch.used = 0;
    for (const { name, axis, matrix } of inputs) {
      matrix.data = tensorOf(batch, name) as Float32Array;
      matrix.lines = lengthOf(axis);
    }
    const { logits, values } = run(tensors);
    return { logits: logits.data, values: values.data };
  };
}
