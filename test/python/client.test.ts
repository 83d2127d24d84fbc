// Runs the tests that are written in Python, and the examples of docs/python.md.
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { acies, newFolder, skipUnless } from '../support/outside.ts';
import { canImport, needPython, PYTHON, root, runPython } from './support.ts';

beforeEach(needPython);

const duel = join(import.meta.dirname, 'duel.yaml');

test.for([
  ['test_games', 'numpy'],
  ['test_child', 'numpy'],
  ['test_gym', 'gymnasium'],
  ['test_aec', 'pettingzoo'],
])('%s.py', async ([file, library], { skip }) => {
  skip(!canImport(library), `${library} is not installed`);
  expect((await runPython(['-m', 'unittest', file])).stderr).toMatch(/Ran [1-9]\d* tests.*\n+OK/);
});

test('the example in torch trains, scores and enters a match', async ({ skip }) => {
  skipUnless(canImport('torch'), `${PYTHON} has no torch.`, skip);
  const folder = newFolder();
  const example = join(root, 'examples/masked_ppo.py');
  const run = async (...words) => (await runPython([example, ...words, '--scenario', duel], folder)).stdout;

  expect(await run('train', 'policy.pt', '--steps', '1')).toMatch(/^16384 steps, \d+ s, score 0\.\d\d in \d+ games\n$/);
  expect(await run('score', 'policy.pt', '--games', '4')).toMatch(
    /^south: [\d.]+ .* 4 games.*\nnorth: [\d.]+ .* 4 games/,
  );
  const match = ['random', '--scenario', duel, '--games', '2', '--json'];
  const { stdout } = acies(folder, 'eval', `cmd:"${PYTHON}" "${example}" serve policy.pt`, ...match);
  expect(JSON.parse(stdout).games).toBe(2);
});

const blocks = readFileSync(join(root, 'docs/python.md'), 'utf8').matchAll(
  /^## ([^\n]+)\n(?:(?!^## ).)*?^```python\n(.*?)^```$/gms,
);

test.for([...blocks].map(([, heading, code]) => [heading, code]))('the example of %s', async ([, code], { skip }) => {
  const [, adapter] = code.match(/^from (acies\.\w+)/m) ?? [];
  skip(adapter !== undefined && !canImport(adapter), `${adapter} needs a library that is not installed`);
  const folder = mkdtempSync(join(tmpdir(), 'acies-python-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'example.py'), code);
  if (!code.includes('acies.serve(')) return expect(runPython(['example.py'], folder)).resolves.toBeDefined();

  const match = ['eval', `cmd:"${PYTHON}" example.py`, 'random', '--games', '2', '--max-turns', '20', '--json'];
  const { stdout } = await promisify(execFile)('node', [join(root, 'dist/acies.js'), ...match], { cwd: folder });
  expect(JSON.parse(stdout).games).toBe(2);
});
