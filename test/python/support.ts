import { execFile, spawnSync } from 'node:child_process';
import { delimiter, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { skipUnless } from '../support/outside.ts';

export const root = resolve(import.meta.dirname, '../..');
export const PYTHON = process.env.PYTHON ?? 'python3';

process.env.PYTHONDONTWRITEBYTECODE = '1';
delete process.env.PYTHONUNBUFFERED;

const WANTED = ['numpy', 'torch', 'gymnasium', 'pettingzoo', 'pip', 'setuptools', 'wheel'];
const FINDER = 'import importlib.util, sys; print(*filter(importlib.util.find_spec, sys.argv[1:]))';
const found = spawnSync(PYTHON, ['-c', FINDER, ...WANTED], { encoding: 'utf8' }).stdout?.split(/\s+/) ?? [];
export const hasModule = (name: string) => found.includes(name);

export const HAS_REAL_LIBRARIES = hasModule('gymnasium') && hasModule('pettingzoo');
/** Where Python looks beside its own packages, less the client. */
export const LIBRARIES = [
  !HAS_REAL_LIBRARIES && resolve(import.meta.dirname, 'stand_ins'),
  process.env.PYTHONPATH,
].filter(Boolean);
process.env.PYTHONPATH = [resolve(root, 'python'), ...LIBRARIES].join(delimiter);

/** For `beforeEach`. */
export function needPython({ skip }) {
  const reason = `${PYTHON} with numpy was not found. PYTHON names another interpreter.`;
  skipUnless(hasModule('numpy'), reason, skip);
}

export const runPython = (words: string[], cwd = import.meta.dirname) =>
  promisify(execFile)(PYTHON, words, { cwd, maxBuffer: 1 << 26 });

export async function runUnittest(...files: string[]) {
  expect((await runPython(['-m', 'unittest', ...files])).stderr).toMatch(/Ran [1-9]\d* tests.*\n+OK/);
}
