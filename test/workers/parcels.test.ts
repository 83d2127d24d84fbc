import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { CANDIDATE_LAYOUT } from '../../env/observations/candidates.ts';
import { builtIn } from '../../scenarios/index.ts';
import { createInlinePool, createPool } from '../../training/index.ts';
import { createLearner } from '../../training/learners/ppo/any-game.ts';
import { parseSettings } from '../../training/learners/registry.ts';
import { trainerOf } from '../../training/learners/trainer.ts';
import { borrowFloats, LostParcel, Parcel, recycle } from '../../workers/parcel.ts';
import { BIN } from '../support/outside.ts';

const folder = mkdtempSync(join(tmpdir(), 'acies-'));
afterAll(() => rmSync(folder, { recursive: true }));

const settings = parseSettings({ width: 8 });
const { model, tables } = createLearner(settings, CANDIDATE_LAYOUT);
const arena = { set: { scenarios: [builtIn('akragas')], plugins: [] }, maxTurns: 20 };

function tasksOn(pool) {
  const { run } = trainerOf(settings, arena, pool);
  return {
    async rollout(seed) {
      const shards = [{ table: tables[0], seed, firstGames: 2, games: 2, steps: 60 }];
      return (await run('rollout', { ...settings, model, arena, past: [], shards, minibatches: 3 })).parcels;
    },
    gradient: (parcel, lastUse) => run('gradient', { ...settings, model, parcel }, { lastUse }),
  };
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
  const controller = new AbortController();
  const doomed = pool.run('echo', 0, { signal: controller.signal });
  controller.abort();
  await expect(doomed).rejects.toThrow();
  await rollout(1);
  await expect(gradient(parcel)).rejects.toBeInstanceOf(LostParcel);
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
  const traced = (...words) =>
    spawnSync(process.execPath, ['--trace-protector-invalidation', ...words], { cwd: folder, encoding: 'utf8' }).stdout;
  writeFileSync(join(folder, 'detach.mjs'), 'const b = new ArrayBuffer(8); structuredClone(b, { transfer: [b] });');
  expect(traced('detach.mjs')).toContain('ArrayBufferDetaching');
  const run = traced(BIN, 'train', '--steps', '16384', '--set', 'finalGames=0');
  expect(run).toContain('Trained for 16,384 steps');
  expect(run).not.toContain('ArrayBufferDetaching');
});
