import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { CANDIDATE_LAYOUT } from '../../env/observations/candidates.ts';
import { builtIn } from '../../scenarios/index.ts';
import { createInlinePool, createPool } from '../../training/index.ts';
import { createLearner } from '../../training/learners/ppo/any-game.ts';
import { parseSettings } from '../../training/learners/registry.ts';
import { trainerOf } from '../../training/learners/trainer.ts';
import { encode } from '../../workers/bytes.ts';
import { borrowFloats, LostParcel, Parcel, recycle } from '../../workers/parcel.ts';
import { TaskRunner } from '../../workers/redis/task-runner.ts';
import { mapWeights } from '../../workers/rewrite.ts';
import { BIN, newFolder } from '../support/outside.ts';

const settings = parseSettings({ width: 8 });
const { model, tables } = createLearner(settings, CANDIDATE_LAYOUT);
const arena = { set: { scenarios: [builtIn('akragas')], plugins: [] }, maxTurns: 20 };

function rolloutOf(seed) {
  const shards = [{ table: tables[0], seed, firstGames: 2, games: 2, steps: 60 }];
  return { ...settings, model, arena, past: [], shards, minibatches: 3 };
}

function tasksOn(pool) {
  const { run } = trainerOf(settings, arena, pool);
  return {
    rollout: async (seed) => (await run('rollout', rolloutOf(seed))).parcels,
    gradient: (parcel, lastUse) => run('gradient', { ...settings, model, parcel }, { lastUse }),
  };
}

async function endThread(pool) {
  const controller = new AbortController();
  const doomed = pool.run('echo', 0, { signal: controller.signal });
  controller.abort();
  await expect(doomed).rejects.toThrow();
}

/** Two rounds of two rollouts, each with all of its gradients asked for at once. */
async function gradientsOn(pool) {
  const { rollout, gradient } = tasksOn(pool);
  const gradients = [];
  for (const seeds of [
    [0, 1],
    [2, 3],
  ]) {
    const parcels = (await Promise.all(seeds.map(rollout))).flat();
    for (const lastUse of [false, true])
      gradients.push(await Promise.all(parcels.map((each) => gradient(each, lastUse))));
  }
  await pool.close();
  return gradients;
}

test('tasks wait for the thread that keeps their parcel, and get what they would on this one', async () => {
  const [first, again, ...later] = await gradientsOn(createPool({ workers: 3 }));
  expect(again).toEqual(first);
  expect([first, again, ...later]).toEqual(await gradientsOn(createInlinePool()));
});

test('the caller gets an empty parcel, which its own pool takes until its last use', async () => {
  const [pool, other] = [createPool({ workers: 1 }), createPool({ workers: 1 })];
  const { rollout, gradient } = tasksOn(pool);
  const [parcel] = await rollout(0);
  expect(parcel.content).toBeUndefined();
  await expect(tasksOn(other).gradient(parcel)).rejects.toThrow('the pool that made it');
  expect((await gradient(parcel, true))[0].totals.decisions).toBe(20);
  await expect(gradient(parcel)).rejects.toThrow('until its last use');
  await Promise.all([pool.close(), other.close()]);
});

test('a parcel whose thread was ended is lost, and never taken for another', async () => {
  const pool = createPool({ workers: 1 });
  const { rollout, gradient } = tasksOn(pool);
  const [parcel] = await rollout(0);
  await endThread(pool);
  await rollout(1);
  await expect(gradient(parcel)).rejects.toBeInstanceOf(LostParcel);
  await pool.close();
});

test('a Redis worker asks again for a parcel that its thread lost, and frees those of a run that has gone', async () => {
  const pool = createPool({ workers: 1 });
  const bytesOf = (task, input) =>
    encode({
      kind: 'learner',
      plugins: [],
      input: { learner: 'ppo', task, input: mapWeights(input, () => 'weights') },
    });
  const stored = { made: bytesOf('rollout', rolloutOf(0)), used: bytesOf('gradient', { ...settings, model }) };
  const batch = {
    getBuffer: async (key) => stored[key] ?? Buffer.from(model.weights.buffer),
    exists: async () => 0,
  };
  const runner = new TaskRunner({ batch }, pool, [], 'worker');
  const make = () => runner.answer({ task: 'made', weights: ['weights'] });
  const use = (index) =>
    runner.answer({ task: 'used', weights: ['weights'], parcel: { producer: 'made', index, lastUse: true } });

  await make();
  await endThread(pool);
  expect(await use(0)).toEqual({ lacks: 'parcel' });
  await make();
  expect((await use(0)).result[0].totals.decisions).toBe(20);

  const run = vi.spyOn(pool, 'run');
  await runner.tidy();
  expect(run.mock.calls.map(([kind, , options]) => [kind, options.lastUse])).toEqual([
    ['discard', true],
    ['discard', true],
  ]);
  await Promise.all(run.mock.results.map(({ value }) => value));
  expect(await use(1)).toEqual({ lacks: 'parcel' });
  await pool.close();
});

test("a user's data named parcel or parcels is only data", async () => {
  const pool = createPool({ workers: 1 });
  const data = { parcel: { content: 1 }, parcels: [{ content: 2 }, 3] };
  expect(await pool.run('echo', data, { lastUse: true })).toEqual(data);
  await pool.close();
});

test("a used parcel's memory is lent again, once, and only where it is large enough", () => {
  const floats = borrowFloats(100);
  const parcel = new Parcel('', [floats]);
  recycle(parcel);
  recycle(parcel);
  expect(borrowFloats(100)).toBe(floats);
  expect(borrowFloats(100)).not.toBe(floats);
  recycle(new Parcel('', [floats]));
  expect(borrowFloats(floats.length + 1).length).toBeGreaterThan(floats.length);
});

test('no thread of a default run detaches a buffer', () => {
  const folder = newFolder();
  const traced = (...words) =>
    spawnSync(process.execPath, ['--trace-protector-invalidation', ...words], { cwd: folder, encoding: 'utf8' }).stdout;
  writeFileSync(join(folder, 'detach.mjs'), 'const b = new ArrayBuffer(8); structuredClone(b, { transfer: [b] });');
  expect(traced('detach.mjs')).toContain('ArrayBufferDetaching');
  const run = traced(BIN, 'train', '--steps', '16384', '--set', 'finalGames=0');
  expect(run).toContain('Trained for 16,384 steps');
  expect(run).not.toContain('ArrayBufferDetaching');
});
