// All that this version knows of earlier environments. The engine has one set of rules, and what an earlier environment
// did otherwise is a parameter of one of them, so a stored game is migrated by rewriting its scenario.
//
// Environment 2 tests at the trumpets in the first hex in range, scores a `stop` objective only where the unit ends,
// and has a new `zama-legion`. States, actions, random streams and the encodings' shapes are those of environment 1.
import type { RuleEntry, Scenario } from '../scenario.ts';
import { ENVIRONMENT_VERSION } from '../version.ts';
import { ZAMA_LEGION_1 } from './zama-legion-1.ts';

/** Whether what that environment stored can be opened. Models need no more than this. */
export function isKnownEnvironment(environment: unknown): environment is number {
  return Number.isInteger(environment) && Number(environment) >= 1 && Number(environment) <= ENVIRONMENT_VERSION;
}

/** The entry may be anything, since a record's scenario is checked only when it is compiled. */
function asInEnvironment1(entry: RuleEntry): RuleEntry {
  if (entry?.rule === 'tempers' && entry.testsAt === undefined) return { ...entry, testsAt: 'stop' };
  if (entry?.rule === 'objective-hexes' && entry.when === 'stop') return { ...entry, when: 'pause' };
  return entry;
}

const migrated = new WeakSet<Scenario>();

/** A scenario that plays now as this one did in that environment. It is the same object if nothing needs to change. */
export function migrateScenario(scenario: Scenario, environment: number): Scenario {
  if (environment === ENVIRONMENT_VERSION || !Array.isArray(scenario?.rules)) return scenario;
  const rules = scenario.rules.map(asInEnvironment1);
  if (rules.every((entry, place) => entry === scenario.rules?.[place])) return scenario;
  const changed = { ...scenario, rules };
  migrated.add(changed);
  return changed;
}

/** The environment to write in a save or a position, which hold no scenario, so that the next reader migrates too. */
export function environmentOf(scenario: Scenario): number {
  return migrated.has(scenario) ? 1 : ENVIRONMENT_VERSION;
}

/** Built-in battles that have been replaced, by the name that still loads each. */
const RETIRED = new Map([['zama-legion-1', { id: 'zama-legion', scenario: ZAMA_LEGION_1 }]]);

/** A fresh copy of a replaced battle. It has the id that it was built in under. */
export function retiredBattle(name: string): Scenario | undefined {
  const retired = RETIRED.get(name);
  return retired && { id: retired.id, ...structuredClone(retired.scenario) };
}

/** The name of the battle that environment 1 knew by this id, if it has been replaced since. */
export function retiredName(id: string | undefined): string | undefined {
  return [...RETIRED].find(([, retired]) => retired.id === id)?.[0];
}

/** The replaced battle, with its entries on and off as those of the same number are here, and with the added ones. */
function forerunnerOf({ id, rules = [] }: Scenario): Scenario | undefined {
  const earlier = retiredBattle(retiredName(id) ?? '');
  if (!earlier) return undefined;
  const switched = (earlier.rules ?? []).map((entry) => {
    const counterpart = rules.find(({ ref }) => ref?.[0] === entry.ref?.[0]);
    return counterpart ? { ...entry, optional: counterpart.optional } : entry;
  });
  return { ...earlier, rules: [...switched, ...rules.filter(({ ref }) => !ref)] };
}

/** What a save of that environment may be a game of, when its reader names this scenario. The likeliest comes first. */
export function scenariosOfSave(scenario: Scenario, environment: number): Scenario[] {
  const forerunner = environment < ENVIRONMENT_VERSION && forerunnerOf(scenario);
  return [scenario, ...(forerunner ? [forerunner] : [])].map((each) => migrateScenario(each, environment));
}

/** A guest of environment 1 wrote no `environment` in a position. People who write one leave out `format` or the ids. */
export function environmentOfPosition(position: { format?: number; environment?: number; units?: { id?: number }[] }) {
  const isWrittenByGuest = position.format === 1 && position.units?.every(({ id }) => id !== undefined);
  return position.environment ?? (isWrittenByGuest ? 1 : ENVIRONMENT_VERSION);
}

/**
 * A view for an export of environment 1, whose own engine refuses any other number and knows no `testsAt`.
 * It chooses among the options that the view lists, so only its looking ahead goes by the earlier rules.
 */
export function viewForEnvironment1<View extends { scenario: Scenario }>(view: View): View & { environment: 1 } {
  const rules = view.scenario.rules?.map(({ testsAt: _testsAt, ...entry }) =>
    entry.rule === 'objective-hexes' && entry.when === 'pause' ? { ...entry, when: 'stop' } : entry,
  );
  return { ...view, environment: 1, scenario: { ...view.scenario, rules } };
}
