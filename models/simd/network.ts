// The built-in network with its gradient, on a kernel of our own. It gives the bits that TensorFlow.js gives, but a call
// costs microseconds, so that the work of an update can be cut into many small shards.
import { InputError } from '../../env/errors.ts';
import type { Batch } from '../../env/observations/batch.ts';
import { type Architecture, type Model, weightCount } from '../model.ts';
import type { DenseOptions, Network, Ops, Outputs } from '../ops.ts';
import { candidateScorer } from '../scorer.ts';
import { type Layer, layersOf } from '../shapes.ts';
import type { Slopes, TrainableNetwork } from '../tfjs/tuned.tfjs.ts';
import { Heap } from './heap.ts';

/** The kernel reads a layer's weights afresh for each line. That is quick only while they fit in the processor's cache. */
const MOST_UNITS = 128;

export function fitsSimd({ graph, tfjs, value, encoding, width, critic = 0 }: Architecture): boolean {
  const readsRows = encoding === undefined || encoding === 'candidates' || encoding === 'tactics';
  return !graph && !tfjs && !value && readsRows && Math.max(width, critic) <= MOST_UNITS;
}

interface Matrix {
  at: number;
  lines: number;
  columns: number;
  /** Passes the slope on to what the matrix was made from. An input has none. */
  backward: ((slope: number) => void) | undefined;
  /** The address of the loss's slope here. */
  slope: number | undefined;
}

const sizeOf = ({ lines, columns }: Matrix) => lines * columns;

/** One pass over a batch: the operations that the built-in network uses, each noted for the way back. */
class Pass implements Pick<Ops<Matrix>, 'dense' | 'add' | 'relu' | 'toRows'> {
  private readonly made: Matrix[] = [];
  private readonly heap: Heap;
  private readonly layers: Map<string, Layer>;
  private readonly weights: number;
  private readonly batch: Batch;
  private gradient = 0;

  constructor(heap: Heap, layers: Map<string, Layer>, weights: number, batch: Batch) {
    this.heap = heap;
    this.layers = layers;
    this.weights = weights;
    this.batch = batch;
  }

  input(numbers: Float32Array, columns: number): Matrix {
    return {
      at: this.heap.put(numbers),
      lines: numbers.length / columns,
      columns,
      backward: undefined,
      slope: undefined,
    };
  }

  dense(name: string, x: Matrix, units: number, options?: DenseOptions): Matrix {
    const { heap } = this;
    const { kernel } = heap;
    const { inputs, weightAt, biasAt } = this.layers.get(name) as Layer;
    const weight = this.weights + 4 * weightAt;
    const isRelu = options?.activation === 'relu';
    const y = this.matrix(x.lines, units, (dy) => {
      const dz = isRelu ? this.whereActive(dy, y) : dy;
      kernel.addGradient(this.gradient + 4 * weightAt, x.at, x.lines, inputs, dz, units);
      if (!x.backward) return;
      const [turned, dx] = [heap.take(inputs * units), heap.take(sizeOf(x))];
      kernel.transpose(turned, weight, inputs, units);
      kernel.dense(dx, dz, x.lines, units, turned, heap.zeros(inputs), inputs, -Infinity);
      this.addSlope(x, dx);
    });
    kernel.dense(y.at, x.at, x.lines, inputs, weight, this.weights + 4 * biasAt, units, isRelu ? 0 : -Infinity);
    return y;
  }

  add(a: Matrix, b: Matrix): Matrix {
    const y = this.matrix(a.lines, a.columns, (dy) => {
      this.addSlope(a, dy);
      this.addSlope(b, dy);
    });
    this.heap.kernel.add(y.at, a.at, b.at, sizeOf(y));
    return y;
  }

  relu(x: Matrix): Matrix {
    const y: Matrix = this.matrix(x.lines, x.columns, (dy) => this.addSlope(x, this.whereActive(dy, y)));
    this.heap.kernel.relu(y.at, x.at, sizeOf(y));
    return y;
  }

