/** Lasting marks that rules put on pieces, a bit each. These keep their bit in every battle; plug-ins add more. */
export const MARK_NAMES = [
  'pilum',
  'held',
  'tested',
  'balked',
  'veering',
  'panicked',
  'rampaging',
  'disordered',
  'jostled',
  'veers-left',
  'veers-wide',
] as const;
export const MARK_BITS = 15;

export const PILUM = 1;
export const HELD = 2;
/** The elephant has had its one test at the trumpets. */
export const TESTED = 4;
export const BALKED = 8;
export const VEERING = 16;
export const PANICKED = 32;
export const RAMPAGING = 64;
export const DISORDERED = 128;
/** Disordered since its owner's turn last began, so the end of this turn will not put it right. */
export const JOSTLED = 256;
/** The course of a veering elephant: to the left or the right, and along the row or on the forward diagonal. */
export const VEERS_LEFT = 512;
export const VEERS_WIDE = 1024;

// A piece's status, which lasts for one turn.
export const MAY_MOVE = 1;
export const MAY_ATTACK = 2;
export const MOVED = 4;
/** Terrain has ended its ordered movement. */
export const HALTED = 8;
export const LEFT_WALL = 16;
export const OWES_ATTACK = 32;
/** It qualifies for an order of the card in play and has none yet. */
export const ELIGIBLE = 64;
/** It is eligible, and touches an ordered piece. */
export const LINKED = 128;
/** It acted before the card, which therefore cannot order it. */
export const RESTING = 256;
/** The phase under way has still to deal with it. */
export const WAITING = 512;
/** Its ambush has been called, and it has still to enter the board. */
export const ARRIVING = 1024;
