import { DIRECTIONS, type Hex, hexAt, rowOf, STEP_X, STEP_Y, xOf } from './hex.ts';

/** What lies on the straight line between two hex centres. Hexes beyond the edge appear as `OFF_BOARD`. */
export interface Line {
  crossed: Hex[];
  /** Hexes with a side lying along the line. */
  grazedLeft: Hex[];
  grazedRight: Hex[];
  /** The side of the last hex that the line enters by, as a bit per direction; two at a corner. */
  entrySides: number;
}

// With centres at (x, 3y) all corners are whole numbers, so the geometry is exact.
const CORNERS = [
  [1, -1],
  [1, 1],
  [0, 2],
  [-1, 1],
  [-1, -1],
  [0, -2],
];

const lines = new Array<Line | undefined>(1 << 14).fill(undefined);

export function lineBetween(from: Hex, to: Hex): Line {
  lines[(from << 7) | to] ??= traceLine(from, to);
  return lines[(from << 7) | to] as Line;
}

/** At `(from << 7) | to`: the two hexes that a line of two steps runs between, a byte each. It may cross one, which is then both. */
const gates = new Int16Array(1 << 14).fill(-1);

/** Most shots go two hexes, and this spares them the whole line. */
export function gateBetween(from: Hex, to: Hex): number {
  if (gates[(from << 7) | to] < 0) {
    const { crossed, grazedLeft, grazedRight } = lineBetween(from, to);
    const [one, other = one] = [...crossed, ...grazedLeft, ...grazedRight];
    gates[(from << 7) | to] = (one << 8) | other;
  }
  return gates[(from << 7) | to];
}

function traceLine(from: Hex, to: Hex): Line {
  const [dx, dy] = [xOf(to) - xOf(from), rowOf(to) - rowOf(from)];
  // A row is √3 half-hex widths high, hence the 3.
  const along = (x: number, y: number) => x * dx + 3 * y * dy;
  const line: Line = { crossed: [], grazedLeft: [], grazedRight: [], entrySides: 0 };
  for (let y = Math.min(0, dy); y <= Math.max(0, dy); y++) {
    for (let x = Math.min(0, dx) - 1; x <= Math.max(0, dx) + 1; x++) {
      if ((x + y) % 2 !== 0 || along(x, y) <= 0 || along(x, y) >= along(dx, dy)) continue;
      const hands = CORNERS.map(([cornerX, cornerY]) => Math.sign(dx * (3 * y + cornerY) - 3 * dy * (x + cornerX)));
      const hex = hexAt(xOf(from) + x, rowOf(from) + y);
      if (hands.includes(1) && hands.includes(-1)) line.crossed.push(hex);
      else if (hands.filter((hand) => hand === 0).length === 2)
        (hands.includes(1) ? line.grazedLeft : line.grazedRight).push(hex);
    }
  }
  const facing = STEP_X.map((stepX, direction) => -along(stepX, STEP_Y[direction]));
  for (let direction = 0; direction < DIRECTIONS; direction++)
    if (facing[direction] === Math.max(...facing)) line.entrySides |= 1 << direction;
  return line;
}
