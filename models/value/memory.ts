// Where things lie in the kernel's memory, in bytes. The kernel compiles this file too.
import { MOMENTS, ROW_COUNT, TABLE_ROWS, WEIGHT_COUNT, WIDTH } from './layout.ts';

export const MOST_PIECES = 112;
export const MOST_GOALS = 32;
export const MOST_COUNTERS = 24;
/** A table by hex has this many entries, so that it is a whole number of vectors. */
export const HEX_SLOTS = 128;
export const NOWHERE = 113;

// A position is these 32-bit words, then one for each piece, then one for each counter.
export const MOVER = 0;
export const SEAT = 1;
/** The banners still needed by the side to move, and in the next word by the other. */
export const NEEDED = 2;
export const MOMENT = 4;
export const COUNT = 5;
export const SUBJECT = 6;
export const OBJECT = 7;
/** One more than the card whose orders are being given, or 0. */
export const ORDERING = 8;
/** The kinds of card that the seat holds, as bits. */
export const HAND = 9;
export const HAND_SIZE_PAIR = 10;
export const OPEN_GOALS = 11;
export const HEADER_WORDS = 12;
export const MOST_WORDS = HEADER_WORDS + MOST_PIECES + MOST_COUNTERS;

// The bits of a piece's word, above its hex.
export const BLOCKS_SHIFT = 7;
export const STATUS_SHIFT = 10;
export const ORDER_SHIFT = 14;
export const MARKS_SHIFT = 17;

// A field is all that stays the same through a battle. It begins with three words.
export const PIECE_COUNT = 0;
export const FIRST_NORTH = 4;
export const COUNTER_COUNT = 8;
export const GOAL_HEXES = 16;
export const GROUND_AT = GOAL_HEXES + MOST_GOALS;
/** 255 where a unit may stand. */
export const PASSABLE_AT = GROUND_AT + HEX_SLOTS;
/** A profile for each piece, then a matchup for each pair of pieces. */
export const PROFILES = PASSABLE_AT + HEX_SLOTS;

// A profile. Its three words are sets of bits: the cards that can order the piece, the goals that it can take, and the enemy's.
export const TAKES_CARDS = 0;
export const TAKES_GOALS = 4;
export const GUARDS_GOALS = 8;
export const REACH = 12;
export const BUILD = 13;
export const TRAIT_COUNT = 14;
export const TRAIT_LIST = 16;
export const PROFILE_BYTES = 40;

// The geometry of the board, by side where that matters.
export const DISTANCES = 1024;
export const OFFSET_OF = DISTANCES + HEX_SLOTS * HEX_SLOTS;
export const PLACE_OF = OFFSET_OF + 2 * HEX_SLOTS * HEX_SLOTS;
/** Eight bytes a hex: the two hexes behind it, then the three behind those. */
export const BEHIND = PLACE_OF + 2 * HEX_SLOTS;
/** A word a hex: the cards whose sections hold it. */
export const CARDS_AT = BEHIND + 16 * HEX_SLOTS;
export const CLASH_OF = CARDS_AT + 8 * HEX_SLOTS;

export const POSITION = (CLASH_OF + MOMENTS + 63) & ~63;
export const FIELD = (POSITION + 4 * MOST_WORDS + 63) & ~63;
/** The kernel's own working memory. */
export const SCRATCH = (FIELD + PROFILES + MOST_PIECES * (PROFILE_BYTES + MOST_PIECES) + 63) & ~63;

/** The weights as play reads them: the table in 16 bits, then the dense layers. */
export const PACKED = SCRATCH + 262144;
export const PACKED_DENSE = PACKED + 2 * TABLE_ROWS * WIDTH;
export const PACKED_END = PACKED_DENSE + 4 * (ROW_COUNT - TABLE_ROWS) * WIDTH;

export const WEIGHTS = PACKED_END;
export const GRADIENT = WEIGHTS + 4 * WEIGHT_COUNT;
export const MEAN = GRADIENT + 4 * WEIGHT_COUNT;
export const VARIANCE = MEAN + 4 * WEIGHT_COUNT;
export const AVERAGE = VARIANCE + 4 * WEIGHT_COUNT;
/** A byte a row: the steps for which Adam will still visit it. */
export const AWAKE = AVERAGE + 4 * WEIGHT_COUNT;
export const PAGES = ((AWAKE + ROW_COUNT) >> 16) + 1;
