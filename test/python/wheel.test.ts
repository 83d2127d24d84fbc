// The wheel, in an empty virtual environment outside the checkout. It sees the system's numpy and torch, and no acies but its own.
import { execFile } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { beforeEach, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { newFolder, skipUnless } from '../support/outside.ts';
import { hasModule, LIBRARIES, needPython, PYTHON, root } from './support.ts';

beforeEach(needPython);

const examples = readdirSync(join(root, 'docs'))
  .filter((page) => page.endsWith('.md'))
  .flatMap((page) =>
    [...readFileSync(join(root, 'docs', page), 'utf8').matchAll(/^```python\n(.*?)^```$/gms)].map(
      ([, code], place) => ({
        file: `example-${page}-${place + 1}.py`,
        code,
      }),
    ),
  );

test("the wheel holds the engine, and runs the manual's examples", async ({ skip }) => {
  for (const name of ['pip', 'setuptools', 'wheel', 'torch'])
    skipUnless(hasModule(name), `${PYTHON} has no ${name}.`, skip);
  const [source, cwd] = [newFolder(), newFolder()];
  const env = { ...process.env, PYTHONPATH: LIBRARIES.join(delimiter), ACIES_BIN: '' };
  const run = async (program, ...words) => (await promisify(execFile)(program, words, { cwd, env })).stdout;
  const [python, acies] = ['python', 'acies'].map((name) => join(cwd, 'venv/bin', name));

  // Built from a copy, so that the checkout gets no build folder.
  for (const name of ['package.json', 'LICENSE', 'dist', 'node_modules'])
    symlinkSync(join(root, name), join(source, name));
  cpSync(join(root, 'python'), join(source, 'python'), { recursive: true, filter: (path) => !path.includes('_cache') });
  await run(PYTHON, '-m', 'venv', '--system-site-packages', '--without-pip', 'venv');
  const offline = ['--no-index', '--no-deps', '--no-build-isolation', '--no-compile', '--no-cache-dir'];
  await run(python, '-m', 'pip', 'install', ...offline, join(source, 'python'));
  cpSync(join(root, 'examples'), join(cwd, 'examples'), { recursive: true });

  const where = 'import acies, acies._child as c; print(acies.__version__, c.find_command()[1])';
  expect((await run(python, '-c', where)).trim().split(' ')).toEqual([
    manifest.version,
    expect.stringContaining(join(cwd, 'venv')),
  ]);

  for (const { file, code } of examples) writeFileSync(join(cwd, file), code);
  const filesOf = (serves) =>
    examples.filter(({ code }) => code.includes('acies.serve(') === serves).map(({ file }) => file);
  expect(filesOf(false).length).toBeGreaterThan(8);
  // One interpreter for all, as torch is slow to import.
  await run(python, '-c', 'import runpy, sys; [runpy.run_path(file) for file in sys.argv[1:]]', ...filesOf(false));
  const [policy] = filesOf(true);
  const match = await run(acies, 'eval', `cmd:"${python}" ${policy}`, 'random', '--games', '2', '--max-turns', '4');
  expect(match).toMatch(/^mine scores 0.500/);
});
