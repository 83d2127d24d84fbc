// The packed product, unpacked with no install script and with only its declared dependencies in reach.
import { execSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { runInNewContext } from 'node:vm';
import { build } from 'rolldown';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { newFolder } from './support/outside.ts';

const root = resolve(import.meta.dirname, '..');
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const cwd = mkdtempSync(join(tmpdir(), 'acies package %20-'));
const installed = join(cwd, 'node_modules/acies');
const node = (...args) => spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
const acies = (...args) => node(join(installed, manifest.bin.acies), ...args);

function link(name) {
  mkdirSync(dirname(join(cwd, 'node_modules', name)), { recursive: true });
  symlinkSync(join(root, 'node_modules', name), join(cwd, 'node_modules', name));
}

beforeAll(() => {
  // Packed from a copy with no scripts, since `prepare` would rebuild dist/ under the other tests.
  const source = join(cwd, 'source');
  for (const folder of ['agents', 'dist', 'examples', 'models'])
    cpSync(join(root, folder), join(source, folder), { recursive: true });
  writeFileSync(join(source, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  const tarball = execSync('npm pack --silent', { cwd: source, encoding: 'utf8' }).trim();
  mkdirSync(installed, { recursive: true });
  execSync(`tar -xzf source/${tarball} -C node_modules/acies --strip-components=1`, { cwd });
  for (const name of Object.keys(manifest.dependencies)) if (!name.startsWith('@tensorflow')) link(name);
});
afterAll(() => rmSync(cwd, { recursive: true }));

test('the engine, the scripted players and matches need no tfjs', () => {
  const imports = ['env', 'scenarios', 'agents', 'models'].map((name) => `await import('acies/${name}');`).join('');
  expect(node('--input-type=module', '-e', imports)).toMatchObject({ status: 0, stderr: '' });
  expect(acies('eval', 'aggressor', 'general', '--games', '2').status).toBe(0);
});

test.each(['onnx', 'tfjs', 'js --plugin node_modules/acies/examples/last-stand.mjs'])(
  'nor does export --format %s',
  (rest) => {
    expect(acies('export', 'general', '--format', ...rest.split(' '))).toMatchObject({ status: 0, stderr: '' });
  },
);

test('the page is in the package', () => {
  expect(acies('play', '--out', 'site')).toMatchObject({ status: 0, stderr: '' });
  expect(readFileSync(join(cwd, 'site/index.html'), 'utf8')).toContain('id="app"');
});

test('a bundler for browsers takes the four libraries with no Node module', async () => {
  writeFileSync(
    join(cwd, 'page.js'),
    `import { createGame, Rng } from 'acies/env';
     import { loadScenario } from 'acies/scenarios';
     import { parseModelFile } from 'acies/models';
     import { opponentAgent } from 'acies/agents';
     export async function firstMove(bytes) {
       const game = createGame(await loadScenario('generated:3'));
       return game.describe(opponentAgent({ model: parseModelFile(bytes), level: 3 }).act(game.look(), new Rng(1)));
     }`,
  );
  const { output } = await build({
    input: join(cwd, 'page.js'),
    platform: 'browser',
    onwarn: ({ message }) => expect.unreachable(message),
    write: false,
    output: { format: 'iife', name: 'page', codeSplitting: false },
  });
  const page = runInNewContext(`${output[0].code}; page`, { structuredClone, TextDecoder });
  const general = createRequire(join(cwd, 'page.js')).resolve('acies/general.safetensors');
  expect(await page.firstMove(readFileSync(general))).toMatch(/^card /);
});

const LIGHT = `import { exportJs, loadAgent } from 'acies/agents';
  import { loadGeneral } from 'acies/models';
  Promise.all([loadAgent('level3'), loadGeneral().then(exportJs)]).then(([{ name }, js]) => console.log(name, js.length > 5e5));`;
const THREADED = `import { playMatch } from 'acies/training';
  playMatch('node_modules/acies/examples/raider.mjs', 'random', { games: 2, maxTurns: 4, workers: 1 })
    .then(({ games }) => console.log(games));`;

async function bundle(source, format, file) {
  writeFileSync(join(cwd, 'program.js'), source);
  // As esbuild does, this leaves a CommonJS bundle with no `import.meta.url`.
  const define = format === 'cjs' ? { 'import.meta.url': 'undefined' } : {};
  const output = { format, file, codeSplitting: false };
  await build({ input: join(cwd, 'program.js'), platform: 'node', transform: { define }, output });
  return file;
}

test.each(['cjs', 'esm'])('a bundle for Node in %s plays and exports with no package in reach', async (format) => {
  const elsewhere = newFolder();
  const file = await bundle(LIGHT, format, join(elsewhere, format === 'cjs' ? 'bundle.cjs' : 'bundle.mjs'));
  const result = spawnSync(process.execPath, [file], { cwd: elsewhere, encoding: 'utf8' });
  expect(result).toMatchObject({ stdout: 'level3 true\n', stderr: '' });
});

test('a bundle starts threads from the installed package, and says so if there is none', async () => {
  const file = await bundle(THREADED, 'cjs', join(cwd, 'out/bundle.cjs'));
  expect(node(file)).toMatchObject({ stdout: '2\n', stderr: '' });
  const elsewhere = newFolder();
  cpSync(file, join(elsewhere, 'bundle.cjs'));
  const { stderr } = spawnSync(process.execPath, ['bundle.cjs'], { cwd: elsewhere, encoding: 'utf8' });
  expect(stderr).toContain(`acies ${manifest.version} must be installed beside this bundle`);
});

test('threads start under the flags of a script given as text', () => {
  const flags = ['--max-old-space-size=500', '--import', 'node:fs', '--input-type=module'];
  expect(node(...flags, '-e', THREADED)).toMatchObject({ stdout: '2\n', stderr: '' });
});

test('the entries can be required', () => {
  const entries = ['env', 'scenarios', 'agents', 'models', 'training'];
  expect(node('-e', entries.map((name) => `require('acies/${name}');`).join(''))).toMatchObject({ status: 0 });
});

test('with it, the package trains on two workers, exports, and plays its export', () => {
  for (const name of Object.keys(manifest.dependencies)) if (name.startsWith('@tensorflow')) link(name);
  const trained = acies(
    'train',
    '--steps',
    '500',
    '--workers',
    '2',
    '--set',
    'finalGames=0',
    '--out',
    'run',
    '--export',
  );
  expect(trained.status, trained.stderr).toBe(0);
  expect(JSON.parse(acies('eval', 'run/opponent.mjs', 'random', '--games', '2', '--json').stdout).games).toBe(2);
});

test("the types resolve under strict settings, without Node's own", () => {
  const entries = ['env', 'scenarios', 'agents', 'models', 'training'];
  writeFileSync(
    join(cwd, 'user.mts'),
    `${entries.map((name) => `import * as ${name} from 'acies/${name}';`).join('')}
     const game = env.createGame(await scenarios.loadScenario('akragas'));
     const value: number = agents.networkAgent(await models.loadGeneral()).judge(game.look()).value;
     const score: number = (await training.playMatch('general', 'random')).score;
     // @ts-expect-error
     game.view('east');`,
  );
  const tsc = join(root, 'node_modules/typescript/bin/tsc');
  expect(node(tsc, '--noEmit', '--strict', '--module', 'nodenext', 'user.mts')).toMatchObject({
    status: 0,
    stdout: '',
  });
});

test.each([
  ['eval hannibal random', /no agent "hannibal"/],
  ['eval random random --scenario waterloo', /waterloo/],
  ['eval random random --games many', /--games.*whole number/],
  ['eval broken.safetensors random', /broken.safetensors cannot be used/],
  ['validate broken.yaml', /broken.yaml:3: This is not valid YAML/],
  ['train --minutes -1', /--minutes/],
  ['train --set widht=3', /unknown widht/],
  ['bench everything', /everything/],
  ['bench kernel --scenario zama', /--scenario has no effect on kernel/],
  ['eval random random --redis-wait 5', /--redis-wait has no effect/],
  ['serve random --stdio --token secret', /--token has no effect/],
  ['export level2 --temperature 1', /by a level or by a temperature/],
  ['export general:temperature=0 --temperature 1', /has a temperature already/],
  ['conquer', /unknown command/],
])('acies %s exits with 2 and names the cause, with no stack trace', (line, cause) => {
  writeFileSync(join(cwd, 'broken.safetensors'), 'not a model');
  writeFileSync(join(cwd, 'broken.yaml'), 'name: Broken\nfirst: [south\n');
  const { status, stdout, stderr } = acies(...line.split(' '));
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
});
