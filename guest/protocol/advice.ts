// The stateless question, and its answer. docs/advise.md describes them.
import * as z from 'zod';
import { MOST_DICE } from '../../env/board/faces.ts';
import { LIMITS } from '../../env/scenario.ts';
import { openSchema } from './messages.ts';
import { boardSchema, leaderSchema, leadersOf, positionSchema, unitSchema, unitsOf } from './position.ts';
import { card, face, hex, oneOf, place } from './words.ts';

/** A host may list every set of six units out of thirteen. */
const MOST_OPTIONS = 2000;

// biome-ignore format: in the order of a turn
export const DECISIONS = [
  'card', 'order', 'rally', 'moves', 'battles', 'second-shot', 'second-moves',
  'respond', 'evade', 'flags', 'retreat', 'leader-evade', 'battle-back',
  'advance', 'extra-hex', 'bonus-attack',
] as const;

const turnSoFar = {
  ordered: z.boolean().optional().describe('It has an order from this card.'),
  moved: z
    .union([z.boolean(), z.int().min(0).max(99)])
    .optional()
    .describe('It has made its move, or the hexes of that move. This implies an order.'),
};
const fought = z.boolean().optional().describe('It has made its attack. This implies an order.');

const momentSchema = positionSchema
  .extend({
    hand: z
      .array(card)
      .max(2 * LIMITS.hand)
      .describe("The bot's cards, without the one in play."),
    active: positionSchema.shape.active.describe('Whose turn it is. By default it follows from the decision.'),
    units: unitsOf(unitSchema.extend({ ...turnSoFar, fought })),
    leaders: leadersOf(leaderSchema.extend(turnSoFar)),
    card: card.optional().describe('The card in play, whichever side played it.'),
    actsAs: card.optional().describe('What that card is carried out as, if it is a Counter Attack.'),
    dice: z.array(face).max(MOST_DICE).optional().describe('The unused dice of Rally or I Am Spartacus.'),
    combat: z
      .strictObject({
        from: hex.describe('Where the attacker stands.'),
        to: hex.optional().describe('Where the defender stands. For an advance, the hex that it has left.'),
        flags: z.int().min(1).max(MOST_DICE).optional().describe('The flags that are to be answered.'),
        bonus: z.boolean().optional().describe('It is a bonus attack.'),
      })
      .optional(),
  })
  .meta({ id: 'Moment', description: 'A game at any decision. Whatever is left out is as at set-up.' });

function option<const Type extends string, Shape extends z.ZodRawShape>(type: Type, about: string, shape: Shape) {
  return z.strictObject({ type: z.literal(type), ...shape }).describe(about);
}

const leader = z.boolean().optional().describe('The leader there, apart from his unit.');

const optionSchema = z
  .discriminatedUnion('type', [
    option('card', 'Play a card, or answer an attack with First Strike.', { card }),
    option('order', 'Order a piece.', { hex, leader }),
    option('orders', 'Order several pieces at once.', { hexes: z.array(hex).max(LIMITS.unitsPerSide) }),
    option('rally', 'Return a block to a unit.', { hex }),
    option('move', 'Move, advance, retreat or evade. A move to its own hex is to stay.', {
      from: hex,
      to: place,
      leader,
    }),
    option('attack', 'Declare a close combat or a shot.', { from: hex, to: hex }),
    option('end', 'Do no more in this step.', {}),
    option('choice', 'Any other action, by its text.', {
      choice: z.string().min(1).max(200).describe('Such as `stand`, `ignore 1`, `decline` or a special action.'),
    }),
    option('board', 'Anything else, by the board that it leads to.', { board: boardSchema }),
  ])
  .meta({ id: 'Option' });

export const questionSchema = openSchema
  .pick({ scenario: true, with: true, without: true, bot: true, seed: true, level: true })
  .extend({
    type: z.literal('advise'),
    position: momentSchema,
    decision: oneOf(DECISIONS).describe('What the bot must decide.'),
    options: z
      .array(optionSchema)
      .min(1)
      .max(MOST_OPTIONS)
      .optional()
      .describe("What the front end's rules allow. By default, what the battle's own rules do."),
  })
  .describe('One decision from a position, with no game kept.');

const winChance = z.number().describe("The bot's chance of winning, from 0 to 1. A draw counts as half.");

export const adviceSchema = z
  .strictObject({
    ok: z.literal(true),
    ranked: z
      .array(
        z.strictObject({
          index: z.int().describe('Its place in `options`.'),
          option: optionSchema,
          value: z.number().describe('The result that the bot expects from it, from -1 to 1.'),
          winChance,
          legal: z.boolean().describe("Whether the battle's own rules allow it too."),
          note: z.string().optional().describe('Why it could not be weighed, and so comes last.'),
        }),
      )
      .describe('Every option, the best first.'),
    winChance,
  })
  .meta({ id: 'Advice' });

export type Question = z.output<typeof questionSchema>;
export type Moment = Question['position'];
export type Option = z.output<typeof optionSchema>;
export type Advice = z.output<typeof adviceSchema>;
