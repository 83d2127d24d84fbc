// Whole commands, timed from outside as a user would.
import { join } from 'node:path';
import { writeWhole } from '../../env/write.node.ts';
import { type Benchmark, type Figure, median, secondsFor } from './benchmark.ts';
import { inScratchFolder, runAcies } from './command-line.ts';

export const startup: Benchmark = ({ scenarioName }) =>
  inScratchFolder(async (folder) => {
    const file = join(folder, 'battle.yaml');
    writeWhole(file, runAcies('show', scenarioName, '--yaml'));
    const figures: Figure[] = [];
    for (const words of [['--help'], ['validate', file], ['show', scenarioName]]) {
      const times: number[] = [];
      for (let run = 0; run < 7; run++) times.push(await secondsFor(() => runAcies(...words)));
      figures.push({ name: `acies ${words[0]}`, value: 1000 * median(times), unit: 'ms' });
    }
    return figures;
  });

const GOOD_SCORE = 0.65;
const STEP_BUDGETS = [200_000, 400_000, 800_000, 1_600_000, 3_200_000];

/** The whole time of the shortest `acies train` that reaches the score, over 1,000 games on another seed. */
async function secondsToLearn(scenario: string, seed: number, folder: string): Promise<number> {
  const shared = ['--scenario', scenario, '--workers', '2'];
  for (const steps of STEP_BUDGETS) {
    const out = join(folder, `${seed}-${steps}`);
    const seconds = await secondsFor(() =>
      runAcies('train', ...shared, '--steps', `${steps}`, '--seed', `${seed}`, '--out', out),
    );
    const match = runAcies(
      'eval',
      out,
      'aggressor',
      ...shared,
      '--games',
      '1000',
      '--seed',
      `${1000 + seed}`,
      '--json',
    );
    if (JSON.parse(match).score >= GOOD_SCORE) return seconds;
  }
  return Number.POSITIVE_INFINITY;
}

export const learning: Benchmark = ({ scenarioName }) =>
  inScratchFolder(async (folder) => {
    const times: number[] = [];
    for (let seed = 1; seed <= 5; seed++) times.push(await secondsToLearn(scenarioName, seed, folder));
    const name = `acies train to ${GOOD_SCORE} against aggressor`;
    return [
      { name: `${name}, median of 5 seeds`, value: median(times), unit: 's' },
      { name: `${name}, slowest`, value: Math.max(...times), unit: 's' },
    ];
  });

export const match: Benchmark = async ({ scenarioName, seconds }) => {
  const games = 2 * Math.ceil(2000 * seconds);
  const words = [
    'eval',
    'tactician',
    'aggressor',
    '--scenario',
    scenarioName,
    '--games',
    String(games),
    '--workers',
    '2',
  ];
  const value = games / (await secondsFor(() => runAcies(...words)));
  return [{ name: 'acies eval tactician aggressor, 2 workers', value, unit: 'games/s' }];
};
