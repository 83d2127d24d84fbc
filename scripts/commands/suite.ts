import type { Command } from 'commander';
import { AGENT_HELP, type MatchFlags, timeLimitOption, withProgress } from '../match-options.ts';
import { addPoolOptions, jsonOption, printResult } from '../options.ts';

export function addSuite(program: Command): void {
  const command = program
    .command('suite')
    .description('play the fixed benchmark, on seen-v1 and unseen-v1')
    .argument('<agent>', AGENT_HELP);
  addPoolOptions(command)
    .addOption(timeLimitOption())
    .addOption(jsonOption())
    .action(async (agent: string, flags: MatchFlags) => {
      const { playSuite } = await import('../../evaluation/suite.ts');
      const { suiteText } = await import('../../evaluation/text/suite.ts');
      const result = await withProgress(flags, (options) => playSuite(agent, options));
      printResult(flags, result, suiteText(result));
    });
}
