// Special rules, their marks and their counters, in words.
import { describeRule, ruleTitle, type Scenario, type SideName, type ViewJson } from '../../env/index.ts';
import { counted } from '../../env/text.ts';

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

export const sentencesOf = (text: string) => text.split(/(?<=\.) /);

/** What switching an optional rule on does: the first sentence of each of its entries. */
export function switchText(scenario: Scenario, name: string): string {
  const entries = scenario.rules?.filter(({ id, rule }) => (id ?? rule) === name) ?? [];
  return entries.map((entry) => sentencesOf(describeRule(scenario, entry).text)[0]).join(' ');
}

/** A counter at 0 has nothing left to say. */
export function counterLines({ scenario, counters }: ViewJson, side: SideName): string[] {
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
      return `${ruleTitle(scenario, rule)}: ${texts[kind] ?? `${kind} ${value}`}`;
    });
}
