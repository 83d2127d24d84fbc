import { buildBattle } from '../env/battle/compile.ts';
import { listOf } from '../env/battle/parameters.ts';
import type { Rule } from '../env/battle/rule.ts';
import { InputError } from '../env/errors.ts';
import { allRules, findRule } from '../env/rules/registry.ts';
import type { RuleEntry, Scenario } from '../env/scenario.ts';
import { isRequired } from './shapes.ts';
import { fold, nearest } from './words.ts';

/** Rules to switch on and off, each by an entry's id, ref or rule name. `optional` stands for all optional entries. */
export interface Switches {
  with?: string | string[];
  without?: string | string[];
}

type Position = keyof Switches;
const POSITIONS = ['with', 'without'] as const;

// A file that is still being checked may have gaps among its entries.
type Entries = (RuleEntry | undefined)[];

function namesOf(entry: RuleEntry | undefined): string[] {
  return [entry?.id, entry?.rule, ...(entry?.ref ?? [])].filter((name) => name !== undefined);
}

/** The entries that answer to the name, and those that share an id with them. */
function matching(entries: Entries, name: string): RuleEntry[] {
  const named = entries.filter((entry) => namesOf(entry).some((own) => fold(own) === fold(name)));
  const isPartner = (entry?: RuleEntry) => entry?.id !== undefined && named.some((other) => other?.id === entry.id);
  return entries.filter((entry) => named.includes(entry) || isPartner(entry)) as RuleEntry[];
}

function ruleNamed(name: string): Rule | undefined {
  return allRules().find((rule) => fold(rule.name) === fold(name));
}

/** Switches on what the name matches, or else adds the rule of that name, and does the same for what they need. */
function switchOn(entries: Entries, name: string): void {
  const rule = ruleNamed(name);
  if (rule && matching(entries, name).length === 0) entries.push({ rule: rule.name });
  for (const entry of matching(entries, name)) if (entry.optional) entry.optional = false;
  for (const entry of matching(entries, name))
    if (lacksWhatItNeeds(entries, entry)) switchOn(entries, needsOf(entry) ?? '');
}

const needsOf = (entry: RuleEntry) => findRule(entry.rule)?.needs;

function lacksWhatItNeeds(entries: Entries, entry: RuleEntry): boolean {
  const needs = needsOf(entry);
  return needs !== undefined && !entries.some((other) => other?.rule === needs && !other.optional);
}

function switchOff(entries: Entries, name: string): void {
  const off = matching(entries, name);
  for (const entry of off) entry.optional = true;
  for (const entry of entries) {
    const neededOne = entry && !entry.optional && off.some(({ rule }) => rule === needsOf(entry));
    if (neededOne && lacksWhatItNeeds(entries, entry)) switchOff(entries, entry.id ?? entry.rule);
  }
}

const isAll = (name: string) => fold(name) === 'optional';

/** Why the switch does nothing for this battle, if it does nothing. */
function objection(scenario: Scenario, position: Position, name: string): string | undefined {
  const { rules = [] } = scenario;
  if (isAll(name) || matching(rules, name).length > 0) return undefined;
  const rule = ruleNamed(name);
  if (!rule) {
    const guess = nearest(name, [...new Set([...rules.flatMap(namesOf), ...allRules().map((one) => one.name)])]);
    const own = [...new Set(rules.flatMap((entry) => namesOf(entry).slice(0, 1)))];
    const hint = guess ? `Did you mean "${guess}"?` : `Its rules are: ${own.join(', ') || 'none'}.`;
    return `${scenario.name} has no rule "${name}", and there is no general rule of that name. ${hint}`;
  }
  if (position === 'without') return `${scenario.name} has no rule "${name}" to switch off.`;
  const required = Object.keys(rule.parameters).filter((key) => isRequired(rule.parameters[key]));
  if (required.length === 0) return rule.needs && objection(scenario, position, rule.needs);
  return `The rule "${rule.name}" needs parameters (${required.join(', ')}). Give it under "moreRules" in a file that extends the battle.`;
}

function flip(scenario: Scenario, on: string[], off: string[]): Scenario {
  if (on.length + off.length === 0) return scenario;
  const rules = (scenario.rules ?? []).map((entry) => entry && { ...entry });
  if (on.some(isAll))
    for (const entry of rules) if (entry?.optional && entry.rule !== 'turn-limit') entry.optional = false;
  if (off.some(isAll)) for (const entry of rules) if (entry?.optional === false) entry.optional = true;
  for (const name of on) switchOn(rules, name);
  for (const name of off) switchOff(rules, name);
  const undone = on.find((name) => !isAll(name) && matching(rules, name).every((entry) => entry.optional));
  if (undone) throw new InputError(`"${undone}" cannot be switched on while ${off.join(' and ')} is switched off.`);
  return { ...scenario, rules };
}

/** A copy with the switches thrown, not yet checked for whether it can be played. */
export function switchRules(scenario: Scenario, switches: Switches): Scenario {
  const objections = POSITIONS.flatMap((position) =>
    listOf(switches[position]).flatMap((name) => objection(scenario, position, name) ?? []),
  );
  if (objections.length > 0) throw new InputError(objections.join(' '));
  return flip(scenario, listOf(switches.with), listOf(switches.without));
}

function faultOf(scenario: Scenario, cause: string): string | undefined {
  const { problems } = buildBattle(scenario);
  return problems.length > 0
    ? `${scenario.name} cannot be played ${cause}. ${problems.map(({ message }) => message).join(' ')}`
    : undefined;
}

/** Throws those switches that apply to the battle. `refused` has the reason for each other, by position and name. */
export function switchWherePossible(scenario: Scenario, switches: Switches) {
  const refused = new Map<string, string>();
  const [on, off] = POSITIONS.map((position) =>
    listOf(switches[position]).filter((name) => {
      const isNew = position === 'with' && !isAll(name) && matching(scenario.rules ?? [], name).length === 0;
      const reason =
        objection(scenario, position, name) ?? (isNew && faultOf(flip(scenario, [name], []), `with "${name}"`));
      if (reason) refused.set(`${position} ${name}`, reason);
      return !reason;
    }),
  );
  const switched = flip(scenario, on, off);
  const fault = switched !== scenario && faultOf(switched, 'with these rules');
  if (fault) throw new InputError(fault);
  return { scenario: switched, refused };
}

/** Copies of the battles with the switches thrown. Each switch must apply to at least one. */
export function switchEach(scenarios: Scenario[], switches: Switches): Scenario[] {
  const results = scenarios.map((scenario) => switchWherePossible(scenario, switches));
  for (const [key, reason] of results[0].refused) {
    if (!results.every(({ refused }) => refused.has(key))) continue;
    throw new InputError(results.length === 1 ? reason : `"${key}" applies to none of the battles. For one, ${reason}`);
  }
  return results.map(({ scenario }) => scenario);
}
