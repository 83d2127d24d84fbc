// The schemas that rules build their parameters from.
import * as z from 'zod';
import { CARD_GROUPS, CARD_NAMES, type CardGroup } from '../board/cards.ts';
import { HEXES, hexName, OFF_BOARD } from '../board/hex.ts';
import { SIDE_NAMES } from '../board/side.ts';
import { TYPE_GROUPS, UNIT_TYPES } from '../board/types.ts';
import { ROLL_NAMES, type RollName } from '../combat/kinds.ts';

export const hexSchema = z.enum(HEXES.map(hexName)).meta({ id: 'hex', description: 'A hex, from A1 to I13.' });
export const startSchema = z
  .enum([...HEXES, OFF_BOARD].map(hexName))
  .meta({ id: 'start', description: 'A hex, from A1 to I13, or `off` for a piece that enters by an ambush.' });
export const cardSchema = z.enum(CARD_NAMES).meta({ id: 'card' });
export const cardOrGroupSchema = z
  .enum([...CARD_NAMES, ...(Object.keys(CARD_GROUPS) as CardGroup[])])
  .meta({ id: 'cardOrGroup', description: 'A card, or a group of cards.' });
export const sideSchema = z.enum(SIDE_NAMES);
export const wordSchema = z.string().min(1).max(80);
const GROUP_NAMES = Object.keys(TYPE_GROUPS) as (keyof typeof TYPE_GROUPS)[];

/** A parameter that takes one value or a list. `listOf` reads it as a list. */
export function oneOrMore<Item extends z.ZodType>(item: Item) {
  return z.union([item, z.array(item).min(1).max(120)]);
}

export function listOf<Item>(value: Item | Item[] | undefined): Item[] {
  return value === undefined ? [] : Array.isArray(value) ? value : [value];
}

const filter = {
  side: sideSchema.optional().describe('Only this side.'),
  type: oneOrMore(z.enum([...UNIT_TYPES, ...GROUP_NAMES, 'leader']))
    .optional()
    .describe('Any of these types or groups.'),
  tag: oneOrMore(wordSchema).optional().describe('Any of these tags.'),
  leader: oneOrMore(wordSchema)
    .optional()
    .describe('Any of these leaders, by name. Where a rule takes only units: the unit that he starts with.'),
  hex: oneOrMore(startSchema).optional().describe('What starts on any of these hexes, or `off` the board.'),
};

export const selectorSchema = z
  .strictObject({ ...filter, except: z.strictObject(filter).optional().describe('Leaves these out.') })
  .meta({ id: 'selector', description: 'Picks the pieces that match every key given. An empty one picks all.' });
export type Selector = z.output<typeof selectorSchema>;

/** A selector that must be given, or that has a default. */
export function selector(description: string, fallback?: Selector) {
  return (fallback ? selectorSchema.default(fallback) : selectorSchema).describe(description) as z.ZodType<Selector>;
}

/** A whole number that must be given, or that has a default. */
export function whole(description: string, min: number, max: number, fallback?: number) {
  const number = z.int().min(min).max(max);
  return (fallback === undefined ? number : number.default(fallback)).describe(description) as z.ZodType<number>;
}

/** A parameter that is true or false. */
export function flag(description: string, fallback: boolean) {
  return z.boolean().default(fallback).describe(description);
}

export const CLOSE_ROLL_NAMES = ['attack', 'bonus-attack', 'battle-back', 'first-strike'] as const;

export function rolls(allowed: readonly RollName[], fallback: readonly RollName[] = CLOSE_ROLL_NAMES) {
  return oneOrMore(z.enum(ROLL_NAMES).extract([...allowed]))
    .default([...fallback])
    .describe('The kinds of roll that it applies to.');
}
