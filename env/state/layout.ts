// Where everything lies in a game's one Int16Array. Only the state's own accessors read these.

export const OUTCOME = 0;
export const ACTIVE = 1;
export const CHOOSER = 2;
export const TURN = 3;
export const PLAYED_CARD = 4;
export const ACTING_CARD = 5;
export const SPECIALS_TAKEN = 6;
export const ATTACKER = 7;
export const DEFENDER = 8;
export const COMBAT_NOTES = 9;
export const CHECKED_LEADERS = 10;
/** Where the top frame of the stack starts. */
export const TOP = 11;
export const OPTION_COUNT = 12;

// A cell for each side.
export const TURNS = 14;
export const BANNERS = 16;
export const UNITS_LEFT = 18;
export const HAND_SIZE = 20;
export const UNBANNED_CARDS = 22;
export const CARD_TO_COPY = 24;
export const PARTS_TO_COPY = 26;
export const PILE_SIZE = 28;

export const TABLE_DICE = 30;

/** The dice stream, then the deck stream: two cells for each half of the key, and two for the position. */
export const STREAMS = 36;
export const STREAM_SIZE = 6;

// A cell for each kind of card; hands and known cards have a block for each side.
export const CARD_BLOCK = 29;
export const PILE = 48;
export const DISCARDS = PILE + CARD_BLOCK;
export const HANDS = DISCARDS + CARD_BLOCK;
export const KNOWN = HANDS + 2 * CARD_BLOCK;

/** A cell for each hex and one for off the board: the unit plus 1, and above that the leader plus 1. */
export const BOARD = KNOWN + 2 * CARD_BLOCK;
export const LEADER_SHIFT = 7;
export const PIECE_MASK = 127;

/** A bit for each piece, sixteen to a cell. */
export const GIVEN_ORDERS = BOARD + 114;

export const FRAME_STEP = 0;
export const FRAME_PIECE = 1;
export const FRAME_TARGET = 2;
export const FRAME_KIND = 3;
export const FRAME_COUNT = 4;
export const FRAME_DETAIL = 5;
export const FRAME_SIZE = 6;
export const STACK = GIVEN_ORDERS + 7;
export const STACK_END = STACK + 20 * FRAME_SIZE;

export const OPTIONS = STACK_END;
export const MAX_OPTIONS = 120;

export const PIECES = OPTIONS + MAX_OPTIONS;
export const PIECE_HEX = 0;
export const PIECE_BLOCKS = 1;
export const PIECE_STATUS = 2;
export const PIECE_ORDER = 3;
export const PIECE_MARKS = 4;
export const PIECE_TURN_HEX = 5;
export const PIECE_SIZE = 6;

// The rules' counters follow the pieces, counted back from the end of the array.
