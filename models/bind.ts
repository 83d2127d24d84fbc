// Joins a network to a runtime. The operations on hexes are written here in the general ones, so no runtime knows the board.
import { DIRECTIONS, HEX_COUNT, HEXES, neighbour, OFF_BOARD } from '../env/board/hex.ts';
import { NONE, SOUTH } from '../env/board/side.ts';
import { InputError } from '../env/errors.ts';
import { BOARD_SIZE } from '../env/observations/planes-scaled.ts';
import { ACTION_COUNT } from '../env/state/actions.ts';
import type { InputSizes } from './inputs.ts';
import type { Inputs, Kernels, Network, Ops, Outputs } from './ops.ts';

const AROUND = 1 + DIRECTIONS;
const NEIGHBOURHOODS = Float32Array.from(
  HEXES.flatMap((hex) => [
    hex,
    ...Array.from({ length: DIRECTIONS }, (_, direction) => neighbour(SOUTH, hex, direction)),
  ]),
  (hex) => (hex === OFF_BOARD ? NONE : hex),
);

/** A row of `planes` begins with its action's number, scaled, and whether that names a hex or a leader. */
function hexesOfRows<Value>({ columns, add, multiply, scale }: Kernels<Value>, rows: Value): Value {
  const [number, isHex, isLeader] = [0, 1, 2].map((column) => columns(rows, column, column + 1));
  const hexFromOne = add(scale(number, ACTION_COUNT, 1), scale(isLeader, -HEX_COUNT));
  return scale(multiply(hexFromOne, add(isHex, isLeader)), 1, -1);
}

/** Gives the network as a function of an observation's tensors. */
export function bind<Value>(
  network: Network,
  kernels: Kernels<Value>,
  { encoding, contextSize }: InputSizes,
): (tensors: Inputs<Value>) => Outputs<Value> {
  let rows: Value;
  const derived: Omit<Ops<Value>, keyof Kernels<Value>> = {
    toRows: (x) => kernels.repeat(x, 'action'),
    meanOfRows: kernels.mean,
    toHexes: (x) => kernels.repeat(x, HEX_COUNT),
    meanOfHexes: kernels.mean,
    neighbours: (x) => kernels.gather(x, kernels.constant(NEIGHBOURHOODS, AROUND)),
    hexConv: (name, x, units, options) => kernels.dense(name, ops.neighbours(x), units, options),
    atActions(x) {
      if (encoding !== 'planes') throw new InputError('atActions reads the rows of the encoding "planes".');
      return kernels.gather(x, hexesOfRows(kernels, rows));
    },
  };
  // Training binds at every step, and a spread would cost it a hundredth of its time.
  const ops: Ops<Value> = Object.assign(kernels, derived);
  if (encoding !== 'planes') return (tensors) => network(ops, tensors);
  return (tensors) => {
    rows = tensors.rows;
    const hexes = kernels.unfold(kernels.columns(tensors.context, 0, BOARD_SIZE), HEX_COUNT);
    return network(ops, { rows, hexes, context: kernels.columns(tensors.context, BOARD_SIZE, contextSize) });
  };
}
