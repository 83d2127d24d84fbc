// The value network's weights, as rows of 32. The kernel compiles this file too, so it holds only whole-number constants.

/** Counts the changes to this layout, or to the meaning of a row. A model file records it. */
export const VALUE_LAYOUT = 1;
export const WIDTH = 32;

// The classes by which pieces and positions are described. field.ts and position.ts assign them.

/** How far a piece strikes: 5 speeds by 3 ranges, and the leader. */
export const REACHES = 16;
/** How it fights: 4 strengths, mounted or not, evasive or not, and the leader. */
export const BUILDS = 17;
export const LEADER_BUILD = BUILDS - 1;
export const TRAITS = 24;
export const TRAIT_VALUES = 8;
/** Two units' expected hits on each other, and whether each can evade the other. */
export const MATCHUPS = 256;
export const MOST_BLOCKS = 5;
/** No leader, one next to it, or one with it. */
export const COMMANDS = 3;
export const CONDITIONS = MOST_BLOCKS * COMMANDS;
export const STATUSES = 10;
/** The statuses from 1 up to this one are those of a piece that could take an order. */
export const LAST_ELIGIBLE = 2;
export const ORDER_KINDS = 8;
export const MARKS = 15;
export const GROUNDS = 16;
export const CARDS = 29;
/** What is pending: a step of the base game, a roll, or a special rule's step. */
export const MOMENTS = 56;
/** The moments at which a matchup is about to count, with 0 for all others. */
export const CLASHES = 5;
export const COUNTS = 12;
export const COUNTER_KINDS = 16;
export const COUNTER_VALUES = 4;
export const NEEDS = 12;
export const HAND_SIZES = 8;

/** A piece sees others up to this many hexes away. It sees friends, and an enemy's dice and ground, one hex less. */
export const SIGHT = 4;
/** The hexes within sight, with left and right alike. */
export const OFFSETS = 33;
export const RANKS = 9;
export const FILES = 7;
/** Distances to the nearest enemy or goal. The last stands for any greater one too. */
export const GAPS = 10;
/** How much room a piece has to retreat into. */
export const ROOMS = 4;
export const ENDGAMES = 4;

// Rows that a piece has for itself. A leading 2 splits a table by whether the piece's side is to move.
export const BODY_ROWS = 0;
export const TRAIT_ROWS = BODY_ROWS + 2 * BUILDS * CONDITIONS;
export const MARK_ROWS = TRAIT_ROWS + 2 * TRAITS * TRAIT_VALUES;
export const PLACE_ROWS = MARK_ROWS + 2 * MARKS;
export const GAP_ROWS = PLACE_ROWS + 2 * RANKS * FILES;
export const ROOM_ROWS = GAP_ROWS + 2 * REACHES * GAPS;
export const ENDGAME_ROWS = ROOM_ROWS + 2 * RANKS * ROOMS;
export const GROUND_ROWS = ENDGAME_ROWS + 2 * ENDGAMES * MOST_BLOCKS;
export const GOAL_ROWS = GROUND_ROWS + 2 * GROUNDS * BUILDS;
export const GUARD_ROWS = GOAL_ROWS + 2 * GAPS;
export const CARD_ROWS = GUARD_ROWS + 2 * GAPS;
export const STATUS_ROWS = CARD_ROWS + 2 * CARDS * 3;
export const ELIGIBLE_ROWS = STATUS_ROWS + STATUSES * BUILDS;
export const ORDER_ROWS = ELIGIBLE_ROWS + (CARDS + 1) * COUNTS;

// Rows for the two pieces that the pending step is about. The leading 2 is subject or object.
export const ROLE_ROWS = ORDER_ROWS + ORDER_KINDS * STATUSES;
export const ROLE_COUNT_ROWS = ROLE_ROWS + 2 * MOMENTS * BUILDS;
export const ROLE_FOE_ROWS = ROLE_COUNT_ROWS + 2 * MOMENTS * COUNTS;
export const ROLE_MATCHUP_ROWS = ROLE_FOE_ROWS + 2 * MOMENTS * CONDITIONS;

// Rows that a piece has for each other piece in sight. A leading 4 also tells friend from enemy.
export const OFFSET_ROWS = ROLE_MATCHUP_ROWS + 2 * (CLASHES - 1) * MATCHUPS;
export const NEIGHBOUR_ROWS = OFFSET_ROWS + 4 * OFFSETS * REACHES;
export const MATCHUP_ROWS = NEIGHBOUR_ROWS + 4 * (SIGHT + 1) * CONDITIONS * STATUSES;
export const FOE_GROUND_ROWS = MATCHUP_ROWS + 2 * (SIGHT - 1) * MATCHUPS;

// Rows of the head, for the position as a whole.
export const NEED_ROWS = FOE_GROUND_ROWS + 2 * (SIGHT - 1) * GROUNDS;
export const HAND_ROWS = NEED_ROWS + NEEDS * NEEDS;
export const HAND_SIZE_ROWS = HAND_ROWS + 2 * CARDS;
export const MOMENT_ROWS = HAND_SIZE_ROWS + HAND_SIZES * HAND_SIZES;
export const ORDERING_ROWS = MOMENT_ROWS + 2 * MOMENTS;
export const COUNTER_ROWS = ORDERING_ROWS + (CARDS + 1) * COUNTS;
/** The rows so far are summed as 16-bit whole numbers, so a sum does not depend on the order of its updates. */
export const TABLE_ROWS = COUNTER_ROWS + 2 * COUNTER_KINDS * COUNTER_VALUES;
export const TABLE_SCALE = 2048;

/** The dense layer of a piece, by whether its side is to move: a row for each input, then the bias. */
export const PIECE_LAYER = TABLE_ROWS;
export const HEAD_LAYER = PIECE_LAYER + 2 * (WIDTH + 1);
export const OUTPUT_ROW = HEAD_LAYER + 2 * WIDTH;
export const ROW_COUNT = OUTPUT_ROW + 1;
export const WEIGHT_COUNT = ROW_COUNT * WIDTH;
