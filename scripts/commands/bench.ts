import { Argument, type Command } from 'commander';
import { InputError } from '../../env/errors.ts';
import { BENCHMARKS, ONLY_WHEN_NAMED, UNMOVED_BY, USUAL_BENCHMARKS } from '../bench/names.ts';
import { jsonOption, positiveNumber, printResult } from '../options.ts';

export function addBench(program: Command): void {
  program
    .command('bench')
    .description('measure speed and memory')
    .addArgument(
      new Argument('[name...]', `the benchmarks to run (default: all but ${ONLY_WHEN_NAMED.join(', ')})`).choices(
        Object.keys(BENCHMARKS),
      ),
    )
    .option(
      '--scenario <battle...>',
      'battles: built-in names, files, "all", "seen-v1", "unseen-v1" or "generated" (default: akragas)',
    )
    .option('--seconds <n>', 'about how long to spend on each figure', positiveNumber, 1)
    .addOption(jsonOption())
    .action(
      async (names: string[], options: { scenario?: string[]; seconds: number; json?: boolean }, command: Command) => {
        const { reportText, runBenchmarks } = await import('../bench/run.ts');
        const chosen = names.length > 0 ? names : USUAL_BENCHMARKS;
        for (const [option, unmoved] of Object.entries(UNMOVED_BY))
          if (command.getOptionValueSource(option) === 'cli' && chosen.every((name) => unmoved.includes(name)))
            throw new InputError(`--${option} has no effect on ${chosen.join(' or ')}.`);
        const report = await runBenchmarks(chosen, options.scenario ?? ['akragas'], options.seconds);
        printResult(options, report, reportText(report));
      },
    );
}
