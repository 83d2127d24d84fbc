import { type Command, Option } from 'commander';
import { InputError } from '../../env/errors.ts';
import type { RuleEntry, Scenario } from '../../env/scenario.ts';
import { addRuleOptions, jsonOption, printResult, resolveScenarios, type ScenarioOptions } from '../options.ts';
import { svgOption, writePicture } from '../picture.ts';
import { reserveStdout } from '../stdout.ts';

interface ShowOptions extends ScenarioOptions {
  svg?: string;
  yaml?: boolean;
  json?: boolean;
}

/** The entry as the file has it, and under that what it means. */
function ruleLines({ rule, id, ref = [], optional, ...parameters }: RuleEntry, text: string): string[] {
  const name = id && id !== rule ? `${id} (${rule})` : rule;
  const given = Object.entries(parameters).map(
    ([key, value]) => `${key}: ${JSON.stringify(value).replace(/"/g, '').replace(/[,:]/g, '$& ')}`,
  );
  const numbers = ref.length > 3 ? `${ref[0]}…${ref.at(-1)}` : ref.join(', ');
  const entry = [numbers, optional ? `[off] ${name}` : name, given.join(', ')].filter(Boolean).join('  ');
  return [`  ${entry}`, `      ${text.replace(/\p{Cc}/gu, ' ')}`];
}

function account({ notes, source, author, rules = [] }: Scenario, textOf: (entry: RuleEntry) => string): string[] {
  const lines = [
    notes,
    source && `Source: ${source}`,
    author && `Author: ${author}`,
    rules.length > 0 && 'Special rules:',
  ];
  return [
    ...lines.filter((line) => typeof line === 'string'),
    ...rules.flatMap((entry) => ruleLines(entry, textOf(entry))),
  ];
}

export function addShow(program: Command): void {
  addRuleOptions(program.command('show'))
    .description('draw a battle, or print an editable copy of it')
    .argument('<battle>', 'a built-in name, a file, "all", "seen-v1", "unseen-v1" or "generated:N"')
    .addOption(svgOption('write a picture'))
    .addOption(new Option('--yaml', 'print a scenario file to edit').conflicts('json'))
    .addOption(jsonOption())
    .action(async (name: string, options: ShowOptions) => {
      const set = await resolveScenarios({ ...options, scenario: [name] });
      const { scenarioOfGame } = await import('../loading.ts');
      const scenarios = set.scenarios.map((_, index) => scenarioOfGame(set, index, 1));
      const [scenario] = scenarios;
      const isOne = scenarios.length === 1;
      if (!isOne && (options.yaml || options.svg !== undefined))
        throw new InputError(`--svg and --yaml take one battle, not ${name}.`);
      if (options.svg !== undefined) {
        const { drawSvg } = await import('../../env/draw/svg.ts');
        await writePicture(options.svg, drawSvg(scenario));
      }
      if (options.json) printResult(options, isOne ? scenario : scenarios, '');
      else if (options.yaml) {
        const { makeScenarioYaml } = await import('../../scenarios/file/write.ts');
        reserveStdout().write(makeScenarioYaml(scenario));
      } else if (options.svg === undefined) {
        const { drawText } = await import('../../env/draw/text.ts');
        const { describeRule } = await import('../../env/rules/explain.ts');
        const pages = scenarios.map((each) => [
          drawText(each),
          '',
          ...account(each, (entry) => describeRule(each, entry).text),
        ]);
        console.log(pages.map((lines) => lines.join('\n')).join('\n\n'));
      }
    });
}
