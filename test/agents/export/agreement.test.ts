import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ACTION_COUNT, ENVIRONMENT_VERSION, parseHex } from '../../../env/index.ts';
import { loadGeneral, loadModel } from '../../../models/index.ts';
import { train } from '../../../training/index.ts';
import { acies, example, newFolder } from '../../training/support.ts';
import {
  asTrained,
  batchOf,
  importExport,
  largestGap,
  openGraphModel,
  openOnnx,
  realPositions,
  tensorsOf,
} from './support.ts';

const TOLERANCE = 1e-4;
const views = await realPositions(1000);

async function trained(settings) {
  const { model } = await train({ finalGames: 0, ...settings }, { workers: 1, out: newFolder() });
  return { name: model, model: await loadModel(model) };
}

const NETWORKS = {
  'a quick network': () => trained({ steps: 20_000 }),
  general: async () => ({ name: 'general', model: await loadGeneral() }),
  'a planes network': () =>
    trained({ network: example('hex-network.mjs'), width: 8, games: 8, horizon: 16, steps: 256 }),
  'an attention network': () =>
    trained({ network: example('attention-network.mjs'), width: 8, games: 8, horizon: 16, steps: 256 }),
};

/** The three exports as the command writes them, each opened by a runtime that knows nothing of ours. */
async function exportsOf(name) {
  const folder = newFolder();
  for (const [format, out] of Object.entries({ js: 'bot.mjs', onnx: 'bot.onnx', tfjs: 'bot' }))
    expect(acies(folder, 'export', name, '--format', format, '--out', out).stderr).toBe('');
  const read = (...path) => readFileSync(join(folder, ...path));
  const { run, metadata } = await openGraphModel((file) => read('bot', file));
  const graphs = [
    { run: await openOnnx(read('bot.onnx')), description: JSON.parse(read('bot.onnx.json')).acies },
    { run, description: metadata.acies },
  ];
  return { js: await import(join(folder, 'bot.mjs')), graphs };
}

function tensorsOfVector(inputs, ports) {
  const tensors = Object.entries(ports).map(([name, { type, shape }]) => {
    const data = (type === 'int32' ? Int32Array : Float32Array).from(inputs[name]);
    return [name, { type, data, shape: shape.with(0, data.length / (shape[1] ?? 1)) }];
  });
  return Object.fromEntries(tensors);
}

test.each(Object.keys(NETWORKS))('the exports of %s agree with it on 1,000 real positions', async (kind) => {
  const { name, model } = await NETWORKS[kind]();
  const { js, graphs } = await exportsOf(name);
  expect(views).toHaveLength(1000);
  for (let start = 0; start < views.length; start += 100) {
    const some = views.slice(start, start + 100);
    const batch = batchOf(model, some);
    const expected = await asTrained(model, batch);
    const judged = some.map((view) => js.default.judge(view));
    const found = [{ logits: judged.flatMap(({ logits }) => logits), value: judged.map(({ value }) => value) }];
    for (const { run } of graphs) found.push(await run(tensorsOf(model, batch)));
    for (const outputs of found) expect(largestGap(outputs, expected)).toBeLessThan(TOLERANCE);
    expect(new Set(expected.logits).size).toBeGreaterThan(100);
  }

  expect(js.testVectors).toHaveLength(4);
  for (const { view, ...expected } of js.testVectors) expect(js.default.judge(view)).toEqual(expected);
  for (const { run, description } of graphs) {
    const { testVectors, ...rest } = description;
    expect(js.info).toMatchObject({ ...rest, format: 1, environment: ENVIRONMENT_VERSION });
    expect(testVectors).toHaveLength(4);
    for (const { inputs, outputs } of testVectors)
      expect(largestGap(await run(tensorsOfVector(inputs, description.inputs)), outputs)).toBeLessThan(TOLERANCE);
  }
  for (const [input, names] of Object.entries(js.info.columns)) {
    const widths = names.map(({ forEachOf, columns }) => (columns ? forEachOf.length * columns.length : 1));
    expect(widths.reduce((sum, width) => sum + width)).toBe(js.info.inputs[input].shape[1]);
  }
});

test('the table of actions names what the game calls them, with the board turned for North', async () => {
  const { actions } = (await importExport(await loadGeneral())).info;
  expect(new Set(actions).size).toBe(ACTION_COUNT);
  const seen = new Set();
  for (const view of views)
    for (const action of view.legalActions()) {
      const [kind, word] = actions[action].split(' ');
      const text = view.describe(action);
      seen.add(kind);
      if (kind === 'hex' || kind === 'leader')
        expect(parseHex(text.split(' ').at(-1))).toBe(view.side === 'south' ? parseHex(word) : 112 - parseHex(word));
      else if (kind !== 'special' && kind !== 'accept') expect(actions[action]).toBe(text);
    }
  expect([...seen]).toEqual(expect.arrayContaining(['hex', 'leader', 'card', 'done', 'evade', 'ignore']));
});
