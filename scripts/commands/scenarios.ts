import type { Command } from 'commander';
import { jsonOption, printResult } from '../options.ts';

export function addScenarios(program: Command): void {
  program
    .command('scenarios')
    .description('list the built-in battles')
    .addOption(jsonOption())
    .action(async (options: { json?: boolean }) => {
      const { BUILT_IN_IDS, builtIn } = await import('../../scenarios/built-in.ts');
      const battles = BUILT_IN_IDS.map((id) => {
        const { name, south, north, source, rules = [] } = builtIn(id);
        const optional = [...new Set(rules.filter((entry) => entry.optional).map((entry) => entry.id ?? entry.rule))];
        return { id, name, south: south.name, north: north.name, source, optional };
      });
      const lines = battles.map(({ id, name, south, north, optional }) => {
        const switches = optional.length > 0 ? `optional: ${optional.join(', ')}` : '';
        return `${id.padEnd(24)}${name.padEnd(42)}${`${south} v ${north}`.padEnd(21)}${switches}`.trimEnd();
      });
      printResult(options, battles, lines.join('\n'));
    });
}
