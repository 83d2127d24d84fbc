import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { resumeTraining } from '../../training/index.ts';
import { newFolder, startAcies, stopAfter } from './support.ts';

async function liveRun() {
  const out = newFolder();
  const child = startAcies(out, 'train', '--workers', '1', '--out', '.', '--set', 'games=2', 'horizon=50');
  onTestFinished(() => void child.kill('SIGKILL'));
  const metrics = join(out, 'metrics.jsonl');
  while (!existsSync(metrics) || readFileSync(metrics).length === 0) await sleep(20);
  return { out, child, resume: () => resumeTraining(out, { workers: 1, ...stopAfter(1) }) };
}

test('a live run cannot be resumed, and a killed one can', async () => {
  const { out, child, resume } = await liveRun();
  await expect(resume()).rejects.toMatchObject({ name: 'InputError', message: expect.stringContaining('still going') });
  expect(child.exitCode).toBeNull();
  child.kill('SIGKILL');
  await once(child, 'exit');
  expect(existsSync(join(out, '.lock'))).toBe(true);
  expect((await resume()).steps).toBeGreaterThan(0);
  expect(existsSync(join(out, '.lock'))).toBe(false);
});

test('a run that was resumed elsewhere while it was suspended stops when it wakes', async () => {
  const { child, resume } = await liveRun();
  child.kill('SIGSTOP');
  await resume();
  child.kill('SIGCONT');
  const [[status], said] = await Promise.all([once(child, 'exit'), text(child.stderr)]);
  expect([status, said]).toEqual([1, expect.stringContaining('Another process has taken over')]);
});
