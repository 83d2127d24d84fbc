// Finds a run's learner, built in or a user's module, and checks the settings against it.

import * as z from 'zod';
import { InputError } from '../../env/errors.ts';
import { aFunction, blamed, loadDefault } from '../../models/own-code.node.ts';
import { withParcel } from '../../workers/parcel.ts';
import type { Task } from '../../workers/task.ts';
import type { Learner } from '../learner.ts';
import { COMMON_SETTINGS, mergeSettings, type Settings, type SettingsInput } from '../settings.ts';
import { imitation } from './imitation/index.ts';
import { ppo } from './ppo/index.ts';
import type { LearnerTask } from './trainer.ts';
import { value } from './value/index.ts';

const BUILT_IN = new Map<string, Learner>(Object.entries({ ppo, imitation, value }));
/** The learners of the presets that have one. */
const OWNERS: Record<string, string | undefined> = { general: 'ppo', consul: 'value' };
const DEFAULT_MINUTES = 1;

/** The learner that settings name, or else their preset's. */
export const learnerNameIn = ({ learner, preset }: SettingsInput) => String(learner ?? OWNERS[String(preset)] ?? 'ppo');

/** Undefined for a user's module, which is not imported just to read a run. */
export function builtInLearner(name = 'ppo'): Learner | undefined {
  const learner = BUILT_IN.get(name.trim().toLowerCase());
  if (learner || /\.m?js$/i.test(name)) return learner;
  throw new InputError(
    `There is no learner "${name}". It is ${[...BUILT_IN.keys()].join(', ')}, or a .js or .mjs file.`,
  );
}

const moduleSchema = z.looseObject({
  update: aFunction(),
  settings: z
    .record(z.string(), z.union([z.number(), z.boolean(), z.string(), z.custom((given) => Object(given)._zod)]))
    .optional(),
  tasks: z.record(z.string(), aFunction()).optional(),
});

/** Whatever the module's functions throw is told with its line. */
async function loadModule(file: string): Promise<Learner> {
  const own = (await loadDefault('learner', file, moduleSchema)) as Learner;
  const guarded = (holder: object) =>
    Object.entries(holder).map(([key, part]) => [
      key,
      typeof part === 'function' ? blamed('learner', file, part.bind(holder)) : part,
    ]);
  return { ...Object.fromEntries(guarded(own)), tasks: Object.fromEntries(guarded(own.tasks ?? {})) };
}

export async function loadLearner(name?: string): Promise<Learner> {
  return builtInLearner(name) ?? loadModule(name as string);
}

export async function runLearnerTask({ learner, module, task, input, parcel }: LearnerTask): Promise<unknown> {
  const work: Task | undefined = (await loadLearner(module ?? learner)).tasks?.[task];
  if (!work) throw new InputError(`The learner ${module ?? learner} has no task "${task}".`);
  return work((parcel ? withParcel(input, parcel) : input) as never);
}

const PLAIN: Record<string, z.ZodType> = { number: z.number(), boolean: z.boolean(), string: z.string() };

export function schemasOf({ settings = {} }: Learner): Record<string, z.ZodType> {
  const own = Object.entries(settings).map(([name, given]) => [
    name,
    typeof given === 'object' ? given : PLAIN[typeof given].default(given),
  ]);
  return { ...COMMON_SETTINGS, ...Object.fromEntries(own) };
}

/** The settings of every built-in learner. Those of one name take the same kind of value. */
export const KNOWN_SETTINGS: Record<string, z.ZodType> = Object.assign({}, ...[...BUILT_IN.values()].map(schemasOf));

/** Checks settings and fills in the rest. Without the learner, those that are its own pass unchecked. */
export function settingsFor(learner: Learner | undefined, ...layers: SettingsInput[]): Settings {
  const given = mergeSettings(...layers);
  const schemas = learner ? schemasOf(learner) : COMMON_SETTINGS;
  const schema = learner ? z.strictObject(schemas) : z.looseObject(schemas);
  const { data, error } = schema.safeParse(mergeSettings(learner?.defaults?.(given) ?? {}, given));
  const explain = (issue: z.core.$ZodIssue) =>
    issue.code === 'unrecognized_keys'
      ? `unknown ${issue.keys.join(', ')} (the settings are ${Object.keys(schemas).join(', ')})`
      : `${issue.path.join('.')}: ${issue.message}`;
  if (error) throw new InputError(`Bad training settings: ${error.issues.map(explain).join('; ')}.`);
  const settings = data as Settings;
  if (settings.minutes !== undefined && settings.steps !== undefined)
    throw new InputError('Bad training settings: give minutes or steps, not both.');
  const owner = OWNERS[settings.preset];
  if (owner && learner !== BUILT_IN.get(owner))
    throw new InputError(`The preset ${settings.preset} is for the learner ${owner}.`);
  return settings.steps === undefined ? { ...settings, minutes: settings.minutes ?? DEFAULT_MINUTES } : settings;
}

/** The same, with no code run: the settings of a user's learner pass unchecked. */
export function parseSettings<Own = Record<string, unknown>>(...layers: SettingsInput[]): Settings<Own> {
  return settingsFor(builtInLearner(learnerNameIn(mergeSettings(...layers))), ...layers) as Settings<Own>;
}

/** Settings as an earlier version saved them. Before `firstGames`, each shard of PPO began with twelve games. */
export function withEarlierDefaults(saved: SettingsInput): SettingsInput {
  const { firstGames, shards } = saved;
  const isEarly = firstGames === undefined && shards !== undefined && learnerNameIn(saved) === 'ppo';
  return isEarly ? { ...saved, firstGames: 12 * shards } : saved;
}
