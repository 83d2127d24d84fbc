// Cases for the numbered rules of a battle, played under that battle's own entries. See test/support/table.ts.
import { expect } from 'vitest';
import { buildBattle, type Game, type GameEvent, type RuleEntry, type Scenario } from '../../../env/index.ts';
import { makeScenario } from '../../support/set-up.ts';
import { play, type Script, type SetUp } from '../../support/table.ts';

export interface Position extends SetUp {
  /** The battle as it is shipped, in place of a few pieces on its ground. */
  real?: boolean;
  /** Numbers of other rules to switch on or off. */
  with?: string[];
  without?: string[];
  /** How often the rule fires. */
  fires?: number;
}

/** The title begins with the rule's number. */
export type RuleCase = [title: string, position: Position, script: Script];

export interface Sheet {
  battle: Scenario;
  /** Rules that are on, or off, unless a case is about them. */
  with?: string[];
  without?: string[];
  /** Cases in which the rule fires, and which fail without it. */
  effects?: RuleCase[];
  /** Cases of what a rule leaves as it was. */
  bounds?: RuleCase[];
  /** Cases of rules that are plain data, and have no entry. */
  data?: RuleCase[];
}

export const numberOf = ([title]: RuleCase) => title.split(' ')[0];
const hasRef = (entry: RuleEntry, numbers: string[]) => entry.ref?.some((ref) => numbers.includes(ref)) ?? false;

/** Switches off the entries that have nobody to apply to in this position. */
function fitted(setUp: SetUp & { scenario: Scenario }): SetUp {
  const unfit = buildBattle(makeScenario(setUp)).problems.flatMap(({ path }) => (path[0] === 'rules' ? [path[1]] : []));
  if (unfit.length === 0) return setUp;
  const rules = setUp.scenario.rules?.map((entry, at) => (unfit.includes(at) ? { ...entry, optional: true } : entry));
  return fitted({ ...setUp, scenario: { ...setUp.scenario, rules } });
}

export function setUpOf(sheet: Sheet, ruleCase: RuleCase, isInForce = true): SetUp {
  const [number, position] = [numberOf(ruleCase), ruleCase[1]];
  const isOff = (entry: RuleEntry) => {
    if (hasRef(entry, [number])) return !isInForce;
    if (hasRef(entry, [...(position.with ?? []), ...(sheet.with ?? [])])) return false;
    return entry.optional || hasRef(entry, [...(position.without ?? []), ...(sheet.without ?? [])]);
  };
  const battle = { ...sheet.battle, rules: sheet.battle.rules?.map((entry) => ({ ...entry, optional: isOff(entry) })) };
  if (position.real) return fitted({ ...position, scenario: battle });
  // Hands of eight plain cards last for as many turns.
  const [south, north] = [battle.south, battle.north].map((army) => ({ ...army, hand: 8, cards: [] }));
  return fitted({ south: '', north: '', ...position, scenario: { ...battle, first: 'south', south, north } });
}

/** Plays a script, and gives the label of each rule entry that fired, once for each firing. */
export function firings(setUp: SetUp, script: Script): { game: Game; labels: string[] } {
  const labels: string[] = [];
  const listen = ({ state }: Game) => {
    const note = (event: GameEvent) => {
      if (event.type === 'rule') labels.push(event.rule);
      for (const { rule, test } of state.battle.watchers) if (test(event, state)) labels.push(rule);
    };
    const log = state.log as NonNullable<typeof state.log>;
    const { listener } = log;
    for (let link = log.events; link; link = link.earlier) note(link.item);
    log.listener = (event) => {
      listener?.(event);
      note(event);
    };
  };
  return { game: play(setUp, [listen, ...[script].flat()]), labels };
}

/** Plays a case with its rule in force, and gives how often that fired. */
export function playCase(sheet: Sheet, ruleCase: RuleCase): number {
  const { game, labels } = firings(setUpOf(sheet, ruleCase), ruleCase[2]);
  const own = [...game.state.battle.rules].filter(([, entry]) => hasRef(entry, [numberOf(ruleCase)]));
  expect(own, 'the entries in force').not.toEqual([]);
  const count = labels.filter((label) => own.some(([name]) => name === label)).length;
  expect(count, 'the firings').toBe(ruleCase[1].fires ?? count);
  return count;
}

/** A statement that hands out banners. */
export const holding = (south: number, north: number) => (game: Game) => {
  game.state.setBanners(0, south);
  game.state.setBanners(1, north);
};
