import * as z from 'zod';
import { DIRECTION_NAMES } from '../board/hex.ts';
import { TERRAIN_NAMES } from '../board/terrain.ts';
import { UNIT_TYPES } from '../board/types.ts';
import { LIMITS } from '../scenario.ts';
import { cardSchema, sideSchema } from './parameters.ts';
import type { Problem } from './rule.ts';

const upTo = (most: number) => z.int().min(1).max(most);
const words = z.array(z.string()).optional();
const leader = z.object({ name: z.string(), tags: words });
const unit = z.object({
  hex: z.string(),
  type: z.enum(UNIT_TYPES),
  blocks: upTo(LIMITS.blocks).optional(),
  tags: words,
  leader: z.union([z.string(), leader]).optional(),
});
const army = z.object({
  name: z.string(),
  hand: upTo(LIMITS.hand),
  banners: upTo(LIMITS.banners),
  cards: z.array(cardSchema).optional(),
  units: z.array(unit).max(LIMITS.unitsPerSide),
  leaders: z
    .array(leader.extend({ hex: z.string() }))
    .max(LIMITS.leadersPerSide)
    .optional(),
});
const ramparts = z.array(z.object({ hex: z.string(), sides: z.array(z.enum(DIRECTION_NAMES)) })).optional();
const terrain = Object.fromEntries(TERRAIN_NAMES.map((name) => [name, name === 'rampart' ? ramparts : words]));

const text = z.string().optional();
const shape = z.object({
  id: text,
  name: z.string(),
  author: text,
  source: text,
  notes: text,
  first: sideSchema,
  terrain: z.strictObject(terrain).optional(),
  south: army,
  north: army,
  rules: z
    .array(z.object({ rule: z.string(), id: text, ref: words, optional: z.boolean().optional() }))
    .max(LIMITS.rules)
    .optional(),
});

const MAX_NESTING = 32;

function nestsDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => nestsDeeper(inner, levels - 1));
}

/** What the engine could not even read. A scenario inside a record or a view has been through no loader. */
export function shapeProblems(scenario: unknown): Problem[] {
  if (nestsDeeper(scenario, MAX_NESTING)) return [{ path: [], message: `It nests deeper than ${MAX_NESTING} levels.` }];
  return shape.safeParse(scenario).error?.issues.slice(0, 20) ?? [];
}
