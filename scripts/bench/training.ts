import { train } from '../../training/run/run.ts';
import type { SettingsInput } from '../../training/settings.ts';
import type { Benchmark } from './benchmark.ts';
import { inScratchFolder } from './command-line.ts';

const trainAndDiscard = (settings: SettingsInput, workers: number) =>
  inScratchFolder((out) => train(settings, { out, workers }));

/** The `quick` preset from its first step, so the start of the workers and the matches for the curve are counted. */
export const training: Benchmark = async ({ scenarioName, seconds }) => {
  const settings = { scenario: scenarioName, steps: Math.ceil(1_000_000 * seconds), finalGames: 0 };
  const two = (await trainAndDiscard(settings, 2)).stepsPerSecond;
  const megabytes = process.resourceUsage().maxRSS / 1024;
  const one = (await trainAndDiscard(settings, 1)).stepsPerSecond;
  return [
    { name: 'Training, quick, 2 workers', value: two, unit: 'decisions/s' },
    { name: 'Training, quick, 1 worker', value: one, unit: 'decisions/s' },
    { name: 'Training, 2 workers over 1', value: two / one, unit: 'times' },
    { name: 'Training, 2 workers, peak memory', value: megabytes, unit: 'MB' },
  ];
};

/** `acies train` with nothing changed but the workers. */
export const minute: Benchmark = async ({ scenarioName }) => {
  const settings = { scenario: scenarioName, finalGames: 0 };
  const two = (await trainAndDiscard(settings, 2)).stepsPerSecond;
  const one = (await trainAndDiscard(settings, 1)).stepsPerSecond;
  return [
    { name: 'The default minute, 2 workers', value: two, unit: 'decisions/s' },
    { name: 'The default minute, 1 worker', value: one, unit: 'decisions/s' },
    { name: 'The default minute, 2 workers over 1', value: two / one, unit: 'times' },
  ];
};

/** Imitation of the tactician, whose own time for each decision is counted. */
export const imitation: Benchmark = async ({ scenarioName, seconds }) => {
  const lesson = { learner: 'imitation', teacher: 'tactician', encoding: 'tactics' };
  const settings = { ...lesson, scenario: scenarioName, steps: Math.ceil(150_000 * seconds), finalGames: 0 };
  const { stepsPerSecond } = await trainAndDiscard(settings, 2);
  return [{ name: 'Imitation of tactician, tactics, 2 workers', value: stepsPerSecond, unit: 'decisions/s' }];
};
