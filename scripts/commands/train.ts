import { type Command, Option } from 'commander';
import type { Progress, RunResult } from '../../training/run/run.ts';
import type { Backend } from '../../training/settings.ts';
import {
  addScenarioOptions,
  jsonOption,
  positiveNumber,
  printResult,
  type ScenarioOptions,
  seedOption,
  wholeNumber,
  workersOption,
} from '../options.ts';
import { writeOpponent } from './export.ts';

interface TrainFlags extends ScenarioOptions {
  minutes?: number;
  steps?: number;
  seed: number;
  backend?: Backend;
  config?: string;
  set?: string[];
  workers: number;
  out?: string;
  export?: boolean;
  json?: boolean;
}

const whole = (number: number) => Math.round(number).toLocaleString('en');

async function progressBar() {
  const { SingleBar } = await import('cli-progress');
  const format = 'training {bar} {percentage}% | {speed} steps/s | {left} left | against aggressor {score}';
  const bar = new SingleBar({ format, barsize: 16, stream: process.stderr, noTTYOutput: true, notTTYSchedule: 5000 });
  return {
    show({ done, steps, seconds, score }: Progress) {
      const left = Math.round((seconds * (1 - done)) / done);
      const figures = {
        speed: whole(steps / seconds),
        left: `${Math.floor(left / 60)}:${String(left % 60).padStart(2, '0')}`,
        score: score?.toFixed(2) ?? '-',
      };
      if (bar.isActive) bar.update(done, figures);
      else bar.start(1, done, figures);
      if (done === 1) bar.stop();
    },
    stop: () => bar.stop(),
  };
}

function summary({ out, steps, seconds, stepsPerSecond, scores }: RunResult, opponent?: string): string {
  return [
    `Trained for ${whole(steps)} steps in ${seconds.toFixed(1)} s (${whole(stepsPerSecond)} a second).`,
    ...Object.entries(scores).map(
      ([name, { score, low, high, games }]) =>
        `  against ${name.padEnd(10)} ${score.toFixed(3)}  (95%: ${low.toFixed(3)} to ${high.toFixed(3)}, ${games} games)`,
    ),
    `The model, metrics and report.html are in ${out}`,
    opponent
      ? `The exported opponent is ${opponent}`
      : `Export it with: acies export ${out} --format js --out opponent.mjs`,
  ].join('\n');
}

async function run(options: TrainFlags, command: Command): Promise<void> {
  const { parseAssignment, parseSettings, readConfigFile, train } = await import('../../training/index.ts');
  const { scenario, without, plugin, minutes, steps, backend, config, set = [], workers, out } = options;
  const seed = command.getOptionValueSource('seed') === 'default' ? undefined : options.seed;
  const flags = { scenario, with: options.with, without, plugin, minutes, steps, seed, backend };
  const settings = parseSettings(
    config === undefined ? {} : await readConfigFile(config),
    ...set.map(parseAssignment),
    flags,
  );
  const bar = await progressBar();
  const result = await train(settings, { out, workers, onProgress: bar.show }).finally(bar.stop);
  const opponent = options.export ? (await writeOpponent(result.out)).out : undefined;
  printResult(options, { ...result, opponent }, summary(result, opponent));
}

export function addTrain(program: Command): void {
  addScenarioOptions(program.command('train').description('train a network by self-play'))
    .addOption(
      new Option('--minutes <m>', 'how long to train (default: 1)').argParser(positiveNumber).conflicts('steps'),
    )
    .option('--steps <n>', 'train for this many decisions instead, reproducibly', wholeNumber(1))
    .addOption(seedOption())
    .addOption(workersOption())
    .option('--config <file>', 'settings in YAML; flags win over it')
    .option('--set <name=value...>', 'any setting, such as width=64')
    .addOption(
      new Option('--backend <name>', 'what computes the network (default: wasm)').choices(['wasm', 'tensorflow']),
    )
    .option('--out <dir>', 'a new or empty folder (default: the next free one under runs/)')
    .option('--export', 'also write opponent.mjs there')
    .addOption(jsonOption())
    .action(run);
}
