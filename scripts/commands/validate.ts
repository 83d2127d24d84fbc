import type { Command } from 'commander';
import { addRuleOptions, jsonOption, printResult, type ScenarioOptions } from '../options.ts';

export function addValidate(program: Command): void {
  addRuleOptions(program.command('validate'))
    .description('list every problem in a scenario file')
    .argument('<file>', 'a YAML or JSON file')
    .addOption(jsonOption())
    .action(async (file: string, options: ScenarioOptions & { json?: boolean }) => {
      const [{ checkNamed }, { idleProblems }, { redundantEntries }, { loadPlugins, ScenarioError, switchEach }] =
        await Promise.all([
          import('../../scenarios/file/disk.node.ts'),
          import('../../scenarios/file/idle.ts'),
          import('../../scenarios/file/redundant.ts'),
          import('../loading.ts'),
        ]);
      await loadPlugins(options.plugin ?? []);
      // Whether an entry can do anything depends on the others, so with switches that is asked once they are thrown.
      const hasSwitches = [options.with, options.without].flat().some(Boolean);
      const { scenario, problems } = checkNamed(file, '.', [], { isLoading: hasSwitches });
      const [switched] = scenario && problems.length === 0 ? switchEach([scenario], options) : [];
      if (switched && hasSwitches) problems.push(...idleProblems(switched));
      if (!switched || problems.length > 0) {
        if (options.json) printResult(options, { file, valid: false, problems }, '');
        throw new ScenarioError(file, problems);
      }
      const { name, south, north, rules = [] } = switched;
      const inForce = rules.filter((entry) => !entry.optional).length;
      const summary = `${name}; ${south.units.length} units against ${north.units.length}; special rules in force: ${inForce}`;
      const notes = redundantEntries(switched);
      const result = { file, valid: true, problems, ...(notes.length > 0 && { notes }) };
      printResult(options, result, [`${file} is valid (${summary}).`, ...notes].join('\n'));
    });
}
