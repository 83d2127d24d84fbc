// The options that several commands share. Every command loads this file, so it imports nothing heavy.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { mostThreads } from '../env/threads.node.ts';
import type { ScenarioSet } from '../scenarios/set.ts';
import { DEFAULT_REDIS_WAIT } from '../workers/redis/options.ts';
import { reserveStdout } from './stdout.ts';

/** Makes the parser of an option that takes a whole number. */
export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? Number.NaN : Number(text);
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? `of ${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`It must be a whole number ${range}.`);
  };
}

export function positiveNumber(text: string): number {
  const value = Number(text);
  if (Number.isFinite(value) && value > 0) return value;
  throw new InvalidArgumentError('It must be a number above 0.');
}

export const repeated = (value: string, earlier: string[] = []) => [...earlier, value];
export const listed = (value: string, earlier: string[] = []) => [
  ...earlier,
  ...value.split(',').filter((word) => word.trim()),
];

export interface ScenarioOptions {
  scenario?: string[];
  with?: string[];
  without?: string[];
  plugin?: string[];
}

export function pluginOption(): Option {
  return new Option('--plugin <file>', 'a module of your own rules (repeatable)').argParser(repeated);
}

/** `--with`, `--without` and `--plugin`, for a command whose argument names the battle. */
export function addRuleOptions(command: Command): Command {
  return command
    .option('--with <rule>', 'switch a rule on, or add it; "optional" means all optional ones (repeatable)', listed)
    .option('--without <rule>', 'switch a rule off (repeatable)', listed)
    .addOption(pluginOption());
}

/** `--scenario` and the rule options. It is left undefined when not given: `fallback` is only for the help text. */
export function addScenarioOptions(command: Command, fallback = 'akragas'): Command {
  const description = `battles: built-in names, files, "all", "seen-v1", "unseen-v1", "generated", "generated:mixed" or "generated:N" (default: ${fallback})`;
  return addRuleOptions(command.option('--scenario <battle...>', description));
}

/** Loads the plug-ins and the battles that the options name, as plain data that can be sent to workers. */
export async function resolveScenarios(options: ScenarioOptions, fallback = 'akragas'): Promise<ScenarioSet> {
  const { loadScenarioSet } = await import('./loading.ts');
  const { scenario = [fallback], plugin: plugins, without } = options;
  return loadScenarioSet(scenario, { with: options.with, without, plugins });
}

export function seedOption(): Option {
  return new Option('--seed <n>', 'the seed of all chance').argParser(wholeNumber(0)).default(1);
}

export function workersOption(): Option {
  return new Option(
    '--workers <n>',
    'threads to use; results do not depend on it (default: one for each core)',
  ).argParser(wholeNumber(1, mostThreads()));
}

/** The variable keeps a password out of the command line, which other users of the machine can read. */
export function redisOption(description: string): Option {
  return new Option('--redis <url>', description).env('ACIES_REDIS');
}

/** `--workers`, or other machines in their place. The library fills in the defaults, as it refuses only what was given. */
export function addPoolOptions(command: Command): Command {
  return command
    .addOption(workersOption())
    .addOption(redisOption('use the "acies worker" processes of this Redis in place of local threads'))
    .option(
      '--redis-wait <seconds>',
      `how long to go without Redis or a worker (default: ${DEFAULT_REDIS_WAIT})`,
      positiveNumber,
    )
    .hook('preAction', () => {
      // A flag wins over the environment, and an empty variable says nothing.
      const isLocal = command.getOptionValueSource('workers') === 'cli' || !command.getOptionValue('redis');
      if (isLocal && command.getOptionValueSource('redis') === 'env') command.setOptionValue('redis', undefined);
    });
}

export function jsonOption(): Option {
  return new Option('--json', 'print one JSON value');
}

/** Prints a command's result: the value under `--json`, and otherwise the text. */
export function printResult({ json }: { json?: boolean }, value: unknown, text: string): void {
  if (json) reserveStdout().write(`${JSON.stringify(value)}\n`);
  else console.log(text);
}
