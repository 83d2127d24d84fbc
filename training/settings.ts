// The settings that every run has. Each learner adds its own.
import * as z from 'zod';
import { DEFAULT_MAX_TURNS } from '../env/gym/options.ts';
import { MAX_WIDTH } from '../models/graph.ts';
import { MAX_DEPTH } from '../models/model.ts';

/** Of the settings saved with a run. */
export const SETTINGS_FORMAT = 1;

export const MAX_SHARDS = 256;

export const count = (most: number) => z.int().min(1).max(most);
export const file = z.string().min(1).optional();
export const fraction = z.number().min(0).max(1);
const matchGames = z.int().min(0).max(100_000).multipleOf(2);
const names = z.union(
  [z.string().transform((name) => [name]), z.array(z.string())],
  'expected a name or a list of names',
);

/** docs/training.md explains each. */
export const COMMON_SETTINGS = {
  learner: z.string().min(1).default('ppo'),
  preset: z.enum(['quick', 'general', 'consul']).default('quick'),
  scenario: names.default(['akragas']),
  with: names.default([]),
  without: names.default([]),
  bothWays: z.boolean().default(false),
  plugin: names.default([]),
  maxTurns: count(10_000).default(DEFAULT_MAX_TURNS),
  minutes: z.number().positive().optional(),
  steps: z.int().positive().optional(),
  seed: z.int().min(0).default(1),
  backend: z.enum(['wasm', 'tensorflow']).default('wasm'),
  shards: count(MAX_SHARDS).default(2),

  from: file,
  network: file,
  features: file,
  encoding: z.string().toLowerCase().default('candidates'),
  width: count(MAX_WIDTH).default(32),
  depth: count(MAX_DEPTH).default(2),
  critic: z.int().min(0).max(MAX_WIDTH).default(0),

  curveGames: matchGames.optional(),
  finalGames: matchGames.optional(),
  checkpointSeconds: z.number().min(0).default(10),
  keepEvery: z.int().positive().optional(),
};

/** What a table of schemas gives. */
export type ValuesOf<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;
export type Settings<Own = Record<string, unknown>> = ValuesOf<typeof COMMON_SETTINGS> & Own;
export type SettingsInput = z.input<z.ZodObject<typeof COMMON_SETTINGS>> & Record<string, unknown>;

/** Later layers win, and `undefined` leaves a setting alone. */
export function mergeSettings(...layers: SettingsInput[]): SettingsInput {
  let merged: SettingsInput = {};
  for (const layer of layers) {
    const given = Object.fromEntries(Object.entries(layer).filter(([, value]) => value !== undefined));
    // The length of a run is one choice, in either unit.
    if ('minutes' in given || 'steps' in given) merged = { ...merged, minutes: undefined, steps: undefined };
    merged = { ...merged, ...given };
  }
  return merged;
}
