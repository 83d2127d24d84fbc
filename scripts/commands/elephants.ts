import type { Command } from 'commander';
import { EXPERIMENT_GAMES } from '../../evaluation/limits.ts';
import { addMatchOptions, type MatchFlags, studyAgentOption, withProgress } from '../match-options.ts';
import { addRuleOptions, printResult } from '../options.ts';
import { checkedPicture, svgOption, writePicture } from '../picture.ts';

export function addElephants(program: Command): void {
  const command = program
    .command('elephants')
    .description("run the eight-turn experiment of zama-legion and compare the elephants' fates with the article's")
    .addOption(studyAgentOption())
    .addOption(svgOption('where to write the plot').default('elephants.svg'));
  addMatchOptions(addRuleOptions(command), `games to play (default: ${EXPERIMENT_GAMES})`).action(
    async (flags: MatchFlags & { svg: string }) => {
      checkedPicture(flags.svg);
      const { studyElephants } = await import('../../evaluation/studies/elephants.ts');
      const { elephantText } = await import('../../evaluation/text/elephants.ts');
      const { elephantPlot } = await import('../../evaluation/plots/elephants.ts');
      const report = await withProgress(flags, studyElephants);
      printResult(flags, report, elephantText(report));
      await writePicture(flags.svg, elephantPlot(report));
    },
  );
}
