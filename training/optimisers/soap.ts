// SOAP (arXiv 2409.11321): Adam, run for each layer along the axes in which its gradients are uncorrelated.
import type { Layer } from '../../models/shapes.ts';
import { type Adam, stepAdam } from './adam.ts';

/** For one side of a layer's matrix: the running covariance of its gradients, and its eigenvectors, a row each. */
interface Axes {
  size: number;
  covariance: Float32Array;
  basis: Float32Array;
}

/** By layer: the axes of its inputs and bias, and of its units. */
export type Bases = { at: number; inputs: Axes; units: Axes }[];

const MEMORY = 0.99;
const REFRESH_EVERY = 10;

function createAxes(size: number): Axes {
  const basis = Float32Array.from({ length: size * size }, (_, at) => +(at % (size + 1) === 0));
  return { size, basis, covariance: new Float32Array(size * size) };
}

export function createBases(layers: readonly Layer[]): Bases {
  return layers.map(({ weightAt, inputs, units }) => ({
    at: weightAt,
    inputs: createAxes(inputs + 1),
    units: createAxes(units),
  }));
}

/** `a · bᵀ`, for two matrices with rows of this length. */
function product(a: Float32Array, b: Float32Array, length: number): Float32Array {
  const [rows, columns] = [a.length / length, b.length / length];
  const result = new Float32Array(rows * columns);
  // Two by two, which halves the reads. An odd last row or column is simply done twice.
  for (let row = 0; row < rows; row += 2)
    for (let column = 0; column < columns; column += 2) {
      const nextRow = Math.min(row + 1, rows - 1);
      const nextColumn = Math.min(column + 1, columns - 1);
      let p = 0;
      let q = 0;
      let r = 0;
      let s = 0;
      for (let at = 0; at < length; at++) {
        const upper = a[row * length + at];
        const lower = a[nextRow * length + at];
        const left = b[column * length + at];
        const right = b[nextColumn * length + at];
        p += upper * left;
        q += upper * right;
        r += lower * left;
        s += lower * right;
      }
      result[row * columns + column] = p;
      result[row * columns + nextColumn] = q;
      result[nextRow * columns + column] = r;
      result[nextRow * columns + nextColumn] = s;
    }
  return result;
}

function transpose(matrix: Float32Array, columns: number): Float32Array {
  const rows = matrix.length / columns;
  const result = new Float32Array(matrix.length);
  for (let row = 0; row < rows; row++)
    for (let column = 0; column < columns; column++) result[column * rows + row] = matrix[row * columns + column];
  return result;
}

function intoAxes(matrix: Float32Array, { inputs, units }: Bases[number]): Float32Array {
  return product(inputs.basis, product(units.basis, matrix, units.size), inputs.size);
}

function outOfAxes(matrix: Float32Array, { inputs, units }: Bases[number]): Float32Array {
  const turned = product(transpose(units.basis, units.size), matrix, units.size);
  return product(transpose(inputs.basis, inputs.size), turned, inputs.size);
}

function observe({ covariance }: Axes, lines: Float32Array, length: number): void {
  const latest = product(lines, lines, length);
  for (let at = 0; at < covariance.length; at++) covariance[at] += (1 - MEMORY) * (latest[at] - covariance[at]);
}

/** One round of orthogonal iteration. The shift keeps the axes of features that never vary from collapsing. */
function refresh({ size, covariance, basis }: Axes): void {
  let trace = 0;
  for (let at = 0; at < size; at++) trace += covariance[at * (size + 1)];
  const next = Float64Array.from(product(basis, covariance, size), (x, at) => x + (1e-6 * trace + 1e-20) * basis[at]);
  for (let row = 0; row < size * size; row += size)
    for (let other = 0; other <= row; other += size) {
      let dot = 0;
      for (let at = 0; at < size; at++) dot += next[row + at] * next[other + at];
      const share = other < row ? dot : 1 - 1 / Math.sqrt(dot);
      for (let at = 0; at < size; at++) next[row + at] -= share * next[other + at];
    }
  basis.set(next);
}

/** Moves `weights` one step down `gradient`. Adam's moments are held along the axes. */
export function stepSoap(
  adam: Adam,
  bases: Bases,
  weights: Float32Array,
  gradient: Float32Array,
  learningRate: number,
): void {
  const partOf = (numbers: Float32Array, { at, inputs, units }: Bases[number]) =>
    numbers.subarray(at, at + inputs.size * units.size);
  const turned = new Float32Array(gradient.length);
  for (const layer of bases) {
    const slopes = partOf(gradient, layer);
    observe(layer.inputs, slopes, layer.units.size);
    observe(layer.units, transpose(slopes, layer.units.size), layer.inputs.size);
    if (adam.steps < 2 * REFRESH_EVERY || adam.steps % REFRESH_EVERY === 0) {
      const mean = outOfAxes(partOf(adam.mean, layer), layer);
      refresh(layer.inputs);
      refresh(layer.units);
      adam.mean.set(intoAxes(mean, layer), layer.at);
    }
    turned.set(intoAxes(slopes, layer), layer.at);
  }
  const step = new Float32Array(gradient.length);
  stepAdam(adam, step, turned, learningRate);
  for (const layer of bases) {
    const change = outOfAxes(partOf(step, layer), layer);
    for (let at = 0; at < change.length; at++) weights[layer.at + at] += change[at];
  }
}
