import type { Command } from 'commander';
import { addRuleOptions, jsonOption, printResult, type ScenarioOptions } from '../options.ts';

export function addValidate(program: Command): void {
  addRuleOptions(program.command('validate'))
    .description('list every problem in a scenario file')
    .argument('<file>', 'a YAML or JSON file')
    .addOption(jsonOption())
    .action(async (file: string, options: ScenarioOptions & { json?: boolean }) => {
      const [{ checkNamed }, { loadPlugins, ScenarioError, switchEach }] = await Promise.all([
        import('../../scenarios/file/disk.node.ts'),
        import('../loading.ts'),
      ]);
      await loadPlugins(options.plugin ?? []);
      const { scenario, problems } = checkNamed(file);
      if (!scenario || problems.length > 0) {
        if (options.json) printResult(options, { file, valid: false, problems }, '');
        throw new ScenarioError(file, problems);
      }
      const [{ name, south, north, rules = [] }] = switchEach([scenario], options);
      const inForce = rules.filter((entry) => !entry.optional).length;
      const summary = `${name}; ${south.units.length} units against ${north.units.length}; special rules in force: ${inForce}`;
      printResult(options, { file, valid: true, problems }, `${file} is valid (${summary}).`);
    });
}
