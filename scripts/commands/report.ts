import type { Command } from 'commander';
import { jsonOption, printResult } from '../options.ts';

export function addReport(program: Command): void {
  program
    .command('report')
    .description('overlay the learning curves of runs, with bands across seeds')
    .argument('<dir...>', 'run folders')
    .option('--out <file>', 'the page to write', 'comparison.html')
    .addOption(jsonOption())
    .action(async (folders: string[], options: { out: string; json?: boolean }) => {
      const { compareRuns } = await import('../../training/run/compare.ts');
      const { COMPARISON_HEADING, finalScoresOf } = await import('../../training/run/comparison.ts');
      const { writeOwnFile } = await import('../own-file.ts');
      const { page, groups } = await compareRuns(folders);
      await writeOwnFile(options.out, page, COMPARISON_HEADING, 'comparison');
      const lines = groups.map(({ label, runs }) => ({
        label,
        runs: runs.map(({ folder }) => folder),
        seeds: runs.map(({ seed }) => seed),
        scores: runs.map(finalScoresOf),
      }));
      const text = [...lines.map(({ label, runs }) => `${label}: ${runs.join(', ')}`), `Wrote ${options.out}`];
      printResult(options, { out: options.out, groups: lines }, text.join('\n'));
    });
}