  toRows(x: Matrix): Matrix {
    const { heap } = this;
    const counts = heap.put(this.batch.counts);
    const y = this.matrix(this.batch.rowCount, x.columns, (dy) => {
      const dx = heap.take(sizeOf(x));
      heap.kernel.sumRepeats(dx, dy, x.lines, x.columns, counts);
      this.addSlope(x, dx);
    });
    heap.kernel.repeat(y.at, x.at, x.lines, x.columns, counts);
    return y;
  }

  /** Carries the slopes of the outputs back, and adds the gradient to the numbers at this address. */
  backward(gradient: number): void {
    this.gradient = gradient;
    for (const { backward, slope } of this.made.toReversed()) if (slope !== undefined) backward?.(slope);
  }

  private matrix(lines: number, columns: number, backward: Matrix['backward']): Matrix {
    const made = { at: this.heap.take(lines * columns), lines, columns, backward, slope: undefined };
    this.made.push(made);
    return made;
  }

  private whereActive(dy: number, y: Matrix): number {
    const dx = this.heap.take(sizeOf(y));
    this.heap.kernel.whereActive(dx, dy, y.at, sizeOf(y));
    return dx;
  }

  private addSlope(x: Matrix, slope: number): void {
    const earlier = x.slope;
    x.slope = earlier === undefined ? slope : this.heap.take(sizeOf(x));
    if (earlier !== undefined) this.heap.kernel.add(x.slope, earlier, slope, sizeOf(x));
  }
}

let sharedHeap: Heap | undefined;

/** A thread's networks share one heap, so dispose of them in the reverse order of their making. */
export class SimdNetwork implements TrainableNetwork {
  private readonly heap: Heap;
  private readonly architecture: Architecture;
  private readonly network: Network;
  private readonly layers: Map<string, Layer>;
  private readonly size: number;
  private readonly weights: number;
  /** Where each pass begins in the heap. */
  private readonly free: number;

  constructor({ architecture, weights }: Model) {
    sharedHeap ??= new Heap();
    this.heap = sharedHeap;
    this.architecture = architecture;
    this.network = candidateScorer(architecture);
    const layers = layersOf(this.network, architecture);
    this.layers = new Map(layers.map((layer) => [layer.name, layer]));
    this.size = weightCount(layers);
    this.weights = this.heap.put(weights);
    this.free = this.heap.top;
  }

  predict(batch: Batch): Outputs<Float32Array> {
    return this.read(this.forward(batch).outputs);
  }

  gradient(batch: Batch, loss: Slopes): Float32Array {
    const { heap, size } = this;
    const { pass, outputs } = this.forward(batch);
    const slopes = loss(this.read(outputs));
    outputs.logits.slope = heap.put(slopes.logits);
    outputs.values.slope = heap.put(slopes.values);
    const gradient = heap.zeros(size);
    pass.backward(gradient);
    return heap.copyOf(gradient, size);
  }

  dispose(): void {
    this.heap.top = this.weights;
  }

  private forward(batch: Batch): { pass: Pass; outputs: Outputs<Matrix> } {
    const { contextSize, rowSize } = this.architecture;
    if (batch.context.length !== batch.counts.length * contextSize || batch.rows.length !== batch.rowCount * rowSize)
      throw new InputError('The batch does not fit the model. Make it with batchOf(model, views).');
    this.heap.top = this.free;
    const pass = new Pass(this.heap, this.layers, this.weights, batch);
    const inputs = { context: pass.input(batch.context, contextSize), rows: pass.input(batch.rows, rowSize) };
    return { pass, outputs: this.network(pass as unknown as Ops<Matrix>, inputs) };
  }

  private read({ logits, values }: Outputs<Matrix>): Outputs<Float32Array> {
    return { logits: this.heap.copyOf(logits.at, logits.lines), values: this.heap.copyOf(values.at, values.lines) };
  }
}
