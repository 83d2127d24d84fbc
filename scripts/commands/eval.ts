import type { Command } from 'commander';
import { DEFAULT_GAMES, DEFAULT_MARGIN, MOST_GAMES_UNTIL_DECIDED } from '../../evaluation/limits.ts';
import { AGENT_HELP, addMatchOptions, adjustOption, type MatchFlags, withProgress } from '../match-options.ts';
import { addScenarioOptions, positiveNumber, printResult } from '../options.ts';

export function addEval(program: Command): void {
  const command = program
    .command('eval')
    .description("play a match and report the first agent's score")
    .argument('<a>', AGENT_HELP)
    .argument('<b>', 'its opponent');
  addMatchOptions(addScenarioOptions(command), `games in all, in pairs with sides swapped (default: ${DEFAULT_GAMES})`)
    .option('--until-decided', `stop by a sequential test, or after --games (then ${MOST_GAMES_UNTIL_DECIDED})`)
    .option('--margin <score>', `how near to 0.5 that test calls even (default: ${DEFAULT_MARGIN})`, positiveNumber)
    .addOption(adjustOption())
    .action(async (a: string, b: string, flags: MatchFlags) => {
      const { playMatch } = await import('../../evaluation/match.ts');
      const { matchText } = await import('../../evaluation/text/match.ts');
      const result = await withProgress(flags, (options) => playMatch(a, b, options));
      printResult(flags, result, matchText(result));
    });
}
