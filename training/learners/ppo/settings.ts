import * as z from 'zod';
import { InputError } from '../../../env/errors.ts';
import {
  count,
  file,
  fraction,
  mergeSettings,
  type Settings,
  type SettingsInput,
  type ValuesOf,
} from '../../settings.ts';
import { DESCENT_SETTINGS } from '../minibatches.ts';

/** The defaults are the `quick` preset. docs/ppo.md explains each setting. */
export const PPO_SETTINGS = {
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
  lead: file,
  games: count(65_536).default(128),
  // Nothing is learned until a game ends, and untrained games are long, so a run begins with few.
  firstGames: count(65_536).default(24),
  horizon: count(65_536).default(128),
  ...DESCENT_SETTINGS,
  entropy: z.number().min(0).default(0.06),
  finalEntropy: z.number().min(0).default(0.005),
  exploration: z.number().min(0).default(0),
  shaping: z.number().min(0).default(2),
  shapingUntil: fraction.positive().default(1),
  luck: z.boolean().default(false),
  evenStakes: z.boolean().default(false),
  lambda: fraction.default(0.92),
  clip: z.number().positive().default(0.2),
};
export type PpoOwn = ValuesOf<typeof PPO_SETTINGS>;
export type PpoSettings = Settings<PpoOwn>;

/** How the shipped network is trained. */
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

export function ppoDefaults({ preset, from }: SettingsInput): SettingsInput {
  return mergeSettings(preset === 'general' ? GENERAL : {}, from === undefined ? {} : FINE_TUNING);
}

/** Settings that act only through another. */
const DEPENDENT: { names: (keyof PpoOwn)[]; needs: string; isMet(settings: PpoSettings): boolean }[] = [
  { names: ['pastSize', 'pastEvery'], needs: 'past among the opponents', isMet: ({ opponents }) => opponents.past > 0 },
  { names: ['lead', 'shapingUntil'], needs: 'shaping above 0', isMet: ({ shaping }) => shaping > 0 },
];

/** Refuses a setting that was changed from the preset and would do nothing. */
export function checkAllTakeEffect(settings: PpoSettings): void {
  const usual = z.object(PPO_SETTINGS).parse(ppoDefaults({ preset: settings.preset }));
  for (const { names, needs, isMet } of DEPENDENT) {
    const idle = names.find((name) => settings[name] !== usual[name]);
    if (idle && !isMet(settings)) throw new InputError(`The setting ${idle} has no effect without ${needs}.`);
  }
}
