import * as z from 'zod';
import { InputError } from '../env/errors.ts';
import { DEFAULT_MAX_TURNS } from '../env/gym/options.ts';
import { MAX_WIDTH } from '../models/graph.ts';
import { ENCODINGS } from '../models/inputs.ts';
import { MAX_DEPTH } from '../models/model.ts';

/** Of the settings saved with a run. */
export const SETTINGS_FORMAT = 1;
const DEFAULT_MINUTES = 1;
/** A rollout's features take about 2 KB a decision, twice over. */
const MAX_ROLLOUT = 2 ** 20;

const count = (most: number) => z.int().min(1).max(most);
const matchGames = z.int().min(0).max(100_000).multipleOf(2);
const file = z.string().min(1).optional();
const fraction = z.number().min(0).max(1);
const names = z.union(
  [z.string().transform((name) => [name]), z.array(z.string())],
  'expected a name or a list of names',
);

/** The defaults are the `quick` preset. docs/training.md explains each setting. */
const settingsSchema = z
  .strictObject({
    preset: z.enum(['quick', 'general']).default('quick'),
    scenario: names.pipe(z.array(z.string()).min(1)).default(['akragas']),
    with: names.default([]),
    without: names.default([]),
    bothWays: z.boolean().default(false),
    plugin: names.default([]),
    maxTurns: count(10_000).default(DEFAULT_MAX_TURNS),
    minutes: z.number().positive().optional(),
    steps: z.int().positive().optional(),
    seed: z.int().min(0).default(1),
    backend: z.enum(['wasm', 'tensorflow']).default('wasm'),

    opponents: z
      .union(
        [z.string().transform((name) => ({ [name]: 1 })), z.record(z.string(), z.number().min(0))],
        'expected a name, or names with weights',
      )
      .transform((weights) =>
        Object.fromEntries(
          Object.entries(weights).map(([name, weight]) => [
            name.trim().replace(/^(self|past)$/i, (word) => word.toLowerCase()),
            weight,
          ]),
        ),
      )
      .refine((weights) => Object.values(weights).some((weight) => weight > 0), 'at least one weight must be above 0')
      .default({ self: 1 }),
    pastSize: count(256).default(8),
    pastEvery: count(1_000_000).default(10),

    from: file,
    network: file,
    features: file,
    lead: file,
    encoding: z.enum(ENCODINGS).default('candidates'),
    width: count(MAX_WIDTH).default(32),
    depth: count(MAX_DEPTH).default(2),
    critic: z.int().min(0).max(MAX_WIDTH).default(0),

    games: count(65_536).default(128),
    horizon: count(65_536).default(128),
    shards: count(256).default(2),
    minibatch: count(MAX_ROLLOUT).default(2048),
    epochs: count(100).default(1),

    optimiser: z.enum(['adam', 'soap']).default('adam'),
    learningRate: fraction.positive().default(0.015),
    finalLearningRate: fraction.default(1e-4),
    weightDecay: fraction.default(0),
    average: fraction.default(0),
    entropy: z.number().min(0).default(0.06),
    finalEntropy: z.number().min(0).default(0.005),
    exploration: z.number().min(0).default(0),
    shaping: z.number().min(0).default(2),
    shapingUntil: fraction.positive().default(1),
    luck: z.boolean().default(false),
    evenStakes: z.boolean().default(false),
    lambda: fraction.default(0.92),
    clip: z.number().positive().default(0.2),
    valueWeight: z.number().min(0).default(1),
    maxGradientNorm: z.number().positive().default(0.5),

    curveGames: matchGames.default(20),
    finalGames: matchGames.optional(),
    checkpointSeconds: z.number().min(0).default(10),
  })
  .refine(({ minutes, steps }) => minutes === undefined || steps === undefined, 'give minutes or steps, not both')
  .refine(({ games, shards }) => games >= shards, 'games must be at least shards')
  .refine(({ minibatch, shards }) => minibatch >= shards, 'minibatch must be at least shards')
  .refine(({ games, horizon }) => games * horizon <= MAX_ROLLOUT, `games × horizon must be at most ${MAX_ROLLOUT}`);

export const SETTING_SCHEMAS = settingsSchema.shape;
export const SETTING_NAMES = Object.keys(SETTING_SCHEMAS);
export type Settings = z.output<typeof settingsSchema>;
export type SettingsInput = z.input<typeof settingsSchema>;

/** How the shipped network is trained. docs/ideas.md says what each choice is worth. */
const GENERAL: SettingsInput = {
  scenario: ['seen-v1', 'zama-legion', 'generated', 'generated', 'generated'],
  bothWays: true,
  steps: 168_000_000,
  encoding: 'tactics',
  width: 64,
  depth: 3,
  critic: 96,
  games: 256,
  minibatch: 8192,
  optimiser: 'soap',
  learningRate: 0.008,
  finalLearningRate: 5e-4,
  weightDecay: 0.02,
  average: 0.08,
  entropy: 0.02,
  exploration: 0.008,
  shapingUntil: 0.1,
  luck: true,
  evenStakes: true,
  lambda: 0.92,
  checkpointSeconds: 60,
};

/** The preset's bold start suits random weights, and would undo much of what a trained model knows. */
const FINE_TUNING = { learningRate: 0.002, entropy: 0.01, shaping: 0 };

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

/** Checks settings and fills in the rest from the preset. */
export function parseSettings(...layers: SettingsInput[]): Settings {
  const given = mergeSettings(...layers);
  const { data, error } = settingsSchema.safeParse(
    mergeSettings(given.preset === 'general' ? GENERAL : {}, given.from === undefined ? {} : FINE_TUNING, given),
  );
  if (error) throw new InputError(`Bad training settings: ${error.issues.map(explain).join('; ')}.`);
  return data.steps === undefined ? { ...data, minutes: data.minutes ?? DEFAULT_MINUTES } : data;
}

/** Settings that act only through another. */
const DEPENDENT: { names: (keyof Settings)[]; needs: string; isMet(settings: Settings): boolean }[] = [
  { names: ['pastSize', 'pastEvery'], needs: 'past among the opponents', isMet: ({ opponents }) => opponents.past > 0 },
  { names: ['lead', 'shapingUntil'], needs: 'shaping above 0', isMet: ({ shaping }) => shaping > 0 },
];

/** Refuses a setting that was changed from the preset and would do nothing. */
export function checkAllTakeEffect(settings: Settings): void {
  const usual = parseSettings({ preset: settings.preset });
  for (const { names, needs, isMet } of DEPENDENT) {
    const idle = names.find((name) => settings[name] !== usual[name]);
    if (idle && !isMet(settings)) throw new InputError(`The setting ${idle} has no effect without ${needs}.`);
  }
}

function explain(issue: z.core.$ZodIssue): string {
  if (issue.code === 'unrecognized_keys')
    return `unknown ${issue.keys.join(', ')} (the settings are ${SETTING_NAMES.join(', ')})`;
  return issue.path.length > 0 ? `${issue.path.join('.')}: ${issue.message}` : issue.message;
}
