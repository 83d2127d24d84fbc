// What a front end sends. docs/guest.md describes it.
import * as z from 'zod';
import { LEVELS } from '../../agents/search/levels.ts';
import { InputError } from '../../env/errors.ts';
import { LIMITS } from '../../env/scenario.ts';
import { boardSchema, positionSchema } from './position.ts';
import { card, die, hex, place, side, unitType, word } from './words.ts';

const seq = z
  .int()
  .min(0)
  .optional()
  .describe('A rising number. The same message with the same number gets the same answer, and changes nothing.');

function message<const Type extends string, Shape extends z.ZodRawShape>(type: Type, about: string, shape: Shape) {
  return z.strictObject({ type: z.literal(type), ...shape, seq }).describe(about);
}

const leader = z.boolean().optional().describe('The leader there, apart from his unit.');
const switches = z.array(word).max(LIMITS.rules).optional();

export const openSchema = message('open', 'Begins a game, or takes one up.', {
  scenario: z
    .union([word, z.record(z.string(), z.unknown())])
    .describe('The name of a built-in battle, or the contents of a scenario file as an object. Never a path.'),
  with: switches.describe('Rules to switch on.'),
  without: switches.describe('Rules to switch off.'),
  bot: side.describe('The side that the guest plays.'),
  position: positionSchema,
  seed: z.int().min(0).optional().describe("For the bot's own choices. 0 by default."),
  level: z.int().min(1).max(LEVELS.length).optional().describe('Plays at this level, in place of the usual agent.'),
  manual: z.boolean().optional().describe("The front end picks the bot's actions, from the inputs of a network."),
  encoding: word
    .optional()
    .describe("The observation that those inputs are. By default, that of the guest's own model."),
});

const REPORTS = [
  message('card', 'The player plays a card, or answers an attack with First Strike.', {
    card,
    commander: hex.optional().describe('For a Leadership card: the leader named, or the one unit ordered instead.'),
  }),
  message('order', 'The player orders a piece. Orders that are not reported are inferred.', { hex, leader }),
  message('rally', 'The player returns a block to a unit.', { hex }),
  message('move', "One of the player's pieces moves, advances, retreats or evades.", {
    from: hex,
    to: place,
    path: z.array(place).min(1).max(40).optional().describe('The hexes entered, the last being `to`.'),
    leader,
  }),
  message('enter', "One of the player's units comes onto the board by an ambush. The rest of its move is a `move`.", {
    hex,
    unit: unitType,
    id: z.int().min(0).optional().describe("Which of the scenario's pieces it is, if those of its type differ."),
    leader: z.boolean().optional().describe('The next leader of the force comes with it.'),
  }),
  message('attack', 'The player declares a close combat or a shot.', {
    from: hex,
    to: hex,
    volley: z.boolean().optional().describe('It is a volley of pila, ordered by the card.'),
  }),
  message('choice', 'The player announces something.', {
    choice: z.string().min(1).max(200).describe('Such as `evade`, `ignore 1`, `decline` or a special action.'),
  }),
  message('dice', 'One roll, by either side.', {
    faces: z.array(die).min(1).max(31),
  }),
  message('draw', 'The bot draws a card.', { card }),
  message('end', "The player's turn is over.", {}),
  message('act', 'In a manual game: what the bot does.', {
    action: z.union([z.int(), z.string().max(200)]).describe('One of `waiting.legal`, by its number or its text.'),
  }),
] as const;

const IN_GAME = [
  ...REPORTS,
  message('veto', 'Forbids an action of the last answer. The bot plays on from there without it.', {
    action: z
      .union([z.int().min(0), z.string().max(200)])
      .describe("One of the last answer's `actions`, by its text or its place in the list."),
  }),
  message('correct', "Replaces the guest's board by the front end's.", { board: boardSchema }),
  message('compare', "Asks how the front end's board differs from the guest's.", { board: boardSchema }),
  message('undo', 'Takes back the last report.', {}),
  message('look', 'Asks for the board, and for the position in which this turn began.', {}),
  message('options', 'Asks for all that the player could do next.', {}),
] as const;

export const reportSchema = z.discriminatedUnion('type', REPORTS).meta({ id: 'Report' });
export const gameMessageSchema = z.discriminatedUnion('type', IN_GAME).meta({ id: 'Message' });
export const messageSchema = z.discriminatedUnion('type', [openSchema, ...IN_GAME]);

export type Open = z.output<typeof openSchema>;
export type Report = z.output<typeof reportSchema>;
export type ReportOf<Type> = Extract<Report, { type: Type }>;
export type Message = z.output<typeof messageSchema>;

const LISTED_PROBLEMS = 5;

/** The value, or an `InputError` that says where it is wrong. */
export function parseWith<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const problems = error.issues
    .slice(0, LISTED_PROBLEMS)
    .map(({ path, message }) => `${path.join('.') || 'message'}: ${message.slice(0, 300)}.`);
  throw new InputError(problems.join(' '));
}
