// A run is what its settings say, or it is refused.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadAgent } from '../../agents/index.ts';
import { makeModelFile } from '../../models/index.ts';
import { loadScenario, makeScenarioYaml } from '../../scenarios/index.ts';
import { compareRuns, exploit, readConfigFile, resumeTraining, train } from '../../training/index.ts';
import { firstCheckpoint } from '../../training/run/prepare.ts';
import { example, newFolder, stopAfter } from './support.ts';

const SMALL = { steps: 200, games: 2, horizon: 50, width: 4, depth: 1, finalGames: 0 };
const HEX = example('hex-network.mjs');
const trained = (settings, options = {}) =>
  train({ ...SMALL, ...settings }, { out: newFolder(), workers: 1, ...options });

function fileOf(name, contents, folder = newFolder()) {
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

const modelOf = async (settings) =>
  fileOf('start.safetensors', makeModelFile((await firstCheckpoint({ ...SMALL, ...settings })).learner.model));

const plainNetwork = () =>
  fileOf(
    'plain.mjs',
    "export default { network: (ops, { context, rows }) => ({ logits: ops.dense('p', rows, 1), values: ops.dense('v', context, 1) }) };",
  );

test('a run that starts from another keeps its battles and rules, unless it names its own', async () => {
  const { out } = await trained({ scenario: ['cannae', 'zela'], with: 'optional', maxTurns: 30 });
  const original = await firstCheckpoint({ scenario: ['cannae', 'zela'], with: 'optional' });
  const setOf = async (settings) => (await firstCheckpoint(settings)).battles.set;
  expect(await firstCheckpoint({ from: out })).toMatchObject({
    settings: { scenario: ['cannae', 'zela'], with: ['optional'], maxTurns: 30 },
    battles: { set: original.battles.set, maxTurns: 30 },
  });
  expect(await setOf({ from: out, with: [] })).toEqual(await setOf({ scenario: ['cannae', 'zela'] }));
  expect(await setOf({ from: out, scenario: 'ticinus' })).toEqual(await setOf({ scenario: 'ticinus' }));
  for (const name of ['checkpoint.bin', 'config.yaml']) {
    rmSync(join(out, name));
    expect(await setOf({ from: join(out, 'model.safetensors') })).toEqual(original.battles.set);
  }
});

test('it runs no plug-in of that run unless the user names it', async () => {
  const plugin = fileOf('none.mjs', 'export default () => [];');
  const { out } = await trained({ plugin });
  await expect(firstCheckpoint({ from: out })).rejects.toThrow('Name them with --plugin');
  expect((await firstCheckpoint({ from: out, plugin })).battles.set.plugins).toEqual([plugin]);
});

test('a network that names no encoding reads that of the settings, and the settings record what is read', async () => {
  const { learner, settings } = await firstCheckpoint({ encoding: 'tactics', network: plainNetwork() });
  expect([learner.model.architecture.encoding, settings.encoding]).toEqual(['tactics', 'tactics']);
  expect((await firstCheckpoint({ network: HEX, games: 8 })).settings.encoding).toBe('planes');
  expect((await firstCheckpoint({ from: await modelOf({ encoding: 'tactics' }) })).settings.encoding).toBe('tactics');
});

test('a saved config that records the default encoding beside its network still repeats its run', async () => {
  const saved = `format: 1\npreset: quick\nencoding: candidates\ngames: 8\nnetwork: ${HEX}\n`;
  const { settings } = await firstCheckpoint(await readConfigFile(fileOf('config.yaml', saved)));
  expect(settings.encoding).toBe('planes');
});

test.each([
  ['has encoding planes, so encoding=tactics', async () => ({ network: HEX, encoding: 'tactics' })],
  ['has critic 0, so critic=8', async () => ({ network: HEX, critic: 8 })],
  ['"planes" needs network=FILE', async () => ({ encoding: 'planes' })],
  ['has width 4, so width=32', async () => ({ from: await modelOf({}), width: 32 })],
  ['has encoding candidates, so encoding=tactics', async () => ({ from: await modelOf({}), encoding: 'tactics' })],
  ['holds another network', async () => ({ from: await modelOf({}), network: plainNetwork() })],
  ['holds another network', async () => ({ from: await modelOf({ network: HEX }), network: plainNetwork() })],
  ['lead has no effect without shaping', async () => ({ from: await modelOf({}), lead: example('lead.mjs') })],
  ['pastEvery has no effect without past', async () => ({ pastEvery: 2 })],
  [
    'minibatch must be at most',
    async () => ({ network: HEX, steps: 1e6, games: 256, horizon: 128, minibatch: 32_768, shards: 1 }),
  ],
])('a setting that cannot take effect is refused: %s', async (cause, settingsOf) => {
  await expect(firstCheckpoint({ ...SMALL, ...(await settingsOf()) })).rejects.toThrow(cause);
});

test("so are an exploit's opponents, and a module for a model that holds its network", async () => {
  await expect(exploit('random', { ...SMALL, opponents: 'self' }, { out: newFolder() })).rejects.toThrow('no effect');
  const from = await modelOf({ network: HEX });
  await expect(loadAgent(`${from}:network=${HEX}`)).rejects.toThrow('Leave out network=FILE');
  expect((await firstCheckpoint({ ...SMALL, from, network: HEX })).settings.encoding).toBe('planes');
});

test('a module that was edited since the run stopped is noticed, and so is one that it imports', async () => {
  const folder = newFolder();
  const sources = {
    'lead.mjs': "import { scale } from './scale.mjs';\nexport default ({ seat }) => scale * seat;\n",
    'scale.mjs': 'export const scale = 0.1;\n',
    'bot.mjs': 'export default { act: (view) => view.action(0) };\n',
    'rules.mjs': 'export default () => [];\n',
  };
  const [lead, , bot, plugin] = Object.entries(sources).map(([name, source]) => fileOf(name, source, folder));
  const { out } = await trained({ lead, plugin, opponents: bot }, stopAfter(100));
  for (const [name, source] of Object.entries(sources)) {
    fileOf(name, `${source}globalThis.edited = true;\n`, folder);
    await expect(resumeTraining(out), name).rejects.toThrow('has changed since the run began');
    fileOf(name, source.replaceAll('\n', '\r\n'), folder);
  }
  expect(await resumeTraining(out, { workers: 1 })).toMatchObject({ finished: true });
});

test('a model tells other features of the same name from its own, unless they vouch for being the same', async () => {
  const source = readFileSync(example('features.mjs'), 'utf8');
  const model = await modelOf({ features: example('features.mjs') });
  const open = (text) => loadAgent(`${model}:features=${fileOf('features.mjs', text)}`);
  expect(await open(source)).toHaveProperty('act');
  const { message } = await open(source.replace('/ 100', '/ 10')).catch((error) => error);
  expect(message).toContain('is not the code of the features "clock"');
  expect(await open(source.replace('row: 1,', `row: 1, ${message.match(/fingerprint: '\w+'/)},`))).toHaveProperty(
    'act',
  );
});

test('a comparison keeps apart the runs of different battles at one path, and gives each seed its score', async () => {
  const scenario = join(newFolder(), 'battle.yaml');
  const runs = [];
  for (const [seed, id] of ['akragas', 'akragas', 'ticinus'].entries()) {
    writeFileSync(scenario, makeScenarioYaml(await loadScenario(id)));
    runs.push(await trained({ scenario, seed, maxTurns: 8, finalGames: 2 }));
  }
  const unknown = newFolder();
  cpSync(runs[0].out, unknown, { recursive: true, filter: (file) => !file.endsWith('.bin') });
  const { groups, page } = await compareRuns([...runs.map(({ out }) => out), unknown]);
  expect(groups.map((group) => group.runs.map(({ seed }) => seed))).toEqual([[0, 1], [2], [0]]);
  expect(new Set(groups.map(({ label }) => label)).size).toBe(3);
  for (const { out, settings, scores } of runs)
    expect(page).toContain(`<td>${out}<td>${settings.seed}<td>200<td>${scores.random.score.toFixed(3)}`);
  expect(page).not.toMatch(/\(\d\.\d+ to /);
});
