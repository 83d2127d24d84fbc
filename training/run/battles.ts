// The battles of a new run: those that its settings name, or else those of the model that it starts from.
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { InputError, messageOf } from '../../env/errors.ts';
import { loadModelNotes, MODEL_FILE } from '../../models/load.node.ts';
import { loadPlugins } from '../../scenarios/plugins.ts';
import { loadScenarioSet, type ScenarioSet } from '../../scenarios/set.ts';
import type { Learner } from '../learner.ts';
import { settingsFor } from '../learners/registry.ts';
import type { Settings, SettingsInput } from '../settings.ts';
import { readCheckpoint } from './checkpoint.ts';
import { RUN_FILES, readRunSettings } from './folder.ts';

export function idsOf({ scenarios }: ScenarioSet): string[] {
  return [...new Set(scenarios.map(({ id, name }) => id ?? name))];
}

/** What a model file says of the battles that it was trained on. It names no file. */
export function battleNotes(settings: Settings, set: ScenarioSet): Record<string, string> {
  const lists = { scenarios: idsOf(set), with: settings.with, without: settings.without };
  const notes = Object.entries(lists).flatMap(([name, list]) => (list.length > 0 ? [[name, list.join(', ')]] : []));
  return Object.fromEntries(notes);
}

async function namedBattles({ scenario, with: on, without, plugin: plugins, bothWays }: Settings) {
  const set = await loadScenarioSet(scenario, { with: on, without, plugins });
  if (!bothWays) return set;
  const full = await loadScenarioSet(scenario, { with: [...on, 'optional'], without, plugins });
  const differ = full.scenarios.filter((one, place) => {
    const usual = set.scenarios[place];
    return !('generated' in one || 'generated' in usual || isDeepStrictEqual(one.rules ?? [], usual.rules ?? []));
  });
  return { ...set, scenarios: [...set.scenarios, ...differ] };
}

/** How a model was trained: by its run's checkpoint if that can be read, else by the run's settings, else by its notes. */
async function earlierTerms(from: string): Promise<{ settings: SettingsInput; set?: ScenarioSet }> {
  const folder = basename(from) === MODEL_FILE ? dirname(from) : from;
  const checkpoint = await readCheckpoint(join(folder, RUN_FILES.checkpoint)).catch(() => undefined);
  if (checkpoint) return { settings: checkpoint.settings, set: checkpoint.battles.set };
  const settings = await readRunSettings(folder).catch(() => undefined);
  if (settings) return { settings };
  const notes = await loadModelNotes(from);
  const [scenario, on, without] = ['scenarios', 'with', 'without'].map((name) => notes[name]?.split(', '));
  return { settings: { scenario, with: on, without } };
}

async function inheritedBattles(learner: Learner, given: SettingsInput, from: string) {
  const earlier = await earlierTerms(from);
  const { scenario, with: on, without, bothWays, maxTurns, plugin = [] } = earlier.settings;
  const settings = settingsFor(learner, { scenario, with: on, without, bothWays, maxTurns }, given);
  // Starting from a model must run no code that the user has not named.
  if (plugin.length > 0 && settings.plugin.length === 0)
    throw new InputError(
      `${from} was trained with the plug-ins ${[plugin].flat().join(', ')}. Name them with --plugin, or other battles with --scenario.`,
    );
  const isSwitched = [given.with, given.without, given.bothWays].some((value) => value !== undefined);
  if (earlier.set && !isSwitched)
    return { settings, set: { ...earlier.set, plugins: await loadPlugins(settings.plugin) } };
  try {
    return { settings, set: await namedBattles(settings) };
  } catch (error) {
    throw new InputError(`The battles of ${from} cannot be loaded, so name them with --scenario. ${messageOf(error)}`);
  }
}

/** The settings in full, and their battles. */
export async function battlesOf(
  learner: Learner,
  given: SettingsInput,
): Promise<{ settings: Settings; set: ScenarioSet }> {
  const settings = settingsFor(learner, given);
  const own = await learner.battlesOf?.(settings);
  if (own) return { settings, set: own };
  const namesBattles = given.scenario !== undefined || settings.preset !== 'quick';
  if (settings.from !== undefined && !namesBattles) return inheritedBattles(learner, given, settings.from);
  return { settings, set: await namedBattles(settings) };
}
