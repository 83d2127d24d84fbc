import { describeRule } from '../../env/rules/explain.ts';
import type { RuleEntry, Scenario } from '../../env/scenario.ts';

/** A numbered rule's line, up to the end of its links. */
const HEADING = /^\*\*([A-Z]+-\d+) .*?\*\* \(.*?\)\.(?= |$)/;

/**
 * A battle's page with the sentences that players are given. An entry with one number is told on that number's line.
 * One that the page takes apart into several is quoted before the first of them.
 */
export function withRuleTexts(page: string, scenario: Scenario): string {
  const paragraphs = page
    .trimEnd()
    .split('\n\n')
    .filter((paragraph) => !paragraph.startsWith('> '));
  const numbers = paragraphs.flatMap((paragraph) => HEADING.exec(paragraph)?.[1] ?? []);
  const numbersOf = ({ ref = [] }: RuleEntry) => numbers.filter((number) => ref.includes(number));
  const textOf = (entry: RuleEntry) => describeRule(scenario, entry).text;
  const told = paragraphs.flatMap((paragraph) => {
    const [heading, number] = HEADING.exec(paragraph) ?? [];
    const entries = scenario.rules?.filter((entry) => number && numbersOf(entry)[0] === number) ?? [];
    const whole = entries.filter((entry) => numbersOf(entry).length === 1);
    return [
      ...entries.filter((entry) => !whole.includes(entry)).map((entry) => `> ${textOf(entry)}`),
      whole.length > 0 ? [heading, ...whole.map(textOf)].join(' ') : paragraph,
    ];
  });
  return `${told.join('\n\n')}\n`;
}
