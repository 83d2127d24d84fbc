import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BinaryReader } from '@bufbuild/protobuf/wire';
import { expect, test } from 'vitest';
import { loadModel } from '../../models/index.ts';
import { loadScenarioSet } from '../../scenarios/index.ts';
import { openArena, parseSettings, train } from '../../training/index.ts';
import { resolveOpponents } from '../../training/learners/ppo/rivals.ts';
import { curveOf } from '../../training/run/curves.ts';
import { firstEvent, metricsEvent } from '../../training/run/tensorboard.ts';
import { acies, newFolder } from './support.ts';

const SMALL = { steps: 800, games: 4, horizon: 50, minibatch: 100, width: 8, maxTurns: 12, finalGames: 0 };

test('opponents are met in the given shares, on either side, and never ask the learner to move for them', async () => {
  const opponents = await resolveOpponents({ self: 1, aggressor: 3 });
  const arena = await openArena({ set: await loadScenarioSet(['akragas']), maxTurns: 200, opponents });
  const games = { '0': 0, '1': 0, '0,1': 0 };
  for (let seed = 0; seed < 1500; seed++) {
    const game = arena.start(seed, seed);
    const seats = new Set();
    for (let step = 0; step < 40 && game.result === undefined; step++) {
      seats.add(game.seat);
      game.step(0);
    }
    games[[...seats].sort().join()]++;
  }
  expect(Object.values(games).map((count) => count / 1500)).toEqual(
    [0.375, 0.375, 0.25].map((share) => expect.closeTo(share, 1)),
  );
});

test('fine-tuning starts from the weights and the size of the model', async () => {
  const { model } = await train({ ...SMALL, width: 6 }, { out: newFolder(), workers: 1 });
  const tuned = await train(
    { ...SMALL, width: undefined, from: model, seed: 9, learningRate: 1e-5, finalLearningRate: 0 },
    { out: newFolder(), workers: 1 },
  );
  const [before, after] = [await loadModel(model), await loadModel(tuned.model)];
  const change = Math.max(...after.weights.map((weight, at) => Math.abs(weight - before.weights[at])));
  expect(tuned.settings.width).toBe(6);
  expect(change).toBeGreaterThan(0);
  expect(change).toBeLessThan(1e-3);
});

test('fine-tuning has gentle defaults, which any setting overrides', () => {
  expect(parseSettings({ from: 'run' }, { entropy: 0.5 })).toMatchObject({
    learningRate: 0.002,
    entropy: 0.5,
    shaping: 0,
  });
});

test('exploit finds how to beat a frozen agent', () => {
  const { stdout } = acies(
    newFolder(),
    'exploit',
    'random',
    '--steps',
    '60000',
    '--set',
    'horizon=32',
    '--games',
    '40',
    '--json',
  );
  const { match, settings } = JSON.parse(stdout);
  expect([match.games, match.b, settings.opponents]).toEqual([40, 'random', { random: 1 }]);
  expect(match.low).toBeGreaterThan(0.6);
});

test('a curve is the mean of the runs, with their extremes, and only where each has been', () => {
  const run = (...pairs) => pairs.map(([global_step, loss]) => ({ global_step, loss }));
  expect(curveOf([run([0, 0], [10, 2]), run([0, 2], [5, 5], [20, 4])], 'loss')).toEqual([
    { x: 0, y: 1, low: 0, high: 2 },
    { x: 5, y: 3, low: 1, high: 5 },
    { x: 20, y: 4, low: 4, high: 4 },
  ]);
});

test('report groups runs by their settings, draws bands across seeds, and overwrites nothing of another kind', async () => {
  const cwd = newFolder();
  const runs = { a: { seed: 1 }, '<b>': { seed: 2 }, c: { width: 4 } };
  for (const [name, own] of Object.entries(runs))
    await train({ ...SMALL, ...own }, { out: join(cwd, name), workers: 1 });
  const { groups } = JSON.parse(acies(cwd, 'report', ...Object.keys(runs), '--json').stdout);
  expect(groups).toEqual([
    { label: 'width 8', runs: ['a', '<b>'], seeds: [1, 2], scores: [{}, {}] },
    { label: 'width 4', runs: ['c'], seeds: [1], scores: [{}] },
  ]);
  const page = readFileSync(join(cwd, 'comparison.html'), 'utf8');
  expect(page).toContain('<polygon');
  expect(page).not.toMatch(/<b>|NaN/);
  expect(acies(cwd, 'report', 'a').status).toBe(0);
  expect(acies(cwd, 'report', 'a', '--out', 'a/report.html')).toMatchObject({ status: 2 });
  expect(acies(cwd, 'report', '.').stderr).toContain('is not the folder of a run');
  writeFileSync(join(cwd, 'c/metrics.jsonl'), 'nonsense\n');
  expect(acies(cwd, 'report', 'c').stderr).toContain('Line 1 of');
});

test('TensorBoard events are framed and encoded as it expects', () => {
  // The length 24 with its masked CRC-32C, as in the event files that TensorFlow writes.
  expect(firstEvent(0).subarray(0, 12).toString('hex')).toBe('1800000000000000a37f4b22');
  const event = new BinaryReader(metricsEvent({ global_step: 300, seconds: 2, loss: 0.5 }, 10).subarray(12, -4));
  expect([event.tag(), event.double(), event.tag(), event.int64(), event.tag()]).toEqual([
    [1, 1],
    12,
    [2, 0],
    300n,
    [5, 2],
  ]);
  expect(Buffer.from(event.bytes()).toString('hex')).toBe(`0a0b0a04${Buffer.from('loss').toString('hex')}150000003f`);
});
