// The kernels, written once in the few tensor primitives that every graph format has.
import { raggedAxes, widthOf } from '../../env/observations/space.ts';
import { bind } from '../bind.ts';
import { axisOf, spaceOf } from '../inputs.ts';
import { type Model, networkOf } from '../model.ts';
import { type Axis, type Kernels, NORMALISE_EPSILON } from '../ops.ts';
import { type Layer, layersOf } from '../shapes.ts';
import { type ElementType, type OUTPUT_PORTS, ownersPort } from './ports.ts';

/** A tensor of a graph, by its name. */
export type Tensor = string;

/** What a format's writer provides. Arithmetic broadcasts, and a size of -1 stands for whatever is left. */
export interface Primitives {
  constant(data: Float32Array | Int32Array, shape: number[], label?: string): Tensor;
  matMul(a: Tensor, b: Tensor): Tensor;
  add(a: Tensor, b: Tensor): Tensor;
  multiply(a: Tensor, b: Tensor): Tensor;
  divide(a: Tensor, b: Tensor): Tensor;
  /** Gives booleans. */
  less(a: Tensor, b: Tensor): Tensor;
  relu(x: Tensor): Tensor;
  sqrt(x: Tensor): Tensor;
  /** Along the last axis. */
  softmax(x: Tensor): Tensor;
  /** Swaps the last two of three axes. */
  transpose(x: Tensor): Tensor;
  /** Drops fractions. */
  cast(x: Tensor, type: ElementType): Tensor;
  reshape(x: Tensor, shape: number[]): Tensor;
  /** The columns of a matrix from `start` up to `end`. */
  columns(x: Tensor, start: number, end: number): Tensor;
  concat(a: Tensor, b: Tensor, axis: number): Tensor;
  /** Lines of `x`, in the shape of `indices`. */
  gather(x: Tensor, indices: Tensor): Tensor;
  /** Keeps the axis, with a size of 1. */
  sum(x: Tensor, axis: number): Tensor;
  /** 0, 1, 2… for the lines of `x`, as int32. */
  lineNumbers(x: Tensor): Tensor;
}

interface Matrix {
  tensor: Tensor;
  axis: Axis;
  columns: number;
}

/** Its exponential is 0. */
const MASKED = -1e30;

/** Arithmetic on the primitives, in floats. Line numbers are floats too, up to the point where they are used. */
function arithmeticOn(make: Primitives) {
  const float = (value: number) => make.constant(Float32Array.of(value), []);
  const scale = (x: Tensor, factor: number, offset = 0) => make.add(make.multiply(x, float(factor)), float(offset));
  const column = (x: Tensor) => make.reshape(make.cast(x, 'float32'), [-1, 1]);
  return {
    float,
    scale,
    column,
    minus: (a: Tensor, b: Tensor) => make.add(a, scale(b, -1)),
    less: (a: Tensor, b: Tensor) => make.cast(make.less(a, b), 'float32'),
    lines: (x: Tensor, numbers: Tensor) => make.gather(x, make.cast(numbers, 'int32')),
    numbered: (x: Tensor) => column(make.lineNumbers(x)),
    upTo: (count: number) =>
      make.constant(
        new Float32Array(count).map((_, at) => at),
        [1, count],
      ),
  };
}

/** Where each decision's lines lie along one axis. */
function segmentsOf(make: Primitives, axis: Axis, most: number) {
  const { float, scale, column, minus, less, lines, numbered, upTo } = arithmeticOn(make);
  const decisions = numbered('context');
  const isFixed = typeof axis === 'number';
  const owners = isFixed
    ? make.reshape(make.add(decisions, scale(upTo(axis), 0)), [-1])
    : make.cast(ownersPort(axis), 'float32');
  // Tables of who owns what, since runtimes disagree about scattering to one place twice.
  // They have a last line that nobody owns, since some runtimes take no empty product.
  const listed = make.concat(owners, make.constant(Float32Array.of(-MASKED), [1]), 0);
  const before = (shift: number) => less(listed, scale(decisions, 1, shift));
  const zeros = (columns: number) => make.constant(new Float32Array(columns), [1, columns]);
  const starts = isFixed ? scale(decisions, axis) : make.sum(before(0), 1);
  const counts = isFixed ? scale(decisions, 0, axis) : minus(make.sum(before(1), 1), starts);
  const repeat = (perDecision: Tensor) => lines(perDecision, owners);
  /** Lines of `x` by their place, given the first line and the count for each line of `places`; zeros where there is none. */
  function pick({ tensor, columns }: Matrix, places: Tensor, first: Tensor, count: Tensor): Tensor {
    const isThere = make.multiply(less(float(-1), places), less(places, count));
    const withZeros = make.concat(zeros(columns), tensor, 0);
    return lines(withZeros, make.multiply(isThere, make.add(places, scale(first, 1, 1))));
  }
  return {
    starts,
    counts,
    repeat,
    pick,
    sum: ({ tensor, columns }: Matrix) =>
      isFixed
        ? make.reshape(make.sum(make.reshape(tensor, [-1, axis, columns]), 1), [-1, columns])
        : make.matMul(minus(before(1), before(0)), make.concat(tensor, zeros(columns), 0)),
    /** As [decision, place, column]. */
    pad: (x: Matrix) => pick(x, upTo(most), starts, counts),
    unpad(padded: Tensor, columns: number) {
      const places = make.add(scale(column(owners), most), minus(numbered(owners), repeat(starts)));
      return lines(make.reshape(padded, [-1, columns]), make.reshape(places, [-1]));
    },
    /** The softmax along the last dimension, which is this axis, padded. */
    softmaxAlong: (scores: Tensor) =>
      make.softmax(make.add(scores, make.reshape(scale(less(upTo(most), counts), -MASKED, MASKED), [-1, 1, most]))),
  };
}

