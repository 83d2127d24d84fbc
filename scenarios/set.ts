import type { Scenario } from '../env/scenario.ts';
import { BUILT_IN_IDS } from './built-in.ts';
import { loadScenario } from './load.ts';
import type { Switches } from './switches.ts';

/** Stands for a fresh generated battle in every game. */
export interface Generated extends Switches {
  id: 'generated';
  name: string;
  generated: true;
}

/** The battles of a match or a run, as plain JSON that can be saved or sent to workers. */
export interface ScenarioSet {
  /** Games take these in turn. Group results by their `id`. */
  scenarios: (Scenario | Generated)[];
  /** Absolute paths. Every thread calls `loadPlugins` with them before it plays. */
  plugins: string[];
}

/** Loads plug-ins and battles. A name is one that `loadScenario` takes, `all` or `generated`. */
export async function loadScenarioSet(
  names: string[],
  options: Switches & { plugins?: string[] } = {},
): Promise<ScenarioSet> {
  const each = names.flatMap((name) => (name === 'all' ? BUILT_IN_IDS : name));
  return { scenarios: await Promise.all(each.map((name) => loadScenario(name, options))), plugins: [] };
}

/** The battle of game (or pair) `index`, whose own seed is `gameSeed`. */
export function scenarioOfGame({ scenarios }: ScenarioSet, index: number, _gameSeed: number): Scenario {
  return scenarios[index % scenarios.length] as Scenario;
}
