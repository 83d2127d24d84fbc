import { existsSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadModel } from '../../models/index.ts';
import { loadRecords, resumeTraining, train } from '../../training/index.ts';
import { acies, example, metricsIn, modelIn, newFolder, stopAfter } from './support.ts';

const SMALL = { steps: 600, games: 4, horizon: 50, minibatch: 100, width: 8, depth: 1, maxTurns: 12, finalGames: 0 };
const LAYERS = createRequire(import.meta.url).resolve('@tensorflow/tfjs-layers');
const json = (cwd, ...args) => JSON.parse(acies(cwd, ...args, '--json').stdout);

function moduleOf(source) {
  const file = join(newFolder(), 'own.mjs');
  writeFileSync(file, source);
  return file;
}

const layersModule = (encoding, body) =>
  moduleOf(`import tf from ${JSON.stringify(LAYERS)};
    export default { encoding: '${encoding}', tfjs({ contextSize, actions }) {
      const input = tf.input({ shape: [contextSize] });
      const hidden = ${body};
      return tf.model({ inputs: input, outputs: [actions, 1].map((units) => tf.layers.dense({ units }).apply(hidden)) });
    } };`);

/** Trains through the command, since a user's tfjs must be the one that the built files load. */
function trained(cwd, out, settings) {
  writeFileSync(join(cwd, `${out}.yaml`), JSON.stringify({ ...SMALL, ...settings }));
  return acies(cwd, 'train', '--config', `${out}.yaml`, '--out', out);
}

test('a hex network trains on the pool, resumes, is rated and exports with none of its code', async () => {
  const cwd = newFolder();
  const settings = { ...SMALL, network: example('hex-network.mjs'), depth: 2, opponents: { self: 1, past: 1 } };
  await train(settings, { out: join(cwd, 'whole'), workers: 2 });
  await train(settings, { out: join(cwd, 'run'), workers: 1, ...stopAfter(200) });
  await resumeTraining(join(cwd, 'run'), { workers: 1 });
  expect(modelIn(join(cwd, 'run')).equals(modelIn(join(cwd, 'whole')))).toBe(true);
  const match = (agent) => json(cwd, 'eval', agent, 'aggressor', '--games', '2', '--record', `records-${agent}`);
  expect(acies(cwd, 'export', 'run', '--out', 'bot.mjs').status).toBe(0);
  const actionsOf = async (agent) =>
    match(agent) && (await loadRecords(join(cwd, `records-${agent}`))).map(({ actions }) => actions);
  expect(await actionsOf('bot.mjs')).toEqual(await actionsOf('run'));
});

