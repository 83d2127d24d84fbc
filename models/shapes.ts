// Runs a network on shapes alone, to check that its parts fit and to lay out its weights.
import { HEX_COUNT } from '../env/board/hex.ts';
import { InputError } from '../env/errors.ts';
import { widthOf } from '../env/observations/space.ts';
import { bind } from './bind.ts';
import { axisOf, type InputSizes, spaceOf } from './inputs.ts';
import type { Axis, Kernels, Network } from './ops.ts';

const MAX_WEIGHTS = 2 ** 25;
/** Operations with no weights could otherwise ask for any amount of memory. */
const MAX_DECISION_FLOATS = 2 ** 25;
/** A decision has five to seven options on average, so eight rows leave a margin. */
export const USUAL_ROWS = 8;

/** Where a dense layer lies in the weights: `inputs × units` numbers from `weightAt`, then `units` from `biasAt`. */
export interface Layer {
  name: string;
  inputs: number;
  units: number;
  gain: number;
  weightAt: number;
  biasAt: number;
  end: number;
}

interface Shape {
  axis: Axis;
  columns: number;
  /** It depends on the weights. */
  isLearned: boolean;
}

const WORDS: Record<Axis, string> = { 1: 'decision', action: 'row', [HEX_COUNT]: 'hex' };
const wordFor = (axis: Axis) => WORDS[axis] ?? (typeof axis === 'string' ? axis : `line of ${axis}`);

function fit(what: string, found: Shape, { axis = found.axis, columns = found.columns }: Partial<Shape>): Shape {
  if (found.axis === axis && found.columns === columns) return found;
  throw new InputError(
    `${what} needs ${columns} numbers a ${wordFor(axis)}, not ${found.columns} a ${wordFor(found.axis)}.`,
  );
}

/** `floats` is about how many numbers a decision takes, in the inputs and in the results of all operations. */
export function measure(network: Network, sizes: InputSizes): { layers: Layer[]; floats: number; inputFloats: number } {
  const space = spaceOf(sizes);
  const layers: Layer[] = [];
  let floats = 0;
  function usualLines(axis: Axis): number {
    if (typeof axis === 'number') return axis;
    const tensor = Object.values(space).find(({ per }) => per === axis);
    if (!tensor) throw new InputError(`The observation has no axis "${axis}".`);
    return axis === 'action' ? USUAL_ROWS : Math.ceil(tensor.most / 2);
  }
  function made(axis: Axis, columns: number, ...sources: Shape[]): Shape {
    floats += usualLines(axis) * columns;
    if (floats > MAX_DECISION_FLOATS)
      throw new InputError(`A network computes at most ${MAX_DECISION_FLOATS} numbers for one decision.`);
    return { axis, columns, isLearned: sources.some(({ isLearned }) => isLearned) };
  }
  const alike = (x: Shape, ...others: Shape[]) => made(x.axis, x.columns, x, ...others);
  const pooled = (x: Shape) => made(1, x.columns, x);
  const kernels: Kernels<Shape> = {
    dense(name, { axis, columns: inputs }, units, { gain = Math.SQRT2 } = {}) {
      if (layers.some((layer) => layer.name === name)) throw new InputError(`Two layers are named "${name}".`);
      const weightAt = layers.at(-1)?.end ?? 0;
      const biasAt = weightAt + inputs * units;
      if (biasAt + units > MAX_WEIGHTS) throw new InputError(`A network has at most ${MAX_WEIGHTS} weights.`);
      layers.push({ name, inputs, units, gain, weightAt, biasAt, end: biasAt + units });
      return { ...made(axis, units), isLearned: true };
    },
    add: (a, b) => alike(a, fit('add', b, a)),
    multiply: (a, b) => alike(a, fit('multiply', b, b.columns === 1 ? { axis: a.axis } : a)),
    dot: (a, b) => made(a.axis, 1, a, fit('dot', b, a)),
    scale: (x) => alike(x),
    relu: alike,
    normalise: alike,
    softmax: alike,
    columns(x, start, end) {
      if (start < end && end <= x.columns) return made(x.axis, end - start, x);
      throw new InputError(`columns cannot take ${start} up to ${end} of ${x.columns} numbers a line.`);
    },
    concat: (a, b) => made(a.axis, a.columns + b.columns, a, fit('concat', b, { axis: a.axis })),
    repeat: (x, axis) => made(axis, x.columns, fit(`Repeating for each ${wordFor(axis)}`, x, { axis: 1 })),
    sum: pooled,
    mean: pooled,
    gather(x, places) {
      if (places.isLearned) throw new InputError('gather takes its places from the inputs, not from a layer.');
      return made(places.axis, places.columns * x.columns, x);
    },
    attend(queries, keys, values) {
      fit("attend's second value", keys, { columns: queries.columns });
      fit("attend's third value", values, { axis: keys.axis });
      // The scores, and their softmax.
      made(queries.axis, 2 * usualLines(keys.axis));
      return made(queries.axis, values.columns, queries, keys, values);
    },
    unfold(x, lines) {
      if (x.columns % lines === 0) return made(lines, x.columns / lines, fit('unfold', x, { axis: 1 }));
      throw new InputError(`unfold cannot cut ${x.columns} numbers into ${lines} lines.`);
    },
    constant: (table, columns) => made(table.length / columns, columns),
  };
  const tensors = Object.entries(space).map(([name, tensor]) => [name, made(axisOf(tensor), widthOf(tensor))]);
  const inputFloats = floats;
  const { logits, values } = bind(network, kernels, sizes)(Object.fromEntries(tensors));
  fit('logits', logits, { axis: 'action', columns: 1 });
  fit('values', values, { axis: 1, columns: 1 });
  if (!logits.isLearned || !values.isLearned) throw new InputError('Both logits and values must come from a layer.');
  return { layers, floats, inputFloats };
}

/** The network's dense layers, in the order of its weights. */
export function layersOf(network: Network, sizes: InputSizes): Layer[] {
  return measure(network, sizes).layers;
}
