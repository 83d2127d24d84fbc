import { NORTH, type Side, SOUTH } from './side.ts';

/** 0 (A1) to 112 (I13), row by row. */
export type Hex = number;
export const HEX_COUNT = 113;
/** Where removed pieces are, and the neighbour across an edge. It is always empty and impassable. */
export const OFF_BOARD = 113;
export const LAST_ROW = 8;
/** The `xOf` of the middle of the board. */
export const MIDDLE_X = 12;
const LAST_X = 24;

/** Counted anticlockwise from South's right. North's directions are the same list, seen from North's chair. */
export const DIRECTION_NAMES = ['E', 'NE', 'NW', 'W', 'SW', 'SE'] as const;
export type DirectionName = (typeof DIRECTION_NAMES)[number];
export const RIGHT = 0;
export const FORWARD_RIGHT = 1;
export const FORWARD_LEFT = 2;
export const LEFT = 3;
export const BACK_LEFT = 4;
export const BACK_RIGHT = 5;
export const DIRECTIONS = 6;
export const STEP_X = [2, 1, -1, -2, -1, 1];
export const STEP_Y = [0, 1, 1, 0, -1, -1];

/** The three parts of the board, as bits. A hex on a dividing line has two. */
export const WEST = 1;
export const MIDDLE = 2;
export const EAST = 4;
export const WHOLE_BOARD = 7;

export const HEXES: readonly Hex[] = Array.from({ length: HEX_COUNT }, (_, hex) => hex);

// A long row and the short one above it hold 25 hexes.
const ROWS = Int8Array.from(HEXES, (hex) => 2 * Math.floor(hex / 25) + (hex % 25 >= 13 ? 1 : 0));
const XS = Int8Array.from(HEXES, (hex) => (hex % 25 >= 13 ? 2 * (hex % 25) - 25 : 2 * (hex % 25)));
const NAMES = HEXES.map((hex) => `${'ABCDEFGHI'[rowOf(hex)]}${columnOf(hex)}`);
const PARTS = Int8Array.from(XS, (x) => (x <= 8 ? WEST : 0) | (x >= 8 && x <= 16 ? MIDDLE : 0) | (x >= 16 ? EAST : 0));
const NEIGHBOURS = new Int8Array(2 << 10).fill(OFF_BOARD);
const DISTANCES = new Int8Array(1 << 14).fill(99);

for (const hex of HEXES) {
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const next = hexAt(XS[hex] + STEP_X[direction], ROWS[hex] + STEP_Y[direction]);
    NEIGHBOURS[(SOUTH << 10) | (hex << 3) | direction] = next;
    NEIGHBOURS[(NORTH << 10) | (hex << 3) | ((direction + 3) % DIRECTIONS)] = next;
  }
  for (let other = 0; other < HEX_COUNT; other++) {
    const rows = Math.abs(ROWS[hex] - ROWS[other]);
    DISTANCES[(hex << 7) | other] = rows + Math.max(0, (Math.abs(XS[hex] - XS[other]) - rows) / 2);
  }
}

/** 0 for row A to 8 for row I. */
export function rowOf(hex: Hex): number {
  return ROWS[hex];
}

/** 0 to 24, in half hexes from the west edge. */
export function xOf(hex: Hex): number {
  return XS[hex];
}

/** The number in the hex's name. */
export function columnOf(hex: Hex): number {
  return (XS[hex] >> 1) + 1;
}

export function hexAt(x: number, row: number): Hex {
  if (row < 0 || row > LAST_ROW || x < 0 || x > LAST_X || (x + row) % 2 !== 0) return OFF_BOARD;
  return 25 * (row >> 1) + 13 * (row & 1) + (x >> 1);
}

export function hexName(hex: Hex): string {
  return NAMES[hex] ?? 'off';
}

/** The number of a hex such as `C7`, or undefined if there is no such hex. */
export function parseHex(name: string): Hex | undefined {
  const hex = NAMES.indexOf(name.trim().toUpperCase());
  return hex < 0 ? undefined : hex;
}

/** The next hex in a direction as `side` sees it, so that a battle turned round is searched in the same order. */
export function neighbour(side: Side, hex: Hex, direction: number): Hex {
  return NEIGHBOURS[(side << 10) | (hex << 3) | direction];
}

/** Very large if either is off the board. */
export function distance(from: Hex, to: Hex): number {
  return DISTANCES[(from << 7) | to];
}

export function partsOf(hex: Hex): number {
  return PARTS[hex];
}

/** The hex's number with the board turned so that `side` sits at the bottom. Applied twice, it undoes itself. */
export function seenBy(side: Side, hex: Hex): Hex {
  return side === SOUTH ? hex : HEX_COUNT - 1 - hex;
}

/** Rows from the side's own baseline. */
export function rankOf(side: Side, hex: Hex): number {
  return side === SOUTH ? ROWS[hex] : LAST_ROW - ROWS[hex];
}

export const SECTION_NAMES = ['left', 'center', 'right'] as const;

/** The part of the board that a side calls left (0), center (1) or right (2). */
export function sectionPart(side: Side, section: number): number {
  return side === SOUTH ? WEST << section : EAST >> section;
}
