import type { Command } from 'commander';
import { DEFAULT_ANCHOR, DEFAULT_PAIRING_GAMES } from '../../evaluation/limits.ts';
import { AGENT_HELP, addMatchOptions, adjustOption, type MatchFlags, withProgress } from '../match-options.ts';
import { addScenarioOptions, printResult } from '../options.ts';
import { svgOption, writePicture } from '../picture.ts';

export function addTournament(program: Command): void {
  const command = program
    .command('tournament')
    .description('play a round robin and rate the agents')
    .argument('<agents...>', `each ${AGENT_HELP}`)
    .option('--anchor <agent>', 'the player whose rating is 0; it joins the field if need be', DEFAULT_ANCHOR)
    .option('--group-seeds', 'also rate as one the runs that differ only in their seed')
    .addOption(adjustOption())
    .addOption(svgOption('plot the ratings'));
  addMatchOptions(addScenarioOptions(command), `games for each pairing (default: ${DEFAULT_PAIRING_GAMES})`).action(
    async (agents: string[], flags: MatchFlags & { svg?: string; groupSeeds?: boolean }) => {
      const { playTournament } = await import('../../evaluation/tournament.ts');
      const { tournamentText } = await import('../../evaluation/text/tournament.ts');
      const { ratingPlot } = await import('../../evaluation/plots/ratings.ts');
      const groups = flags.groupSeeds
        ? await (await import('../../training/run/seed-groups.ts')).groupSeeds(agents)
        : undefined;
      const result = await withProgress(flags, (options) => playTournament(agents, { ...options, groups }));
      printResult(flags, result, tournamentText(result));
      if (flags.svg !== undefined)
        await writePicture(flags.svg, ratingPlot({ ...result, ratings: result.groups ?? result.ratings }));
    },
  );
}
