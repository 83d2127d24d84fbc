import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { resumeTraining } from '../../training/index.ts';
import { metricsIn, newFolder, startAcies, stopAfter } from './support.ts';

async function liveRun() {
  const out = newFolder();
  const child = startAcies(out, 'train', '--workers', '1', '--out', '.', '--set', 'games=2', 'horizon=50');
  onTestFinished(() => void child.kill('SIGKILL'));
  const metrics = join(out, 'metrics.jsonl');
  while (!existsSync(metrics) || readFileSync(metrics).length === 0) await sleep(20);
  return { out, child, resume: (options = stopAfter(1)) => resumeTraining(out, { workers: 1, ...options }) };
}

/** A file system with coarse times keeps another time than the one that was set. */
function spoilTimes(lock) {
  for (const name of ['.', ...readdirSync(lock)])
    if (existsSync(join(lock, name))) utimesSync(join(lock, name), 1e9, 1e9);
}

test("a live run cannot be resumed, whatever its lock's times say, and a killed one can", async () => {
  const { out, child, resume } = await liveRun();
  child.kill('SIGSTOP');
  await sleep(20);
  spoilTimes(join(out, '.lock'));
  child.kill('SIGCONT');
  await expect(resume()).rejects.toMatchObject({ name: 'InputError', message: expect.stringContaining('still going') });
  for (const rows = metricsIn(out).length; metricsIn(out).length === rows && child.exitCode === null; ) await sleep(20);
  expect(child.exitCode).toBeNull();
  child.kill('SIGKILL');
  await once(child, 'exit');
  expect(existsSync(join(out, '.lock'))).toBe(true);
  expect((await resume()).steps).toBeGreaterThan(0);
  expect(existsSync(join(out, '.lock'))).toBe(false);
});

test.each([
  ['stops when it wakes', [], [1, null], 'Another process has taken over'],
  ['dies with its terminal', ['SIGHUP'], [null, 'SIGHUP'], ''],
])('a suspended run that was resumed elsewhere %s, and the new one goes on', async (_, signals, ending, message) => {
  const { out, child, resume } = await liveRun();
  child.kill('SIGSTOP');
  const ended = Promise.all([once(child, 'exit'), text(child.stderr)]);
  const controller = new AbortController();
  const isStillLocked = ended.then(() => existsSync(join(out, '.lock'))).finally(() => controller.abort());
  const onProgress = () => {
    for (const signal of [...signals, 'SIGCONT']) child.kill(signal);
  };
  expect(await resume({ signal: controller.signal, onProgress })).toMatchObject({ finished: false });
  expect(await ended).toEqual([ending, expect.stringContaining(message)]);
  expect(await isStillLocked).toBe(true);
});

test('an empty lock, as a killed run of the first release left it, does not hold a run up', async () => {
  const { out, child, resume } = await liveRun();
  child.kill('SIGINT');
  await once(child, 'exit');
  mkdirSync(join(out, '.lock'));
  expect((await resume()).steps).toBeGreaterThan(0);
  expect(existsSync(join(out, '.lock'))).toBe(false);
});
