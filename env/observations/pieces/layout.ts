// What each number of `pieces` means. "Own" is the side whose view it is.
import { MARK_BITS, MARK_NAMES } from '../../state/marks.ts';
import { positions } from '../candidates/layout.ts';
import { FIRST_TRAIT, TRAIT_COUNT } from '../planes-background.ts';
import { CHANNELS } from '../planes-layout.ts';
import { ACTION_KINDS } from '../planes-scaled.ts';

/** The channels of `planes` that describe the ground. They come first there. */
export const GROUND = CHANNELS.slice(0, CHANNELS.indexOf('own-objective'));

/** A hex, as every tensor that has one begins. All are 0 where there is none. */
export const HEX_COLUMNS = ['on-board', 'x', 'rank', ...GROUND, 'own-objective', 'enemy-objective'];

/** What a piece can do in this battle, beside the traits that `planes` has. */
const MORE_TRAITS = ['leader', 'fire-dice', 'attack-after', 'fierce', 'parry', 'must-fall'] as const;
const PROFILE_COLUMNS = [...CHANNELS.slice(FIRST_TRAIT, FIRST_TRAIT + TRAIT_COUNT), ...MORE_TRAITS];

const STATUS_MEANINGS = {
  enemy: "It is the enemy's",
  blocks: 'Its blocks, over 4',
  attached: 'It is a unit with a leader, or a leader with a unit',
  ordered: 'It has an order',
  mayMove: 'It may still move',
  mayAttack: 'It may still attack',
  moved: 'It has moved',
  extraDice: "Its order's extra dice",
  subject: 'The pending decision is about it',
  object: "It is the subject's opponent",
};
const MARK_COLUMNS = Array.from({ length: MARK_BITS }, (_, bit) => `mark ${MARK_NAMES[bit] ?? bit + 1}`);

export const PROFILE = HEX_COLUMNS.length;
export const STATUS = positions(STATUS_MEANINGS, PROFILE + PROFILE_COLUMNS.length);
export const MARKS = STATUS.object + 1;
export const PIECE_COLUMNS = [...HEX_COLUMNS, ...PROFILE_COLUMNS, ...Object.keys(STATUS_MEANINGS), ...MARK_COLUMNS];

const ROW_MEANINGS = {
  steps: 'The distance from its piece to its hex, over 4',
  gap: 'The distance from its hex to the nearest enemy piece, over 4',
};
export const ROW = positions(ROW_MEANINGS, HEX_COLUMNS.length);
export const KIND = ROW.gap + 1;
export const ROW_COLUMNS = [...HEX_COLUMNS, ...Object.keys(ROW_MEANINGS), ...ACTION_KINDS];
