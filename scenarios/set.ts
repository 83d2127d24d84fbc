import { InputError } from '../env/errors.ts';
import type { Scenario } from '../env/scenario.ts';
import { expandSets } from './built-in.ts';
import { generateScenario } from './generate/generate.ts';
import { findScenario } from './load.ts';
import { loadPlugins } from './plugins.ts';
import { type Switches, switchEach, switchWherePossible } from './switches.ts';

/** Generated battles with many rules, drawn from all that there are. */
const MIXED = 'generated:mixed';
const GENERATED_NAMES = { generated: 'Generated battles', [MIXED]: 'Generated battles of mixed rules' };

/** Stands for a fresh generated battle in every game. */
export interface Generated extends Switches {
  id: 'generated' | typeof MIXED;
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

/** Different battles must not have their results added together. */
export function withDistinctIds(scenarios: Scenario[]): Scenario[] {
  const byId = new Map<string, string>();
  return scenarios.map((scenario) => {
    const content = JSON.stringify(scenario);
    let id = scenario.id ?? scenario.name;
    for (let copy = 2; (byId.get(id) ?? content) !== content; copy++) id = `${scenario.id}-${copy}`;
    byId.set(id, content);
    return { ...scenario, id };
  });
}

const isGeneratedId = (id: string): id is Generated['id'] => Object.hasOwn(GENERATED_NAMES, id);
const generate = (id: Generated['id'], seed: number) =>
  generateScenario(seed, { rules: id === MIXED ? 'mixed' : 'some' });

/** Enough generated battles to tell whether a switch ever applies to one. */
const SAMPLE_SEEDS = Array.from({ length: 100 }, (_, seed) => seed);

/** Loads plug-ins and battles. A name is one that `loadScenario` takes, a set such as `all`, `generated` or `generated:mixed`. */
export async function loadScenarioSet(
  names: string[],
  options: Switches & { plugins?: string[] } = {},
): Promise<ScenarioSet> {
  const { plugins: paths = [], ...switches } = options;
  if (names.length === 0) throw new InputError('Name at least one battle.');
  const plugins = await loadPlugins(paths);
  const each = expandSets(names);
  const kinds = each.map((name) => name.trim().toLowerCase()).map((id) => (isGeneratedId(id) ? id : undefined));
  const found = await Promise.all(each.filter((_, place) => !kinds[place]).map(findScenario));
  const sampled = (switches.with ?? switches.without) ? [...new Set(kinds)] : [];
  const tried = [...found, ...sampled.flatMap((id) => (id ? SAMPLE_SEEDS.map((seed) => generate(id, seed)) : []))];
  const fixed = tried.length > 0 ? withDistinctIds(switchEach(tried, switches).slice(0, found.length)) : [];
  const generated = (id: Generated['id']): Generated =>
    JSON.parse(JSON.stringify({ id, name: GENERATED_NAMES[id], generated: true, ...switches }));
  return { scenarios: kinds.map((id) => (id ? generated(id) : (fixed.shift() as Scenario))), plugins };
}

let latest: { json: string; set: ScenarioSet } | undefined;

/** Each task brings a fresh copy of its battles. Using the last one again keeps all that was compiled for them. */
export function familiar(set: ScenarioSet): ScenarioSet {
  const json = JSON.stringify(set);
  if (latest?.json !== json) latest = { json, set };
  return latest.set;
}

// A live game is restored many times, and each new scenario object would be compiled afresh.
const recent = new Map<string, Scenario>();
const RECENT_LIMIT = 512;

/** The battle of game (or pair) `index`, whose own seed is `gameSeed`. */
export function scenarioOfGame(
  { scenarios }: Pick<ScenarioSet, 'scenarios'>,
  index: number,
  gameSeed: number,
): Scenario {
  const source = scenarios[index % scenarios.length];
  if (!('generated' in source)) return source;
  const key = JSON.stringify([source.id, gameSeed, source.with, source.without]);
  const scenario = recent.get(key) ?? switchWherePossible(generate(source.id, gameSeed), source).scenario;
  recent.delete(key);
  recent.set(key, scenario);
  if (recent.size > RECENT_LIMIT) recent.delete(recent.keys().next().value as string);
  return scenario;
}
