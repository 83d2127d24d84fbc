// What a guest sends back. docs/guest.md describes it.
import * as z from 'zod';
import { ROLL_NAMES } from '../../env/combat/kinds.ts';
import { reportSchema } from './messages.ts';
import { countersSchema, leaderSchema, positionSchema, unitSchema } from './position.ts';
import { bySide, card, face, hex, place, side, unitType } from './words.ts';

export const PROTOCOL_VERSION = 1;

const text = z.string().describe('The same in English. Names in it come from the scenario: show it as text.');
const result = z.enum(['south', 'north', 'draw']);
const who = { side, id: z.int().describe("The piece's number."), leader: z.boolean() };
const piece = { ...who, hex };
const somePiece = z.object(piece).partial().shape;

function event<const Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.strictObject({ type: z.literal(type), ...shape, text });
}

const eventSchema = z
  .discriminatedUnion('type', [
    event('turn', { side, turn: z.int() }),
    event('card', { side, card, actsAs: card.optional() }),
    event('order', piece),
    event('rally', piece),
    event('move', {
      ...who,
      how: z.enum(['move', 'advance', 'retreat', 'evade', 'run']),
      from: hex,
      to: place,
      path: z.array(place),
    }),
    event('attack', { ...who, kind: z.enum(ROLL_NAMES), from: hex, to: hex }),
    event('response', { ...piece, response: z.enum(['stand', 'evade', 'first-strike']) }),
    event('dice', { ...somePiece, purpose: z.string(), faces: z.array(z.union([face, z.int()])) }),
    event('flags', { ...piece, rolled: z.int(), ignored: z.int() }),
    event('loss', { ...piece, blocks: z.int() }),
    event('eliminated', piece),
    event('entered', { ...piece, unit: unitType.optional(), blocks: z.int().optional(), name: z.string().optional() }),
    event('left', piece),
    event('banners', { side, banners: z.int() }),
    event('draw', { side }),
    event('shuffle', {}),
    event('rule', { ...somePiece, rule: z.string(), what: z.string() }),
    event('end', { result }),
  ])
  .meta({ id: 'Event' });

const waitingSchema = z
  .discriminatedUnion('for', [
    z.strictObject({
      for: z.literal('player'),
      decision: z.string().describe('Such as `card`, `respond` or `retreat`. In `turn` the player moves and attacks.'),
      hex: hex.optional().describe('The piece that it is about.'),
      options: z.array(reportSchema).optional().describe('The reports that settle it. Left out for `turn`.'),
      text,
    }),
    z.strictObject({
      for: z.literal('dice'),
      count: z.int(),
      sides: z.int().optional().describe('Given for a numbered die, and left out for battle dice.'),
      purpose: z.string(),
      hex: hex.optional().describe('The piece that is rolled at, or for.'),
      from: hex.optional().describe('The unit that rolls.'),
      text,
    }),
    z.strictObject({ for: z.literal('draw'), text }),
    z.strictObject({
      for: z.literal('action'),
      decision: z.string(),
      legal: z.array(z.strictObject({ action: z.int(), text: z.string() })),
      inputs: z.strictObject({
        encoding: z.string(),
        context: z.array(z.number()),
        rows: z.array(z.number()).describe('One row for each of `legal`, end to end.'),
        rowSize: z.int(),
        more: z
          .record(
            z.string(),
            z.strictObject({ type: z.enum(['float32', 'int32']), shape: z.array(z.int()), data: z.array(z.number()) }),
          )
          .optional()
          .describe('Any further inputs of an exported graph, by name.'),
      }),
      text,
    }),
  ])
  .meta({ id: 'Waiting' });

const differenceSchema = z
  .strictObject({
    about: z.enum(['unit', 'blocks', 'leader', 'marks', 'banners', 'counter']),
    hex: hex.optional(),
    text,
  })
  .meta({ id: 'Difference' });

export const answerSchema = z
  .strictObject({
    ok: z.literal(true),
    events: z.array(eventSchema).describe('What has happened since the last answer, in order.'),
    actions: z.array(z.string()).describe("The bot's part in that, as the engine's own actions."),
    waiting: waitingSchema.nullable().describe('Null once the game is over.'),
    turn: z.int(),
    active: side,
    banners: bySide(z.int()),
    result: result.nullable(),
    protocol: z.int().optional().describe('In answer to `open`.'),
    environment: z.int().optional().describe('In answer to `open`.'),
    board: z
      .strictObject({ units: z.array(unitSchema), leaders: z.array(leaderSchema), counters: countersSchema })
      .optional()
      .describe('In answer to `open` and `look`: how things stand now.'),
    position: positionSchema.optional().describe('In answer to `open` and `look`: how this turn began.'),
    options: z.array(reportSchema).optional().describe('In answer to `options`.'),
    differences: z.array(differenceSchema).optional().describe('In answer to `compare` and `correct`.'),
    kept: z
      .strictObject({ actions: z.int(), events: z.int() })
      .optional()
      .describe(
        "In answer to `veto`: how many of the last answer's actions and events stand. The rest never happened.",
      ),
    seq: z.int().optional().describe('That of the message.'),
  })
  .meta({ id: 'Answer' });

export const refusalSchema = z
  .strictObject({
    ok: z.literal(false),
    error: z.enum(['malformed', 'impossible', 'no-game', 'denied', 'full', 'failed']),
    reason: z.string(),
    waiting: waitingSchema.nullable().optional().describe('For an impossible report: as it was before.'),
  })
  .meta({ id: 'Refusal', description: 'Nothing has changed.' });

export type GuestEvent = z.output<typeof eventSchema>;
export type Difference = z.output<typeof differenceSchema>;
export type Waiting = z.output<typeof waitingSchema>;
export type Answer = z.output<typeof answerSchema>;
export type Refusal = z.output<typeof refusalSchema>;
export type Reply = Answer | Refusal;

export function refusal(error: Refusal['error'], reason: string): Refusal {
  return { ok: false, error, reason };
}
