// What the commands that play games have in common.
import { type Command, Option } from 'commander';
import { DEFAULT_STUDY_AGENT, DEFAULT_TIME_LIMIT, MAX_GAMES, MAX_TURNS } from '../evaluation/limits.ts';
import type { PlayOptions } from '../evaluation/options.ts';
import {
  addPoolOptions,
  jsonOption,
  positiveNumber,
  type ScenarioOptions,
  seedOption,
  wholeNumber,
} from './options.ts';
import { gamesBar } from './progress.ts';

export const AGENT_HELP = 'a built-in name, a .safetensors file, a run folder, a .js or .mjs file, or cmd:COMMAND';

export interface MatchFlags extends ScenarioOptions, Omit<PlayOptions, keyof ScenarioOptions> {
  json?: boolean;
}

export function studyAgentOption(): Option {
  return new Option('--agent <agent>', 'who plays both sides').default(DEFAULT_STUDY_AGENT);
}

export function adjustOption(): Option {
  return new Option('--adjust', 'also give each score with the luck of dice and draws taken out');
}

export function timeLimitOption(): Option {
  return new Option(
    '--time-limit <seconds>',
    `for one decision of an agent of your own (default: ${DEFAULT_TIME_LIMIT})`,
  ).argParser(positiveNumber);
}

export function addMatchOptions(command: Command, gamesHelp: string): Command {
  return addPoolOptions(command)
    .option('--games <n>', gamesHelp, wholeNumber(1, MAX_GAMES))
    .addOption(seedOption())
    .option('--max-turns <n>', 'player-turns after which a game is truncated (default: 200)', wholeNumber(1, MAX_TURNS))
    .addOption(timeLimitOption())
    .option('--record <dir>', 'save every game in this folder')
    .addOption(jsonOption());
}

/** Runs `play` with the flags as the library takes them, and a progress bar if stderr is a terminal. */
export async function withProgress<Flags extends MatchFlags, Result>(
  flags: Flags,
  play: (options: Flags & PlayOptions) => Promise<Result>,
): Promise<Result> {
  const { onProgress, stop } = await gamesBar();
  // A full disk should not cost the result too.
  const onRecordFailure = ({ message }: Error) => {
    stop();
    console.error(`error: ${message} The games go on unrecorded.`);
    process.exitCode = 1;
  };
  try {
    return await play({ ...flags, plugins: flags.plugin, onProgress, onRecordFailure });
  } finally {
    stop();
  }
}
