import type { Command } from 'commander';
import { InputError } from '../../env/errors.ts';
import { DEFAULT_GAMES } from '../../evaluation/limits.ts';
import { addMatchOptions, type MatchFlags, studyAgentOption, withProgress } from '../match-options.ts';
import { addRuleOptions, listed, printResult } from '../options.ts';
import { svgOption, writePicture } from '../picture.ts';

interface BalanceFlags extends MatchFlags {
  against?: string;
  againstWith?: string[];
  againstWithout?: string[];
  svg?: string;
}

export function addBalance(program: Command): void {
  const command = program
    .command('balance')
    .description('study a battle: who wins, what its rules do and where units die')
    .argument('<battle>', 'a built-in name, a file, "all", "seen-v1", "unseen-v1", "generated" or "generated:N"')
    .addOption(studyAgentOption());
  addRuleOptions(command)
    .option('--against <battle>', 'play this one too, on the same seeds, and give the difference')
    .option('--against-with <rule>', 'like --with, for that battle', listed)
    .option('--against-without <rule>', 'like --without, for that battle', listed)
    .addOption(svgOption('draw the map of where units died'));
  addMatchOptions(command, `games of each battle (default: ${DEFAULT_GAMES})`).action(run);
}

async function run(battle: string, flags: BalanceFlags): Promise<void> {
  const { setNamed } = await import('../../scenarios/built-in.ts');
  if (flags.svg !== undefined && setNamed(battle)) throw new InputError(`--svg takes one battle, not ${battle}.`);
  const againstSwitches = { with: flags.againstWith, without: flags.againstWithout };
  const against = flags.against ?? ((flags.againstWith ?? flags.againstWithout) ? battle : undefined);
  const { studyBalance } = await import('../../evaluation/studies/balance.ts');
  const { balanceOverview, balanceText } = await import('../../evaluation/text/balance.ts');
  const reports = await withProgress(flags, (options) =>
    studyBalance(battle, { ...options, against, againstSwitches }),
  );

  const texts = reports.map(balanceText);
  if (reports.length === 1) printResult(flags, reports[0], texts[0]);
  else printResult(flags, reports, [...texts, balanceOverview(reports)].join('\n\n\n'));
  if (flags.svg === undefined) return;
  const { deathPlot } = await import('../../evaluation/plots/deaths.ts');
  await writePicture(flags.svg, deathPlot(reports[0]));
}
