// The operations of a network, written once in the few tensor primitives that every graph format has.
import { HEX_COUNT } from '../../env/board/hex.ts';
import { NONE } from '../../env/board/side.ts';
import { ACTION_COUNT, PLAY_CARD } from '../../env/state/actions.ts';
import { AROUND, neighbourLines } from '../hex-links.ts';
import { boardSize, HEX_CHANNELS, type InputSizes } from '../inputs.ts';
import { type Layer, layersOf, type Model, networkOf } from '../model.ts';
import { type Kernels, opsOn } from '../ops.ts';

export type ElementType = 'float32' | 'int32';
/** A tensor of a graph, by its name. */
export type Tensor = string;

/** What a format's writer provides. Arithmetic broadcasts, and a size of -1 stands for whatever is left. */
export interface Primitives {
  constant(data: Float32Array | Int32Array, shape: number[], label?: string): Tensor;
  matMul(a: Tensor, b: Tensor): Tensor;
  add(a: Tensor, b: Tensor): Tensor;
  multiply(a: Tensor, b: Tensor): Tensor;
  divide(a: Tensor, b: Tensor): Tensor;
  equal(a: Tensor, b: Tensor): Tensor;
  relu(x: Tensor): Tensor;
  /** Drops fractions. */
  cast(x: Tensor, type: ElementType): Tensor;
  reshape(x: Tensor, shape: number[]): Tensor;
  /** The columns of a matrix from `start` up to `end`. */
  columns(x: Tensor, start: number, end: number): Tensor;
  /** Appends that many zeros along each axis. */
  pad(x: Tensor, after: number[]): Tensor;
  tile(x: Tensor, times: number[]): Tensor;
  gather(x: Tensor, indices: Tensor, axis: number): Tensor;
  /** Keeps the axis, with a size of 1. */
  sum(x: Tensor, axis: number): Tensor;
  /** 0, 1, 2… for the lines of `x`, as int32. */
  lineNumbers(x: Tensor): Tensor;
}

export interface Port {
  type: ElementType;
  /** A word stands for a size that changes from call to call. */
  shape: (number | string)[];
  meaning: string;
}

export function inputPorts({ contextSize, rowSize }: InputSizes) {
  return {
    context: { type: 'float32', shape: ['decisions', contextSize], meaning: 'A line for each decision.' },
    rows: { type: 'float32', shape: ['actions', rowSize], meaning: 'A line for each legal action of each decision.' },
    owners: { type: 'int32', shape: ['actions'], meaning: "Each row's line in context: all 0 for one decision." },
  } satisfies Record<string, Port>;
}

export const OUTPUT_PORTS = {
  logits: { type: 'float32', shape: ['actions'], meaning: 'A score for each row, before the temperature.' },
  value: { type: 'float32', shape: ['decisions'], meaning: 'The result that the acting side expects, from -1 to 1.' },
} satisfies Record<string, Port>;

interface Matrix {
  tensor: Tensor;
  columns: number;
}

/** Each board gets one more line, of zeros, to stand for "no hex". */
const NO_HEX = HEX_COUNT;
const NEIGHBOURS = neighbourLines(1).map((hex) => (hex === NONE ? NO_HEX : hex));
const HEX_OF_ACTION = Int32Array.from({ length: ACTION_COUNT }, (_, at) => (at < PLAY_CARD ? at % HEX_COUNT : NO_HEX));

function loweredKernels(make: Primitives, layers: readonly Layer[], weights: Float32Array): Kernels<Matrix> {
  const float = (value: number) => make.constant(Float32Array.of(value), []);
  const list = (numbers: Int32Array) => make.constant(numbers, [numbers.length]);
  const boards = (x: Matrix) => make.reshape(x.tensor, [-1, HEX_COUNT, x.columns]);
  const paddedBoards = (x: Matrix) => make.pad(boards(x), [0, 1, 0]);
  const matrix = (tensor: Tensor, columns: number) => ({ tensor: make.reshape(tensor, [-1, columns]), columns });
  return {
    dense(name, x, units, { activation } = {}) {
      const { weightAt, biasAt, end } = layers.find((layer) => layer.name === name) as Layer;
      const weight = make.constant(weights.subarray(weightAt, biasAt), [x.columns, units], `${name}_weight`);
      const bias = make.constant(weights.subarray(biasAt, end), [units], `${name}_bias`);
      const y = make.add(make.matMul(x.tensor, weight), bias);
      return { tensor: activation === 'relu' ? make.relu(y) : y, columns: units };
    },
    add: (a, b) => ({ ...a, tensor: make.add(a.tensor, b.tensor) }),
    relu: (x) => ({ ...x, tensor: make.relu(x.tensor) }),
    toRows: (x) => ({ ...x, tensor: make.gather(x.tensor, 'owners', 0) }),
    meanOfRows(x) {
      // A product with a table of who owns what, since runtimes disagree about scattering to one place twice.
      const owns = make.cast(make.equal(make.reshape(make.lineNumbers('context'), [-1, 1]), 'owners'), 'float32');
      return { ...x, tensor: make.divide(make.matMul(owns, x.tensor), make.sum(owns, 1)) };
    },
    toHexes: (x) => matrix(make.tile(x.tensor, [1, HEX_COUNT]), x.columns),
    meanOfHexes: (x) => matrix(make.divide(make.sum(boards(x), 1), float(HEX_COUNT)), x.columns),
    atActions(x) {
      const scaled = make.multiply(make.reshape(make.columns('rows', 0, 1), [-1]), float(ACTION_COUNT));
      const hexes = make.gather(list(HEX_OF_ACTION), make.cast(make.add(scaled, float(0.5)), 'int32'), 0);
      const lines = make.add(make.multiply('owners', list(Int32Array.of(HEX_COUNT + 1))), hexes);
      return { ...x, tensor: make.gather(matrix(paddedBoards(x), x.columns).tensor, lines, 0) };
    },
    neighbours: (x) => matrix(make.gather(paddedBoards(x), list(NEIGHBOURS), 1), AROUND * x.columns),
  };
}

/** Builds a model's graph from the tensors that `inputPorts` names, and returns those for `OUTPUT_PORTS`. */
export function lower({ architecture, weights }: Model, make: Primitives): Record<keyof typeof OUTPUT_PORTS, Tensor> {
  const network = networkOf(architecture);
  const { contextSize, rowSize } = architecture;
  const board = boardSize(architecture);
  const { logits, values } = network(opsOn(loweredKernels(make, layersOf(network, architecture), weights)), {
    context: {
      tensor: board > 0 ? make.columns('context', board, contextSize) : 'context',
      columns: contextSize - board,
    },
    rows: { tensor: 'rows', columns: rowSize },
    // Without a board, `layersOf` has made sure that nothing reads this.
    hexes: {
      tensor: board > 0 ? make.reshape(make.columns('context', 0, board), [-1, HEX_CHANNELS]) : '',
      columns: HEX_CHANNELS,
    },
  });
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
