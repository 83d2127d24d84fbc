import { spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const BIN = fileURLToPath(new URL('../../dist/acies.js', import.meta.url));

export const example = (name) => fileURLToPath(new URL(`../../examples/${name}`, import.meta.url));
export const acies = (cwd, ...args) => spawnSync(process.execPath, [BIN, ...args], { cwd, encoding: 'utf8' });
export const startAcies = (cwd, ...args) => spawn(process.execPath, [BIN, ...args], { cwd });
export const modelIn = (folder) => readFileSync(join(folder, 'model.safetensors'));

export function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'acies-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function metricsIn(folder) {
  const lines = readFileSync(join(folder, 'metrics.jsonl'), 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}

/** Options for `train` that stop it once so many steps are done. */
export function stopAfter(steps) {
  const controller = new AbortController();
  return { signal: controller.signal, onProgress: (progress) => progress.steps >= steps && controller.abort() };
}
