import * as z from 'zod';
import {
  cardSchema,
  hexSchema,
  type Selector,
  selectorSchema,
  sideSchema,
  startSchema,
  whole,
  wordSchema,
} from '../../env/battle/parameters.ts';
import type { Rule } from '../../env/battle/rule.ts';
import { DIRECTION_NAMES } from '../../env/board/hex.ts';
import { TERRAIN_NAMES } from '../../env/board/terrain.ts';
import { UNIT_TYPES } from '../../env/board/types.ts';
import { allRules } from '../../env/rules/registry.ts';
import { type Army, LIMITS, type RuleEntry, type Scenario, type TerrainMap } from '../../env/scenario.ts';
import type { Switches } from '../switches.ts';
import { SCENARIO_FORMAT } from './limits.ts';

/** Tags to add to the pieces that the selectors pick. */
export interface Tagging {
  tags: string[];
  units?: Selector;
  leaders?: Selector;
}

/** What a file may say. */
export interface ScenarioFile extends Partial<Omit<Scenario, 'south' | 'north' | 'terrain'>>, Switches {
  $schema?: string;
  format?: number;
  extends?: string;
  terrain?: TerrainMap & { clear?: string[] };
  south?: Partial<Army>;
  north?: Partial<Army>;
  moreRules?: RuleEntry[];
  moreTags?: Tagging[];
}

const words = z.array(wordSchema).max(LIMITS.rules);
export const MOST_TAGS = 16;
const tags = z.array(wordSchema).max(MOST_TAGS).optional().describe("Words of your own, for rules' selectors.");
const leader = z.strictObject({ name: wordSchema, tags });

const unit = z.strictObject({
  hex: startSchema,
  type: z.enum(UNIT_TYPES),
  blocks: whole('Its full strength, if that is not the usual number.', 1, LIMITS.blocks).optional(),
  tags,
  leader: z.union([wordSchema, leader]).optional().describe('The leader who starts attached.'),
});

const army = z.strictObject({
  name: wordSchema,
  hand: whole('How many cards it holds.', 1, LIMITS.hand),
  banners: whole('How many banners it needs to win.', 1, LIMITS.banners),
  cards: z.array(cardSchema).optional().describe('Dealt before the random cards, and known to both sides.'),
  units: z.array(unit).min(1).max(LIMITS.unitsPerSide),
  leaders: z
    .array(z.strictObject({ hex: startSchema, ...leader.shape }))
    .max(LIMITS.leadersPerSide)
    .optional()
    .describe('Leaders with no unit.'),
});

const tagging = z.strictObject({
  tags: z.array(wordSchema).min(1).max(MOST_TAGS).describe('The tags to add.'),
  units: selectorSchema.optional().describe('The units that get them.'),
  leaders: selectorSchema.optional().describe('The leaders who get them.'),
});

const hexes = z.array(hexSchema).optional();
const rampart = z.strictObject({
  hex: hexSchema,
  sides: z.array(z.enum(DIRECTION_NAMES)).min(1).max(6).describe('The protected sides, with North at the top.'),
});
const terrain = z.strictObject({
  ...Object.fromEntries(TERRAIN_NAMES.map((name) => [name, hexes])),
  rampart: z.array(rampart).optional(),
});

const entryKeys = {
  id: wordSchema.optional().describe('Names the entry. Entries that share an id are switched together.'),
  ref: words.optional().describe('Numbers that your notes give to it. They work as switches too.'),
  optional: z.boolean().optional().describe('The entry is out of force until it is switched on.'),
};

function entrySchema({ name, summary, parameters }: Rule) {
  return z.strictObject({ rule: z.literal(name).describe(summary), ...entryKeys, ...parameters });
}

/**
 * The schema of a file, with every rule that is registered now.
 * One that extends another battle is `partial`: it may leave out what the other gives.
 */
export function fileSchema({ partial = false } = {}): z.ZodObject {
  const [first, ...others] = allRules().map(entrySchema);
  const entry = z
    .discriminatedUnion('rule', [first, ...others])
    .meta({ id: 'rule', description: 'One use of a special rule.' });
  const entries = z.array(entry).max(LIMITS.rules).optional();
  const text = (description: string) => z.string().max(10_000).optional().describe(description);
  const given = <Schema extends z.ZodType>(schema: Schema) => (partial ? schema.optional() : schema);
  const side = partial ? army.partial().meta({ id: 'army' }).optional() : army;
  return z.strictObject({
    $schema: text('Where an editor finds the JSON Schema.'),
    format: z.literal(SCENARIO_FORMAT).optional().describe('The version of the file format.'),
    extends: text('A built-in battle, or a path from this file, that gives whatever this file does not.'),
    id: wordSchema.optional().describe("What results call the battle. By default, the file's name."),
    name: given(wordSchema),
    author: text('Who made it.'),
    source: text('Where it comes from.'),
    notes: text('Anything else.'),
    first: given(sideSchema.describe('Who takes the first turn.')),
    terrain: terrain.optional().describe('The hexes of each kind. All others are clear.'),
    south: side,
    north: side,
    rules: entries.describe('The special rules. With `extends`, they replace the inherited ones.'),
    moreRules: entries.describe('Special rules to add to the inherited ones.'),
    moreTags: z.array(tagging).max(LIMITS.rules).optional().describe('Tags to add to the inherited pieces.'),
    with: words.optional().describe('Rules to switch on, as `--with` does.'),
    without: words.optional().describe('Rules to switch off, as `--without` does.'),
  });
}