test("features and a lead of one's own reach the workers, and the model asks for its features by name", () => {
  const cwd = newFolder();
  const features = example('features.mjs');
  expect(trained(cwd, 'run', { features, finalGames: 2 }).status).toBe(0);
  expect(
    trained(cwd, 'led', { features, lead: moduleOf('export default ({ state, seat }) => seat ? 0 : state.turn;') })
      .status,
  ).toBe(0);
  const valueLoss = (out) => metricsIn(join(cwd, out))[0]['losses/value_loss'];
  expect(valueLoss('led')).toBeGreaterThan(20 * valueLoss('run'));
  expect(json(cwd, 'eval', `run:features=${features}`, 'random', '--games', '2').games).toBe(2);
  const refused = (cause, ...args) =>
    expect(acies(cwd, ...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
  refused(/features "clock".*features=FILE/, 'eval', 'run', 'random');
  refused(
    /model needs "clock"/,
    'eval',
    `run:features=${moduleOf("export default { name: 'other', write() {} };")}`,
    'random',
  );
  refused(/features "clock" cannot be exported/, 'export', 'run');
});

test.each([
  ['candidates', () => example('tfjs-network.mjs')],
  ['planes', () => layersModule('planes', "tf.layers.dense({ units: 4, activation: 'tanh' }).apply(input)")],
])('a raw tfjs model over %s trains reproducibly and is rated', async (_, fileOf) => {
  const cwd = newFolder();
  const network = fileOf();
  for (const [out, steps] of [
    ['one', 600],
    ['two', 600],
    ['short', 1],
  ])
    expect(trained(cwd, out, { network, steps }).status).toBe(0);
  expect(modelIn(join(cwd, 'one')).equals(modelIn(join(cwd, 'two')))).toBe(true);
  expect((await loadModel(join(cwd, 'one'))).weights).not.toEqual((await loadModel(join(cwd, 'short'))).weights);
  const { ratings } = json(cwd, 'tournament', `one:network=${network},name=raw`, 'aggressor', '--games', '2');
  expect(ratings.map(({ name }) => name)).toContain('raw');
  expect(acies(cwd, 'eval', 'one', 'random').stderr).toContain('network=FILE');
});

const graph =
  (body, encoding = 'candidates') =>
  () => ({
    network: moduleOf(`export default { encoding: '${encoding}', network: (ops, { context, rows, hexes }) => {
    const outputs = { logits: ops.dense('p', rows, 1), values: ops.dense('v', context, 1) };
    ${body};
    return outputs;
  } };`),
  });
const CONVOLUTION = `[tf.layers.dense({ units: 16 }), tf.layers.reshape({ targetShape: [4, 4, 1] }),
  tf.layers.conv2d({ filters: 1, kernelSize: 2 }), tf.layers.flatten()].reduce((x, layer) => layer.apply(x), input)`;

test.each([
  ['an unknown operation', graph("ops.attention('a', rows)"), /no operation "attention"/],
  [
    'hexes without planes',
    graph("outputs.values = ops.add(outputs.values, ops.dense('w', ops.meanOfHexes(hexes), 1))"),
    /only the encoding "planes"/,
  ],
  ['a layer that leads nowhere', graph("ops.dense('idle', rows, 4)"), /"idle" leads to neither/],
  ['a wrong shape', graph("outputs.logits = ops.dense('wide', outputs.logits, 3)"), /logits needs 1 numbers a row/],
  [
    'an operation with no gradient on wasm',
    () => ({ network: layersModule('planes', CONVOLUTION) }),
    /Conv2DBackpropFilter/,
  ],
  ['a missing file', () => ({ network: 'nowhere.mjs' }), /network in .*nowhere.mjs cannot be loaded/],
  ['a lead that is no function', () => ({ lead: moduleOf('export default 3;') }), /expected a function/],
  ['an unknown opponent', () => ({ opponents: { hannibal: 1 } }), /no agent "hannibal"/],
  ['a program as opponent', () => ({ opponents: 'cmd:cat' }), /training cannot wait/],
])('%s is refused by name before a run begins', (_, settingsOf, cause) => {
  const cwd = newFolder();
  expect(trained(cwd, 'run', settingsOf())).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
  expect(existsSync(join(cwd, 'run'))).toBe(false);
});

test('so is the export of a tfjs model', () => {
  const cwd = newFolder();
  const { status, stderr } = acies(
    cwd,
    'train',
    '--set',
    `network=${example('tfjs-network.mjs')}`,
    '--export',
    '--out',
    'run',
  );
  expect([status, existsSync(join(cwd, 'run'))]).toEqual([2, false]);
  expect(stderr).toContain('A tfjs model cannot be exported');
});

test("a plug-in's decision and counter are trained on in the pool, and so are all the battles at once", () => {
  const cwd = newFolder();
  const settings = {
    scenario: 'all',
    plugin: example('last-stand.mjs'),
    with: ['last-stand', 'optional'],
    games: 24,
    steps: 2400,
  };
  expect(trained(cwd, 'run', settings)).toMatchObject({ status: 0 });
  expect(modelIn(join(cwd, 'run')).toString('latin1')).toContain('zama-legion');
});

test.each([
  ['lead', 'export default () =>\n  missing;'],
  ['features', "export default { name: 'own', context: 1, row: 0,\n  write: () => missing };"],
])('an exception in the %s is told with its line, and no stack', (what, source) => {
  const { status, stderr } = trained(newFolder(), 'run', { [what]: moduleOf(source) });
  expect(status).toBe(2);
  expect(stderr).toMatch(new RegExp(`The ${what} in .*own.mjs failed: line 2: missing is not defined`));
  expect(stderr).not.toMatch(/^\s+at /m);
});
