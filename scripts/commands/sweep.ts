import { type Command, Option } from 'commander';
import type { SweepDesign } from '../../training/sweep/plan.ts';
import type { SweepOptions } from '../../training/sweep/sweep.ts';
import { untilInterrupted } from '../interrupt.ts';
import { printResult, wholeNumber } from '../options.ts';
import { gamesBar, trainingBar } from '../progress.ts';
import {
  addTrainingOptions,
  INTERRUPTED,
  learnerOption,
  SETTLED,
  settingsOf,
  type TrainingFlags,
} from '../training-options.ts';

interface SweepFlags extends TrainingFlags, Omit<SweepDesign, 'grid'> {
  grid?: string[];
  resume?: string;
}

async function run(options: SweepFlags, command: Command): Promise<void> {
  const { parseGrid } = await import('../../training/run/config-file.ts');
  const { resumeSweep, sweep } = await import('../../training/sweep/sweep.ts');
  const { sweepText } = await import('../../training/sweep/text.ts');
  const { resume, seeds, suite, track, out, workers, redis, redisWait } = options;
  const [settings, grid] = [await settingsOf(options, command), parseGrid(options.grid ?? [])];
  const [training, games] = [await trainingBar(), await gamesBar({ isLogged: true })];
  function stop(): void {
    training.stop();
    games.stop();
  }
  const { signal, stopListening } = untilInterrupted();
  const onRun: SweepOptions['onRun'] = ({ number, total, label, seed }) => {
    stop();
    console.error(`Run ${number} of ${total}: ${label}, seed ${seed}`);
  };
  const watch = { onRun, onProgress: training.onProgress, onSuiteProgress: games.onProgress, signal };
  const shared = { seeds, workers, redis, redisWait, ...watch };
  const work =
    resume === undefined ? sweep(settings, { ...shared, grid, suite, track, out }) : resumeSweep(resume, shared);
  const result = await work.finally(() => {
    stop();
    stopListening();
  });
  if (!result.finished) process.exitCode = INTERRUPTED;
  const ending = result.finished
    ? `The runs, results.csv, results.json, results.svg and curves.html are in ${result.out}`
    : `Stopped. Go on with: acies sweep --resume ${result.out}`;
  printResult(options, result, `${sweepText(result)}\n\n${ending}`);
}

export function addSweep(program: Command): void {
  const command = program
    .command('sweep')
    .description('train a grid of settings over several seeds, and compare them')
    .option('--grid <name=values...>', 'the values to try for a setting, such as width=32,64')
    .option('--seeds <n>', 'runs of each combination, with seeds from --seed on (default: 3)', wholeNumber(1))
    .option('--suite', "score each model by the benchmark, in place of its run's final matches")
    .addOption(new Option('--track <name>', "train within one of the benchmark's budgets").choices(['short', 'long']))
    .addOption(learnerOption());
  const settled = [...SETTLED, 'grid', 'suite', 'track', 'steps', 'minutes'];
  addTrainingOptions(command)
    .addOption(new Option('--resume <dir>', 'go on with a sweep, with its own seeds or more').conflicts(settled))
    .action(run);
}
