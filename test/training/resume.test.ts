import { once } from 'node:events';
import {
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Rng } from '../../env/index.ts';
import { resumeTraining, train } from '../../training/index.ts';
import { readCheckpoint } from '../../training/run/checkpoint.ts';
import { acies, metricsIn, modelIn, newFolder, startAcies, stopAfter } from './support.ts';

const MIXED = {
  scenario: ['akragas', 'generated', 'zela'],
  opponents: { self: 1, past: 2, aggressor: 1, random: 1 },
  pastSize: 2,
  pastEvery: 2,
  steps: 4000,
  games: 8,
  horizon: 50,
  minibatch: 200,
  width: 8,
  maxTurns: 30,
  finalGames: 0,
};
const untimed = (folder) => metricsIn(folder).map(({ seconds, 'charts/SPS': speed, ...rest }) => rest);
const checkpointIn = (folder) => readCheckpoint(join(folder, 'checkpoint.bin'));
const sizeOf = (file) => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

test('stopped and resumed on other workers, a run keeps its optimiser, games and past networks, bit for bit', async () => {
  const [whole, broken] = [newFolder(), newFolder()];
  await train(MIXED, { out: whole, workers: 2 });
  expect(await train(MIXED, { out: broken, workers: 1, ...stopAfter(2000) })).toMatchObject({
    finished: false,
    steps: 2000,
  });
  expect((await checkpointIn(broken)).learner.past.map(({ update }) => update)).toEqual([2, 4]);
  expect(await resumeTraining(broken, { workers: 2 })).toMatchObject({ finished: true, steps: 4000 });
  expect(modelIn(broken).equals(modelIn(whole))).toBe(true);
  expect((await checkpointIn(broken)).learner).toEqual((await checkpointIn(whole)).learner);
  expect(untimed(broken)).toEqual(untimed(whole));
});

test('eight kills at random moments lose no run, and Ctrl-C saves and says how to go on', async () => {
  const cwd = newFolder();
  writeFileSync(
    join(cwd, 'run.yaml'),
    JSON.stringify({ ...MIXED, steps: 16_000, checkpointSeconds: 0, curveGames: 0 }),
  );
  const begin = ['train', '--config', 'run.yaml', '--workers', '1', '--out'];
  const metrics = join(cwd, 'broken/metrics.jsonl');
  const rng = new Rng(1);
  let child = startAcies(cwd, ...begin, 'broken');
  const progressPast = async (size) => {
    while (sizeOf(metrics) <= size && child.exitCode === null) await sleep(2);
  };
  while (sizeOf(join(cwd, 'broken/config.yaml')) === 0) await sleep(1);
  for (let kill = 0; kill < 8; kill++) {
    // Some kills land while it starts, and the rest among its updates and saves.
    if (kill % 2 === 1) await progressPast(sizeOf(metrics));
    await sleep(rng.below(kill % 2 === 1 ? 40 : 35 * kill + 1));
    expect(child.exitCode).toBeNull();
    child.kill('SIGKILL');
    expect(await once(child, 'exit')).toEqual([null, 'SIGKILL']);
    // Saves the wait for its lock to go stale.
    rmSync(join(cwd, 'broken/.lock'), { recursive: true, force: true });
    child = startAcies(cwd, 'train', '--resume', 'broken', '--workers', '1');
  }
  await progressPast(sizeOf(metrics));
  child.kill('SIGINT');
  const [[status], said] = await Promise.all([once(child, 'exit'), text(child.stdout)]);
  expect([status, said]).toEqual([130, expect.stringContaining('acies train --resume broken')]);
  expect((await checkpointIn(join(cwd, 'broken'))).progress.steps).toBe(
    metricsIn(join(cwd, 'broken')).at(-1).global_step,
  );

  const ends = [startAcies(cwd, 'train', '--resume', 'broken', '--workers', '1'), startAcies(cwd, ...begin, 'whole')];
  expect(await Promise.all(ends.map((each) => once(each, 'exit')))).toEqual([
    [0, null],
    [0, null],
  ]);
  expect(modelIn(join(cwd, 'broken')).equals(modelIn(join(cwd, 'whole')))).toBe(true);
  expect(untimed(join(cwd, 'broken'))).toEqual(untimed(join(cwd, 'whole')));
  expect(readdirSync(join(cwd, 'broken'))).toEqual(readdirSync(join(cwd, 'whole')));
}, 240_000);

test('Ctrl-C in the middle of a save still stops in good order', async () => {
  const busy = ['train', '--steps', '999999', '--workers', '1', '--set', 'games=2', 'horizon=4', 'checkpointSeconds=0'];
  for (let attempt = 0; attempt < 4; attempt++) {
    const out = newFolder();
    const child = startAcies(out, ...busy, '--out', '.');
    const exit = once(child, 'exit');
    while (sizeOf(join(out, 'metrics.jsonl')) === 0 && child.exitCode === null) await sleep(1);
    await sleep(3 * attempt);
    child.kill('SIGINT');
    expect(await exit).toEqual([130, null]);
  }
});

test('a loss that is not finite stops the run, and the last good checkpoint stays', async () => {
  const out = newFolder();
  await expect(train({ ...MIXED, valueWeight: 1e300 }, { out, workers: 1 })).rejects.toThrow(
    /diverged.*checkpoint .* is intact/s,
  );
  const { learner } = await checkpointIn(out);
  expect([learner.updates, learner.model.weights.every(Number.isFinite)]).toEqual([0, true]);
});

test.runIf(existsSync('/dev/full'))('so does a full disk, and the run then goes on to the same model', async () => {
  const [whole, out] = [newFolder(), newFolder()];
  const events = join(out, 'events.out.tfevents.0.acies');
  const settings = { ...MIXED, steps: 1600, checkpointSeconds: 0 };
  const fillDisk = ({ steps }) => {
    if (steps !== 800) return;
    rmSync(events);
    symlinkSync('/dev/full', events);
  };
  await expect(train(settings, { out, workers: 1, onProgress: fillDisk })).rejects.toThrow(/no space left.*is intact/s);
  expect((await checkpointIn(out)).progress.steps).toBe(800);
  rmSync(events);
  await Promise.all([resumeTraining(out, { workers: 1 }), train(settings, { out: whole, workers: 1 })]);
  expect(modelIn(out).equals(modelIn(whole))).toBe(true);
  expect(untimed(out)).toEqual(untimed(whole));
});

test('what cannot be resumed is refused with the reason, and left alone', async () => {
  const cwd = newFolder();
  await train({ ...MIXED, steps: 400 }, { out: join(cwd, 'run'), workers: 1 });
  const file = join(cwd, 'run/checkpoint.bin');
  const [good, model] = [readFileSync(file), modelIn(join(cwd, 'run'))];
  const refused = (cause, ...args) =>
    expect(acies(cwd, 'train', '--resume', ...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
  refused(/nowhere is not the folder of a run/, 'nowhere');
  refused(/cannot be used with/, 'run', '--seed', '4');
  truncateSync(file, good.length - 1);
  refused(/damaged or cut short/, 'run');
  writeFileSync(file, good.toString('latin1').replace('"format":1', '"format":9'), 'latin1');
  refused(/format 9/, 'run');
  rmSync(file);
  refused(/no checkpoint.bin.*--from/, 'run');
  expect(modelIn(join(cwd, 'run')).equals(model)).toBe(true);
});
