// Special rules, their marks and their counters, in words.
import {
  CARD_NAMES,
  type CardName,
  cardTitle,
  type ExplainedRule,
  listOf,
  type Scenario,
  type Selector,
  type SideName,
  TYPE_FIGURES,
  type UnitType,
  type ViewJson,
} from '../../env/index.ts';
import { counted, spaced, titled } from '../../env/text.ts';

export const MARK_TEXT: Record<string, string> = {
  pilum: 'Still has its pilum.',
  held: 'Held back until a card releases it.',
  tested: 'Has taken its test at the trumpets.',
  balked: 'Balked: takes no orders until it recovers.',
  veering: 'Veering: takes no orders, and swerves each turn until it recovers.',
  panicked: 'Panicked: runs by itself each turn.',
  rampaging: 'Rampaging: runs by itself each turn.',
  disordered: 'Disordered: cannot move, and rolls a die fewer.',
};

function selectorText(scenario: Scenario, { side, type, tag, leader, hex, except }: Selector): string {
  const types = listOf(type).map((each) => TYPE_FIGURES[each as UnitType]?.title ?? spaced(each));
  const kinds = [
    listOf(tag).map(spaced),
    types,
    listOf(leader),
    listOf(hex).map((start) => (start === 'off' ? 'those off the board' : `from ${start}`)),
  ];
  const who = kinds
    .map((words) => words.join(', '))
    .filter(Boolean)
    .join(' ');
  const all = side ? `${scenario[side].name}${who && `’s ${who}`}` : who || 'all';
  return except ? `${all}, except ${selectorText(scenario, except)}` : all;
}

function valueText(scenario: Scenario, value: unknown): string {
  if (Array.isArray(value)) return value.map((each) => valueText(scenario, each)).join(', ');
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (value === 'south' || value === 'north') return scenario[value].name;
  if (CARD_NAMES.includes(value as CardName)) return cardTitle(value as CardName);
  if (typeof value !== 'object' || value === null) return spaced(String(value));
  return valueText(
    scenario,
    Object.entries(value).map((pair) => pair.map((part) => valueText(scenario, part)).join(' ')),
  );
}

/** What the battle says of a rule, and those of its defaults that are figures. */
export function termLines(scenario: Scenario, { terms }: ExplainedRule): string[] {
  return terms
    .filter(({ isGiven, isSelector, value }) => isGiven || isSelector || (value !== 0 && typeof value !== 'boolean'))
    .map(({ meaning, value, isSelector }) => {
      const text = isSelector ? selectorText(scenario, value as Selector) : valueText(scenario, value);
      return `${meaning.replace(/\.( .*)?$/, '')}: ${text}`;
    });
}

export const summaryOf = ({ summary }: ExplainedRule) => summary.replaceAll('`', '');

/** A counter at 0 has nothing left to say. */
export function counterLines({ counters }: ViewJson, side: SideName): string[] {
  return counters
    .filter((counter) => counter.side === side && counter.value > 0)
    .map(({ name, value }) => {
      const [, rule, kind] = /^(.*) (\S+)$/.exec(name) ?? [];
      const texts: Record<string, string> = {
        uses: `${counted(value, 'use')} left`,
        wait: 'resting',
        ban: 'in force',
        waiting: 'not yet called',
        cards: `${counted(value, 'card')} more`,
        left: `${value} left`,
        owed: `${value} still owed`,
      };
      return `${titled(rule)}: ${texts[kind] ?? `${kind} ${value}`}`;
    });
}
