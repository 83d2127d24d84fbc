import { execFile, spawnSync } from 'node:child_process';
import { delimiter, resolve } from 'node:path';
import { promisify } from 'node:util';
import { skipUnless } from '../support/outside.ts';

export const root = resolve(import.meta.dirname, '../..');
export const PYTHON = process.env.PYTHON ?? 'python3';

process.env.PYTHONPATH = [resolve(root, 'python'), process.env.PYTHONPATH].filter(Boolean).join(delimiter);
process.env.PYTHONDONTWRITEBYTECODE = '1';
delete process.env.PYTHONUNBUFFERED;

export const canImport = (module: string) => spawnSync(PYTHON, ['-c', `import ${module}`]).status === 0;
const hasNumpy = canImport('numpy');

/** For `beforeEach`. */
export function needPython({ skip }) {
  const reason = `${PYTHON} with numpy was not found. PYTHON names another interpreter.`;
  skipUnless(hasNumpy, reason, skip);
}

export const runPython = (words: string[], cwd = import.meta.dirname) =>
  promisify(execFile)(PYTHON, words, { cwd, maxBuffer: 1 << 26 });
