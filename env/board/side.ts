export const SIDE_NAMES = ['south', 'north'] as const;
export type SideName = (typeof SIDE_NAMES)[number];

/** An index into `SIDE_NAMES`. */
export type Side = number;
export const SOUTH = 0;
export const NORTH = 1;

/** No piece, card, side or route, wherever a number stands for one. */
export const NONE = -1;

export function opponent(side: Side): Side {
  return side ^ 1;
}

export function parseSide(name: SideName): Side {
  return name === 'south' ? SOUTH : NORTH;
}

/** Who chooses while a game waits for a roll. */
export const NOBODY = 2;
