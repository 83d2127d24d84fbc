import { execFileSync, spawnSync } from 'node:child_process';
import { delimiter } from 'node:path';
import { packageFile } from '../../env/package.node.ts';
import { type Benchmark, type Figure, median } from './benchmark.ts';

/** Random self-play from Python, with every observation and mask read into numpy, and each other call. Python times itself. */
export const python: Benchmark = ({ scenarioName, seconds }) => {
  const { PYTHON = 'python3', PYTHONPATH } = process.env;
  if (spawnSync(PYTHON, ['-c', 'import numpy']).status !== 0) {
    console.error(`python: skipped, as ${PYTHON} with numpy was not found. PYTHON names another interpreter.`);
    return [];
  }
  const client = packageFile('python');
  const env = { ...process.env, PYTHONPATH: PYTHONPATH ? client + delimiter + PYTHONPATH : client };
  const output = execFileSync(PYTHON, ['-m', 'acies._bench', scenarioName, String(seconds)], { encoding: 'utf8', env });
  const figures: (Omit<Figure, 'value'> & { rounds: number[] })[] = JSON.parse(output);
  return figures.map(({ rounds, ...figure }) => ({ ...figure, value: median(rounds) }));
};