function loweredKernels(make: Primitives, { architecture, weights }: Model, layers: Layer[]): Kernels<Matrix> {
  const { float, scale, minus, less, lines, upTo } = arithmeticOn(make);
  const mostLines = new Map<Axis, number>(raggedAxes(spaceOf(architecture)));
  const known = new Map<Axis, ReturnType<typeof segmentsOf>>();
  function along(axis: Axis) {
    const segments = known.get(axis) ?? segmentsOf(make, axis, mostLines.get(axis) ?? Number(axis));
    known.set(axis, segments);
    return segments;
  }
  const lineMeans = (tensor: Tensor, { columns }: Matrix) => scale(make.sum(tensor, 1), 1 / columns);
  return {
    dense(name, x, units, { activation } = {}) {
      const { weightAt, biasAt, end } = layers.find((layer) => layer.name === name) as Layer;
      const weight = make.constant(weights.subarray(weightAt, biasAt), [x.columns, units], `${name}_weight`);
      const bias = make.constant(weights.subarray(biasAt, end), [units], `${name}_bias`);
      const y = make.add(make.matMul(x.tensor, weight), bias);
      return { ...x, tensor: activation === 'relu' ? make.relu(y) : y, columns: units };
    },
    add: (a, b) => ({ ...a, tensor: make.add(a.tensor, b.tensor) }),
    multiply: (a, b) => ({ ...a, tensor: make.multiply(a.tensor, b.tensor) }),
    dot: (a, b) => ({ ...a, tensor: make.sum(make.multiply(a.tensor, b.tensor), 1), columns: 1 }),
    scale: (x, factor, offset) => ({ ...x, tensor: scale(x.tensor, factor, offset) }),
    relu: (x) => ({ ...x, tensor: make.relu(x.tensor) }),
    normalise(x) {
      const centred = minus(x.tensor, lineMeans(x.tensor, x));
      const variance = lineMeans(make.multiply(centred, centred), x);
      return { ...x, tensor: make.divide(centred, make.sqrt(scale(variance, 1, NORMALISE_EPSILON))) };
    },
    columns: (x, start, end) => ({ ...x, tensor: make.columns(x.tensor, start, end), columns: end - start }),
    concat: (a, b) => ({ ...a, tensor: make.concat(a.tensor, b.tensor, 1), columns: a.columns + b.columns }),
    repeat: (x, axis) => ({ ...x, axis, tensor: along(axis).repeat(x.tensor) }),
    sum: (x) => ({ ...x, axis: 1, tensor: along(x.axis).sum(x) }),
    mean(x) {
      const { sum, counts } = along(x.axis);
      return { ...x, axis: 1, tensor: make.divide(sum(x), make.add(counts, less(counts, float(1)))) };
    },
    softmax(x) {
      const { pad, unpad, softmaxAlong } = along(x.axis);
      return { ...x, tensor: unpad(make.transpose(softmaxAlong(make.transpose(pad(x)))), x.columns) };
    },
    gather(x, places) {
      const [{ pick, starts, counts }, { repeat }] = [along(x.axis), along(places.axis)];
      const rounded = scale(make.cast(make.cast(scale(places.tensor, 1, 1.5), 'int32'), 'float32'), 1, -1);
      const columns = places.columns * x.columns;
      const tensor = make.reshape(pick(x, rounded, repeat(starts), repeat(counts)), [-1, columns]);
      return { tensor, axis: places.axis, columns };
    },
    attend(queries, keys, values) {
      const [asking, asked] = [along(queries.axis), along(keys.axis)];
      const scores = make.matMul(asking.pad(queries), make.transpose(asked.pad(keys)));
      const mixed = make.matMul(asked.softmaxAlong(scale(scores, 1 / Math.sqrt(keys.columns))), asked.pad(values));
      return { tensor: asking.unpad(mixed, values.columns), axis: queries.axis, columns: values.columns };
    },
    unfold: (x, axis) => ({ tensor: make.reshape(x.tensor, [-1, x.columns / axis]), axis, columns: x.columns / axis }),
    constant(table, columns) {
      const axis = table.length / columns;
      const places = make.add(scale(along(1).starts, 0), upTo(axis));
      return { tensor: lines(make.constant(table, [axis, columns]), make.reshape(places, [-1])), axis, columns };
    },
  };
}

/** Builds a model's graph from the tensors that `inputPorts` names, and returns those for `OUTPUT_PORTS`. */
export function lower(model: Model, make: Primitives): Record<keyof typeof OUTPUT_PORTS, Tensor> {
  const { architecture } = model;
  const network = networkOf(architecture);
  const kernels = loweredKernels(make, model, layersOf(network, architecture));
  const tensors = Object.entries(spaceOf(architecture)).map(([tensor, space]) => [
    tensor,
    { tensor, axis: axisOf(space), columns: widthOf(space) },
  ]);
  const { logits, values } = bind(network, kernels, architecture)(Object.fromEntries(tensors));
  return { logits: make.reshape(logits.tensor, [-1]), value: make.reshape(values.tensor, [-1]) };
}

/** Names that differ from each other and from the ports', whatever a user has called a layer. */
export function tensorNamer(): (label: string) => Tensor {
  let count = 0;
  return (label) => `${label.replace(/\W/g, '_')}_${count++}`;
}

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array<ArrayBuffer> {
  return new Uint8Array(buffer, byteOffset, byteLength).slice();
}
