import * as z from 'zod';
import { LIMITS } from '../../env/scenario.ts';
import { MARK_BITS } from '../../env/state/marks.ts';
import { ENVIRONMENT_VERSION } from '../../env/version.ts';
import { bySide, card, hex, section, side, unitType, word } from './words.ts';

export const POSITION_FORMAT = 1;

const piece = {
  id: z.int().min(0).optional().describe("Which of the scenario's pieces it is. Events give the same number."),
  side,
  hex,
  tags: z.array(word).max(32).optional().describe('Tells pieces of one type apart, where there is no id.'),
  marks: z.array(word).max(MARK_BITS).optional().describe('Such as `pilum` or `panicked`. By default, as at set-up.'),
};

export const unitSchema = z
  .strictObject({ ...piece, type: unitType, blocks: z.int().min(1).max(LIMITS.blocks).optional() })
  .meta({ id: 'Unit' });
export const leaderSchema = z.strictObject({ ...piece, name: word.optional() }).meta({ id: 'Leader' });

const cards = z.array(card).max(LIMITS.hand);
const knowledge = {
  known: cards.optional().describe('Cards that both sides know to be in the hand.'),
  unbanned: z.int().min(0).max(LIMITS.hand).optional().describe('Other cards still held from a restricted deal.'),
};

export const countersSchema = z
  .array(z.strictObject({ name: z.string().max(200), side: side.optional(), value: z.int().min(0) }))
  .max(2 * LIMITS.countersPerSide + LIMITS.objectives);

export const unitsOf = <Unit extends z.ZodType>(unit: Unit) =>
  z
    .array(unit)
    .max(2 * LIMITS.unitsPerSide)
    .optional();
export const leadersOf = <Leader extends z.ZodType>(leader: Leader) =>
  z
    .array(leader)
    .max(2 * LIMITS.leadersPerSide)
    .optional();

export const positionSchema = z
  .strictObject({
    format: z.literal(POSITION_FORMAT, `This version reads positions of format ${POSITION_FORMAT}`).optional(),
    environment: z
      .int()
      .min(1)
      .max(ENVIRONMENT_VERSION, `This version plays environments 1 to ${ENVIRONMENT_VERSION}`)
      .optional()
      .describe('The environment whose rules and built-in battles the game began under.'),
    hand: cards.min(1).describe("The bot's cards."),
    turns: bySide(z.int().min(0).max(16_000)).optional().describe('The turns that each side has finished.'),
    active: side.optional().describe('Whose turn begins. By default it follows from `turns`.'),
    banners: bySide(z.int().min(0).max(9999)).optional(),
    units: unitsOf(unitSchema),
    leaders: leadersOf(leaderSchema),
    discards: z.array(card).max(600).optional().describe('Since the last shuffle.'),
    lastCard: card.optional().describe('What the other side carried out in its last turn: a Counter Attack copies it.'),
    lastCardSections: z
      .array(section)
      .max(3)
      .optional()
      .describe('After Leadership Any Section: where its leader stood, as his own side sees it.'),
    playerHand: z.strictObject({ size: z.int().min(1).max(LIMITS.hand).optional(), ...knowledge }).optional(),
    botHand: z.strictObject(knowledge).optional(),
    counters: countersSchema.optional().describe('What special rules count, such as the uses left of an action.'),
  })
  .meta({ id: 'Position', description: 'A game as a turn begins. Whatever is left out is as at set-up.' });

export const boardSchema = positionSchema.pick({ units: true, leaders: true, banners: true, counters: true }).meta({
  id: 'Board',
  description: 'How things stand in the front end. Whatever is left out is as the guest has it.',
});

export type Board = z.output<typeof boardSchema>;
export type Position = z.output<typeof positionSchema>;
