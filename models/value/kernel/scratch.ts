// What the kernel remembers of the last position, so that the next one costs only its differences.
import { WIDTH } from '../layout.ts';
import {
  FIELD,
  FIRST_NORTH,
  HEX_SLOTS,
  MOST_PIECES,
  PIECE_COUNT,
  POSITION,
  PROFILE_BYTES,
  PROFILES,
  SCRATCH,
} from '../memory.ts';

export const ROW_BYTES = 4 * WIDTH;

// By side and hex, the distance to the side's nearest unit and nearest leader.
export const TO_UNIT = SCRATCH;
export const TO_LEADER = TO_UNIT + 2 * HEX_SLOTS;
/** 255 where a unit could retreat. */
export const FREE = TO_LEADER + 2 * HEX_SLOTS;

// A word for each piece: its word in the last position, and what its neighbours see of it now and saw then.
export const LAST_WORDS = FREE + HEX_SLOTS;
export const LOOKS = LAST_WORDS + 4 * MOST_PIECES;
export const LAST_LOOKS = LOOKS + 4 * MOST_PIECES;
/** The pieces whose looks changed. */
export const CHANGED = LAST_LOOKS + 4 * MOST_PIECES;

// A list holds row numbers in 16 bits.
export const ADDED = CHANGED + 4 * MOST_PIECES;
export const REMOVED = ADDED + 512;
export const HEAD_LIST = REMOVED + 512;

export const HEAD_SUM = HEAD_LIST + 512;
/** The pieces' outputs, summed over the side that waits and then over the side to move. */
export const POOL = HEAD_SUM + 2 * WIDTH;
export const HEAD = POOL + 2 * ROW_BYTES;
export const HEAD_SLOPE = HEAD + ROW_BYTES;
export const POOL_SLOPE = HEAD_SLOPE + ROW_BYTES;
export const OUTPUT_SLOPE = POOL_SLOPE + 2 * ROW_BYTES;
export const HIDDEN_SLOPE = OUTPUT_SLOPE + ROW_BYTES;
const TOKENS = HIDDEN_SLOPE + ROW_BYTES;

// A token is one piece's way through the network. The first three words are the inputs of its own rows.
export const SITUATION = 0;
export const USABLE_CARDS = 4;
export const ROLE = 8;
/** The hidden units above zero, as bits. */
export const ACTIVE = 12;
export const OWN_END = 16;
export const PAIR_END = 20;
export const OWN_SUM = 64;
export const PAIR_SUM = OWN_SUM + 2 * WIDTH;
export const HIDDEN = PAIR_SUM + 2 * WIDTH;
export const OUTPUT = HIDDEN + ROW_BYTES;
export const OWN_LIST = OUTPUT + ROW_BYTES;
export const PAIR_LIST = OWN_LIST + 192;
const TOKEN_BYTES = PAIR_LIST + 960;

export function tokenOf(piece: i32): i32 {
  return TOKENS + piece * TOKEN_BYTES;
}

export function profileOf(piece: i32): i32 {
  return FIELD + PROFILES + piece * PROFILE_BYTES;
}

export function header(word: i32): i32 {
  return load<i32>(POSITION + 4 * word);
}

export function pieceCount(): i32 {
  return load<i32>(FIELD + PIECE_COUNT);
}

export function sideOf(piece: i32): i32 {
  return i32(piece >= load<i32>(FIELD + FIRST_NORTH));
}
