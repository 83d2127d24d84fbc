import { HEX_COUNT } from '../env/board/hex.ts';
import { NONE } from '../env/board/side.ts';
import { AROUND, actionLines, neighbourLines } from './hex-links.ts';
import { boardSize, HEX_CHANNELS, type InputSizes } from './inputs.ts';
import { type Layer, layersOf } from './model.ts';
import { type DenseOptions, type Kernels, type Network, type Outputs, opsOn } from './ops.ts';

const NEIGHBOUR_LINES = neighbourLines(1);

interface Matrix {
  data: Float32Array;
  lines: number;
  columns: number;
}

/** The operations on typed arrays, for one decision at a time. Each call reuses the matrix it wrote last time. */
class PlainOps implements Kernels<Matrix> {
  private readonly layers: Map<string, Layer>;
  private readonly weights: Float32Array;
  private readonly scratch: Matrix[] = [];
  private readonly nonZero: Int32Array;
  private used = 0;
  private rows: Matrix = { data: new Float32Array(0), lines: 0, columns: 0 };

  constructor(layers: readonly Layer[], weights: Float32Array) {
    this.layers = new Map(layers.map((layer) => [layer.name, layer]));
    this.weights = weights;
    this.nonZero = new Int32Array(Math.max(...layers.map((layer) => layer.inputs)));
  }

  begin(rows: Matrix): void {
    this.used = 0;
    this.rows = rows;
  }

  private matrix(lines: number, columns: number): Matrix {
    this.scratch[this.used] ??= { data: new Float32Array(0), lines, columns };
    const matrix = this.scratch[this.used++];
    if (matrix.data.length < lines * columns) matrix.data = new Float32Array(2 * lines * columns);
    matrix.lines = lines;
    return matrix;
  }

  dense(name: string, x: Matrix, units: number, options?: DenseOptions): Matrix {
    const layer = this.layers.get(name) as Layer;
    const y = this.matrix(x.lines, units);
    for (let line = 0; line < x.lines; line++) this.multiply(layer, x.data, line, y.data);
    return options?.activation === 'relu' ? this.relu(y) : y;
  }

  /** Most features and half of the hidden units are zero, so only the others are visited, four outputs at a time. */
  private multiply({ inputs, units, weightAt, biasAt }: Layer, x: Float32Array, line: number, y: Float32Array): void {
    const { weights, nonZero } = this;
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

  add(a: Matrix, b: Matrix): Matrix {
    const y = this.matrix(a.lines, a.columns);
    for (let at = 0, size = a.lines * a.columns; at < size; at++) y.data[at] = a.data[at] + b.data[at];
    return y;
  }

  relu(x: Matrix): Matrix {
    const y = this.matrix(x.lines, x.columns);
    // A comparison here would be mispredicted half of the time.
    for (let at = 0, size = x.lines * x.columns; at < size; at++) y.data[at] = (x.data[at] + Math.abs(x.data[at])) / 2;
    return y;
  }

  toRows(x: Matrix): Matrix {
    return this.repeat(x, this.rows.lines);
  }

  toHexes(x: Matrix): Matrix {
    return this.repeat(x, HEX_COUNT);
  }

  meanOfHexes(x: Matrix): Matrix {
    return this.meanOfRows(x);
  }

  atActions(x: Matrix): Matrix {
    const { data: rows, lines, columns } = this.rows;
    return this.pick(x, actionLines({ rows, starts: Int32Array.of(0, lines) }, columns), this.matrix(lines, x.columns));
  }

  neighbours(x: Matrix): Matrix {
    return this.pick(x, NEIGHBOUR_LINES, this.matrix(HEX_COUNT, AROUND * x.columns));
  }

  private pick({ data, columns }: Matrix, lines: Int32Array, y: Matrix): Matrix {
    for (let line = 0; line < lines.length; line++)
      for (let column = 0; column < columns; column++)
        y.data[line * columns + column] = lines[line] === NONE ? 0 : data[lines[line] * columns + column];
    return y;
  }

  private repeat({ data, columns }: Matrix, lines: number): Matrix {
    const y = this.matrix(lines, columns);
    for (let line = 0; line < y.lines; line++)
      for (let column = 0; column < columns; column++) y.data[line * columns + column] = data[column];
    return y;
  }

  meanOfRows({ data, lines, columns }: Matrix): Matrix {
    const y = this.matrix(1, columns);
    for (let column = 0; column < columns; column++) {
      let sum = 0;
      for (let line = 0; line < lines; line++) sum += data[line * columns + column];
      y.data[column] = sum / lines;
    }
    return y;
  }
}

/** Evaluates one decision with `count` candidates. The arrays that it returns are overwritten by the next call. */
export type Evaluate = (context: Float32Array, rows: Float32Array, count: number) => Outputs<Float32Array>;

/** Runs a network with no library, for opponents and search. */
export function plainEvaluator(network: Network, sizes: InputSizes, weights: Float32Array): Evaluate {
  const kernels = new PlainOps(layersOf(network, sizes), weights);
  const ops = opsOn(kernels);
  const board = boardSize(sizes);
  return (context, data, count) => {
    const rows = { data, lines: count, columns: sizes.rowSize };
    kernels.begin(rows);
    const { logits, values } = network(ops, {
      context: { data: board > 0 ? context.subarray(board) : context, lines: 1, columns: sizes.contextSize - board },
      rows,
      hexes: { data: context, lines: HEX_COUNT, columns: HEX_CHANNELS },
    });
    return { logits: logits.data, values: values.data };
  };
}
