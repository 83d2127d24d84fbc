import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { networkAgent } from '../../agents/index.ts';
import { createGame, Rng } from '../../env/index.ts';
import { makeModelFile, makeSafetensors, parseModelFile, parseSafetensors } from '../../models/index.ts';
import { loadScenario } from '../../scenarios/index.ts';
import { createInlinePool, train, update } from '../../training/index.ts';
import { lineChart } from '../../training/run/chart.ts';
import { readCheckpoint, writeCheckpoint } from '../../training/run/checkpoint.ts';
import { compareRuns } from '../../training/run/compare.ts';
import { parseAssignment } from '../../training/run/config-file.ts';
import { readMetrics } from '../../training/run/metrics-log.ts';
import { firstCheckpoint } from '../../training/run/prepare.ts';
import { example, newFolder } from '../training/support.ts';
import { BOTH, outcomesOf, withWrongBytes, withWrongPart } from './damage.ts';

const game = createGame(await loadScenario('akragas'));
const start = (settings) => firstCheckpoint({ width: 2, depth: 1, ...settings });
const hexModel = parseSafetensors(makeModelFile((await start({ network: example('hex-network.mjs') })).learner.model));
const architecture = JSON.parse(hexModel.metadata.architecture);
const describedAs = (other) =>
  makeSafetensors({ ...hexModel, metadata: { ...hexModel.metadata, architecture: JSON.stringify(other) } });

test('a model whose architecture has a wrong part plays or is refused', async () => {
  const read = (other) => networkAgent(parseModelFile(describedAs(other)));
  const use = (agent) => expect(game.legalActions()).toContain(agent.act(game.look(), new Rng(1)));
  expect(await outcomesOf(withWrongPart(architecture), read, { use })).toEqual(BOTH);
});

test('a model cannot ask for memory with operations that have no weights', () => {
  const { graph } = architecture;
  const more = Array.from({ length: 12 }, (_, at) => ({
    op: 'neighbours',
    from: [at ? 2 + graph.nodes.length + at : 2],
  }));
  const swollen = describedAs({ ...architecture, graph: { ...graph, nodes: [...graph.nodes, ...more] } });
  expect(() => parseModelFile(swollen)).toThrow('numbers for one decision');
});

test('tensors whose header has a wrong part are read or refused', async () => {
  const entry = (begin) => ({ dtype: 'F32', shape: [2, 1], data_offsets: [begin, begin + 8] });
  function read(header) {
    const text = Buffer.from(JSON.stringify(header) ?? '');
    return parseSafetensors(
      Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(text.length)).buffer), text, Buffer.alloc(16)]),
    );
  }
  const header = { __metadata__: { note: 'a' }, a: entry(0), b: entry(8) };
  expect(await outcomesOf(withWrongPart(header), read)).toEqual(BOTH);
});

const SMALL = {
  steps: 1000,
  games: 2,
  horizon: 2,
  shards: 1,
  average: 0.1,
  opponents: { self: 1, past: 1, random: 1 },
};
const pool = createInlinePool({});
const learnOnce = ({ settings, battles, learner, progress }) =>
  update(learner, { settings, pool, arena: battles }, progress.done);

test('a checkpoint with a good checksum over a wrong part trains on or is refused', async () => {
  const file = join(newFolder(), 'checkpoint.bin');
  const checkpoint = await start(SMALL);
  await learnOnce(checkpoint);
  async function resume(content) {
    writeCheckpoint(file, content);
    await learnOnce(await readCheckpoint(file));
  }
  const contents = withWrongPart({ ...checkpoint, settings: { width: 2, depth: 1, ...SMALL } });
  expect(await outcomesOf(contents, resume, { runs: 200 })).toEqual(BOTH);
});

test.each([
  ['learner.model is wrong', ({ learner }) => learner.model.weights.fill(Number.NaN)],
  ['learner.model is wrong', ({ learner }) => learner.model.architecture.rowSize++],
  ['learner.model is wrong', ({ learner }) => Object.assign(learner.model.architecture, { depth: 1e9 })],
  ['learner.adam.mean is wrong', ({ learner }) => Object.assign(learner.adam, { mean: new Float32Array(3) })],
  ['learner.bases.0.at is wrong', ({ learner }) => learner.bases.reverse()],
  [
    'opponents.0.who is wrong',
    ({ battles }) => Object.assign(battles.opponents[0], { who: { kind: 'program', command: 'true' } }),
  ],
])('a checkpoint is refused: %s', async (cause, spoil) => {
  const file = join(newFolder(), 'checkpoint.bin');
  const checkpoint = await start({ ...SMALL, optimiser: 'soap' });
  writeCheckpoint(file, checkpoint);
  expect(await readCheckpoint(file)).toEqual(checkpoint);
  spoil(checkpoint);
  writeCheckpoint(file, checkpoint);
  await expect(readCheckpoint(file)).rejects.toThrow(cause);
});

test('a checkpoint with wrong bytes is refused', async () => {
  const file = join(newFolder(), 'checkpoint.bin');
  writeCheckpoint(file, await start(SMALL));
  const whole = readFileSync(file);
  const damaged = withWrongBytes(whole).filter((bytes) => !bytes.equals(whole));
  const read = (bytes) => {
    writeFileSync(file, bytes);
    return readCheckpoint(file);
  };
  expect(await outcomesOf(damaged, read, { runs: 200 })).toEqual(['refused']);
});

test('metrics that cannot be read are not taken for none', async () => {
  const folder = newFolder();
  expect(await readMetrics(folder)).toEqual([]);
  mkdirSync(join(folder, 'metrics.jsonl'));
  await expect(readMetrics(folder)).rejects.toThrow('metrics.jsonl cannot be read: it is a folder.');
});

test('a run that is named twice counts once in a comparison', async () => {
  const run = join(import.meta.dirname, '../stored/format-1/run');
  expect((await compareRuns([run, `${run}/`])).groups[0].runs).toHaveLength(1);
});

test('a chart takes the curves of hundreds of runs', () => {
  const curve = Array.from({ length: 200 }, (_, x) => ({ x, y: x, low: x, high: x }));
  expect(lineChart(new Array(400).fill(curve), 200).match(/<polyline/g)).toHaveLength(400);
});

test('a choice is read in any case, and the optimiser in either spelling', () => {
  expect(parseAssignment('Optimizer=SOAP')).toEqual({ optimiser: 'soap' });
});

test('a minibatch that would not fit in memory is refused before the run begins', async () => {
  const settings = { width: 512, depth: 8, minibatch: 16_384, shards: 2 };
  await expect(train(settings, { out: newFolder() })).rejects.toThrow('minibatch must be at most 8192');
});
