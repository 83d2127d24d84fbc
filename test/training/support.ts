import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { BIN } from '../support/outside.ts';

export { acies, BIN, newFolder } from '../support/outside.ts';

export const example = (name) => fileURLToPath(new URL(`../../examples/${name}`, import.meta.url));
export const startAcies = (cwd, ...args) => spawn(process.execPath, [BIN, ...args], { cwd });
export const modelIn = (folder) => readFileSync(join(folder, 'model.safetensors'));

export function metricsIn(folder) {
  const lines = readFileSync(join(folder, 'metrics.jsonl'), 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}

/** Options for `train` that stop it once so many steps are done. */
export function stopAfter(steps) {
  const controller = new AbortController();
  return { signal: controller.signal, onProgress: (progress) => progress.steps >= steps && controller.abort() };
}
