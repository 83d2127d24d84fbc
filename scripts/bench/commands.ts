// Whole commands, timed from outside as a user would.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import writeFile from 'write-file-atomic';
import { type Benchmark, type Figure, median, secondsFor } from './benchmark.ts';

/** Runs this very command line, and gives what it printed. */
export function runAcies(...words: string[]): string {
  const bin = fileURLToPath(new URL('acies.js', import.meta.url));
  return execFileSync(process.execPath, [bin, ...words], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });
}

export const startup: Benchmark = async ({ scenarioName }) => {
  const battle = scenarioName === 'generated' ? 'generated:1' : scenarioName;
  const folder = mkdtempSync(join(tmpdir(), 'acies-bench-'));
  try {
    const file = join(folder, 'battle.yaml');
    await writeFile(file, runAcies('show', battle, '--yaml'));
    const figures: Figure[] = [];
    for (const words of [['--help'], ['validate', file], ['show', battle]]) {
      const times: number[] = [];
      for (let run = 0; run < 7; run++) times.push(await secondsFor(() => runAcies(...words)));
      figures.push({ name: `acies ${words[0]}`, value: 1000 * median(times), unit: 'ms' });
    }
    return figures;
  } finally {
    rmSync(folder, { recursive: true });
  }
};

export const match: Benchmark = async ({ scenarioName, seconds }) => {
  const games = 2000 * Math.ceil(seconds);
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
