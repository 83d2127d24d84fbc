import { CARD_NAMES } from '../board/cards.ts';
import { FACE_NAMES } from '../board/faces.ts';
import { LIMITS } from '../scenario.ts';

const PLANE_ROWS = 9;
export const PLANE_COLUMNS = 13;

/** What is known of each hex. "Own" is the viewer's. */
// biome-ignore format: grouped by subject
export const CHANNELS = [
  // The ground.
  'impassable', 'hill', 'rough', 'stops', 'marsh', 'blocks-sight', 'protected-sides', 'wall',
  'own-objective', 'enemy-objective',
  // Who stands there.
  'own-blocks', 'enemy-blocks', 'own-leader', 'enemy-leader', 'leader-skill', 'marks',
  // What the unit can do in this battle.
  'full-blocks', 'colour', 'mounted', 'elephant', 'move', 'range', 'close-dice', 'back-dice',
  'sword-rolls', 'swords-ignored', 'flags-ignored', 'retreat', 'evades', 'presses-on', 'helmet-cap', 'banners',
  // Its lasting state, and its turn.
  'pilum', 'held', 'temper', 'disordered',
  'may-move', 'may-attack', 'moved', 'focus',
] as const;
export type Channel = (typeof CHANNELS)[number];

/** The names of the base game's decisions. Any other counts as `special`. */
// biome-ignore format: in the order of a turn
export const DECISIONS = [
  'card', 'commander', 'rally', 'order', 'moves', 'move', 'via', 'battles', 'target', 'second-shot', 'respond', 'evade',
  'flags', 'retreat', 'rampage', 'crush', 'leader-evade', 'battle-back', 'advance', 'extra-hex', 'bonus-attack',
  'special',
] as const;

const each = (prefix: string, names: readonly string[]) => names.map((name) => `${prefix} ${name}`);
const COUNTERS = Array.from({ length: LIMITS.countersPerSide }, (_, place) => String(place + 1));

/** What follows the hexes, in blocks. */
export const SCALAR_BLOCKS = {
  hand: each('hand', CARD_NAMES),
  known: each('enemy-holds', CARD_NAMES),
  discards: each('discarded', CARD_NAMES),
  acting: each('acting', CARD_NAMES),
  copy: each('to-copy', CARD_NAMES),
  decision: each('decision', DECISIONS),
  dice: each('showing', FACE_NAMES),
  ownCounters: each('own-counter', COUNTERS),
  enemyCounters: each('enemy-counter', COUNTERS),
  // biome-ignore format: own, then enemy
  figures: [
    'own-banners', 'own-banners-needed', 'own-command', 'own-turns',
    'enemy-banners', 'enemy-banners-needed', 'enemy-command', 'enemy-turns',
    'to-act', 'own-turn', 'enemy-hand', 'draw-pile', 'pending-count', 'special-step', 'specials-taken',
  ],
};

export const PLANES_SIZE = PLANE_ROWS * PLANE_COLUMNS * CHANNELS.length;
export const SCALARS: readonly string[] = Object.values(SCALAR_BLOCKS).flat();
/** Bytes in one observation: the hexes as [row, column, channel], then the scalars. */
export const OBSERVATION_SIZE = PLANES_SIZE + SCALARS.length;

/** Where to write one observation. `dataAt` is a multiple of 4. */
export interface ByteTarget {
  data: Uint8Array;
  dataAt: number;
}

/** The sizes of `planes`, and the names of its channels and scalars. */
export const PLANES_LAYOUT = {
  rows: PLANE_ROWS,
  columns: PLANE_COLUMNS,
  channels: CHANNELS,
  scalars: SCALARS,
  size: OBSERVATION_SIZE,
};
