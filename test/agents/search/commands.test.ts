import { expect, test } from 'vitest';
import { loadRecords, playMatch, resumeTraining, train } from '../../../training/index.ts';
import { acies, folder, sharedPool } from '../../evaluation/support.ts';
import { modelIn, newFolder, stopAfter } from '../../training/support.ts';

const SEARCH = 'search:simulations=12';
const IMPERATOR = 'imperator:simulations=12';
const pools = [sharedPool(1), sharedPool(2)];

test('a match is the same on any number of workers', async () => {
  const games = pools.map(async (pool) => {
    const record = folder();
    await playMatch(SEARCH, IMPERATOR, { pool, games: 4, maxTurns: 5, record });
    return (await loadRecords(record)).map(({ actions }) => actions);
  });
  expect(await games[0]).toHaveLength(4);
  expect(await games[0]).toEqual(await games[1]);
});

test('a tournament takes search and levels', () => {
  const names = [SEARCH, 'level1', 'general'];
  const { status, stdout } = acies('tournament', ...names, '--games', '2', '--max-turns', '4', '--workers', '1');
  expect(status).toBe(0);
  for (const name of names) expect(stdout).toContain(name);
});

test('a run against search gives the same network when it is stopped and resumed', async () => {
  const opponents = { [SEARCH]: 1, level1: 1 };
  const settings = { opponents, steps: 300, games: 4, horizon: 25, minibatch: 100, width: 8, maxTurns: 8 };
  const quiet = { ...settings, finalGames: 0, curveGames: 0 };
  const [whole, broken] = [newFolder(), newFolder()];
  await train(quiet, { out: whole, workers: 1 });
  expect((await train(quiet, { out: broken, workers: 1, ...stopAfter(100) })).finished).toBe(false);
  await resumeTraining(broken, { workers: 1 });
  expect(modelIn(broken).equals(modelIn(whole))).toBe(true);
});
