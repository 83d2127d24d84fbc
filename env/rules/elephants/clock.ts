import {
  BACK_LEFT,
  BACK_RIGHT,
  columnOf,
  FORWARD_LEFT,
  FORWARD_RIGHT,
  type Hex,
  LEFT,
  neighbour,
  OFF_BOARD,
  RIGHT,
} from '../../board/hex.ts';
import type { Side } from '../../board/side.ts';

/** The two steps that a path repeats, by the hour. At 12 and 6 they are the two ways into the next row. */
const STEPS: Record<number, [number, number]> = {
  12: [FORWARD_LEFT, FORWARD_RIGHT],
  1: [FORWARD_RIGHT, FORWARD_RIGHT],
  2: [FORWARD_RIGHT, RIGHT],
  3: [RIGHT, RIGHT],
  4: [BACK_RIGHT, RIGHT],
  5: [BACK_RIGHT, BACK_RIGHT],
  6: [BACK_LEFT, BACK_RIGHT],
  7: [BACK_LEFT, BACK_LEFT],
  8: [BACK_LEFT, LEFT],
  9: [LEFT, LEFT],
  10: [FORWARD_LEFT, LEFT],
  11: [FORWARD_LEFT, FORWARD_LEFT],
};

export const STRAIGHT_BACK = 6;

/** Each hour in plain words. Left and right are the owner's. */
// biome-ignore format: by quarter
export const HEADINGS: Record<string, string> = {
  12: 'straight ahead', 1: 'ahead and right', 2: 'ahead and wide right',
  3: 'right', 4: 'back and wide right', 5: 'back and right',
  6: 'straight back', 7: 'back and left', 8: 'back and wide left',
  9: 'left', 10: 'ahead and wide left', 11: 'ahead and left',
};

/** The next hex of a path, after `steps` steps. Twelve o'clock is toward the enemy baseline. */
export function clockStep(side: Side, from: Hex, hour: number, steps: number): Hex {
  const [first, second] = STEPS[hour].map((direction) => neighbour(side, from, direction));
  if (hour % 6 !== 0) return steps % 2 === 0 ? first : second;
  // Straight ahead or back keeps the column number; out of column 13 there is only one way.
  return first === OFF_BOARD || (second !== OFF_BOARD && columnOf(second) === columnOf(from)) ? second : first;
}
