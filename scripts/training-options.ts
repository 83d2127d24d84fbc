// What the commands that train have in common.
import { type Command, Option } from 'commander';
import { withCommas } from '../env/text.ts';
import type { MatchResult } from '../evaluation/match.ts';
import { sharedLines } from '../evaluation/text/played.ts';
import type { Progress } from '../training/run/checkpoint-content.ts';
import type { Watch } from '../training/run/learn.ts';
import type { RunResult } from '../training/run/run-state.ts';
import type { SettingsInput } from '../training/settings.ts';
import { untilInterrupted } from './interrupt.ts';
import {
  addPoolOptions,
  addScenarioOptions,
  jsonOption,
  positiveNumber,
  type ScenarioOptions,
  seedOption,
  wholeNumber,
} from './options.ts';
import { trainingBar } from './progress.ts';

export interface TrainingFlags
  extends ScenarioOptions,
    Pick<SettingsInput, 'learner' | 'preset' | 'minutes' | 'steps' | 'backend' | 'from'> {
  seed: number;
  config?: string;
  set?: string[];
  workers?: number;
  redis?: string;
  redisWait?: number;
  out?: string;
  json?: boolean;
}

export const INTERRUPTED = 130;

/** The options that `--resume` takes from the folder. */
// biome-ignore format: one list
export const SETTLED = ['scenario', 'with', 'without', 'plugin', 'seed', 'learner', 'preset', 'config', 'set', 'from', 'backend', 'out'];

export function learnerOption(): Option {
  return new Option('--learner <name>', 'the method: ppo, imitation, value, or a module of your own (default: ppo)');
}

export function addTrainingOptions(command: Command): Command {
  return addPoolOptions(addScenarioOptions(command))
    .addOption(
      new Option('--minutes <m>', 'how long to train (default: 1)').argParser(positiveNumber).conflicts('steps'),
    )
    .option('--steps <n>', 'train for this many decisions instead, reproducibly', wholeNumber(1))
    .addOption(seedOption())
    .addOption(new Option('--preset <name>', 'the recipe (default: quick)').choices(['quick', 'general', 'consul']))
    .option('--config <file>', 'settings in YAML; flags win over it')
    .option('--set <name=value...>', 'any setting, such as width=64')
    .option('--from <model>', 'start from these weights, and by default on their battles')
    .addOption(
      new Option('--backend <name>', 'what computes the network (default: wasm)').choices(['wasm', 'tensorflow']),
    )
    .option('--out <dir>', 'a new or empty folder (default: the next free one under runs/)')
    .addOption(jsonOption());
}

/** The config file, then `--set`, then the other flags. */
export async function settingsOf(options: TrainingFlags, command: Command): Promise<SettingsInput> {
  const { parseAssignment, readConfigFile } = await import('../training/run/config-file.ts');
  const { mergeSettings } = await import('../training/settings.ts');
  const { learner, preset, scenario, without, plugin, minutes, steps, backend, from, config, set = [] } = options;
  const seed = command.getOptionValueSource('seed') === 'default' ? undefined : options.seed;
  const flags = { learner, preset, scenario, with: options.with, without, plugin, minutes, steps, seed, backend, from };
  return mergeSettings(config === undefined ? {} : await readConfigFile(config), ...set.map(parseAssignment), flags);
}

/** Runs with a progress bar. Ctrl-C or SIGTERM saves and stops. */
export async function watched<Result extends RunResult>(run: (watch: Watch) => Promise<Result>): Promise<Result> {
  const bar = await trainingBar();
  const { signal, stopListening } = untilInterrupted();

  function onProgress(progress: Progress) {
    bar.onProgress(progress);
    // All is saved by now, so the final matches may be killed at once.
    if (progress.done === 1) stopListening();
  }

  try {
    const result = await run({ onProgress, signal });
    if (!result.finished) process.exitCode = INTERRUPTED;
    return result;
  } finally {
    bar.stop();
    stopListening();
  }
}

function scoreLine(name: string, { score, low, high, games, truncated }: MatchResult): string {
  const cutOff = truncated > 0 ? `, ${truncated} of them cut off and scored 0.5` : ', none cut off';
  return `  against ${name.padEnd(10)} ${score.toFixed(3)}  (95%: ${low.toFixed(3)} to ${high.toFixed(3)}, ${games} games${cutOff})`;
}

/** The final matches, by opponent, and what was played in them. */
export function scoreLines(scores: Record<string, MatchResult>): string[] {
  return [
    ...Object.entries(scores).map(([name, match]) => scoreLine(name, match)),
    ...sharedLines(Object.values(scores)),
  ];
}

/** `details` are for a run that finished. */
export function runSummary(result: RunResult, details: string[]): string {
  const { out, finished, steps, seconds, stepsPerSecond, battles, settings } = result;
  const switches = (['with', 'without'] as const)
    .filter((word) => settings[word].length > 0)
    .map((word) => `${word} ${settings[word].join(', ')}`);
  const played = [battles.join(', '), ...switches].join(' ');
  const length = `${withCommas(steps)} steps in ${seconds.toFixed(1)} s (${withCommas(stepsPerSecond)} a second)`;
  if (!finished) return `Stopped after ${length} on ${played}.\nGo on with: acies train --resume ${out}`;
  return [`Trained for ${length} on ${played}.`, ...details].join('\n');
}
