import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadModel, loadModelNotes } from '../../models/load.node.ts';
import { createInlinePool, readConfigFile, train } from '../../training/index.ts';
import { loadLearner } from '../../training/learners/registry.ts';
import { advance, trainerOf } from '../../training/learners/trainer.ts';
import { firstCheckpoint } from '../../training/run/prepare.ts';
import { stored } from '../stored/support.ts';
import { example, metricsIn, newFolder } from './support.ts';

const IMITATION = { learner: 'imitation', teacher: 'aggressor' };

test.each([
  [16, {}],
  [32, { games: 256, minibatch: 4096 }],
  [32, { preset: 'general' }],
  [8, IMITATION],
  [2, { ...IMITATION, steps: 1000 }],
  [2, { games: 2 }],
  [4, { network: example('hex-network.mjs') }],
  [3, { shards: 3 }],
])('a run has %i shards with %j', async (shards, given) => {
  expect((await firstCheckpoint(given)).settings.shards).toBe(shards);
});

test.each([{ games: 10 }, IMITATION])(
  'the weights do not depend on how shards are dealt into tasks: %j',
  async (given) => {
    async function weightsOn(size) {
      const { settings, battles, learner } = await firstCheckpoint({
        ...given,
        shards: 5,
        steps: 303,
        minibatch: 100,
        width: 8,
      });
      await advance(
        await loadLearner(settings.learner),
        learner,
        trainerOf(settings, battles, { ...createInlinePool(), size }),
        0,
      );
      return learner.model.weights;
    }
    const alone = await weightsOn(1);
    for (const threads of [2, 3, 32]) expect(await weightsOn(threads)).toEqual(alone);
  },
);

test('settings that were saved before firstGames keep twelve for each shard', async () => {
  const file = join(newFolder(), 'config.yaml');
  writeFileSync(file, readFileSync(stored('run/config.yaml'), 'utf8').replace('shards: 2', 'shards: 5'));
  expect(await readConfigFile(file)).toMatchObject({ shards: 5, firstGames: 60 });
});

test('a short run has a curve, keeps earlier models, and says when it leaves threads idle', async () => {
  const [out, notices] = [newFolder(), []];
  const settings = { steps: 10_000, games: 8, horizon: 250, shards: 1, maxTurns: 4, finalGames: 0, keepEvery: 5000 };
  await train(settings, { out, workers: 2, onNotice: (text) => notices.push(text) });
  expect(notices).toEqual([expect.stringContaining('only 1 of the 2 threads')]);
  expect(metricsIn(out).flatMap((row) => ('eval/aggressor' in row ? row.global_step : []))).toEqual([
    4000, 8000, 10_000,
  ]);
  const kept = readdirSync(join(out, 'models')).map((name) => join(out, 'models', name));
  expect(await Promise.all(kept.map(loadModelNotes))).toMatchObject([{ steps: '6000' }, { steps: '10000' }]);
  expect(await loadModel(kept[1])).toEqual(await loadModel(out));
  await expect(firstCheckpoint({ steps: 10, keepEvery: 11 })).rejects.toThrow('keepEvery has no effect');
});
