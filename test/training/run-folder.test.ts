// What a run may do to the files in its folder, and what they must still say afterwards.
import { once } from 'node:events';
import {
  appendFileSync,
  closeSync,
  cpSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BinaryReader } from '@bufbuild/protobuf/wire';
import { beforeAll, expect, test } from 'vitest';
import { resumeTraining, train } from '../../training/index.ts';
import { aciesWithin } from '../support/outside.ts';
import { acies, metricsIn, modelIn, newFolder, startAcies, stopAfter } from './support.ts';

const SMALL = { scenario: 'ticinus', steps: 400, games: 2, horizon: 50, width: 4, maxTurns: 8, finalGames: 2 };
const HALF_WAY = join(process.env.TMPDIR, 'half-way');
const EVENTS = 'events.out.tfevents.0.acies';

beforeAll(() => train(SMALL, { out: HALF_WAY, workers: 1, ...stopAfter(200) }));

function stoppedRun() {
  const out = newFolder();
  cpSync(HALF_WAY, out, { recursive: true });
  return out;
}

const resume = (out, options = {}) => resumeTraining(out, { workers: 1, ...options });
const edit = (file, from, to) => writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));

test('a checkpoint that is cut short by a filling disk stops the run, which goes on from the one before', async () => {
  const out = newFolder();
  const settings = ['width=4', 'games=2', 'horizon=50', 'opponents=past', 'pastEvery=1', 'checkpointSeconds=0'];
  const words = ['train', '--steps', '800', '--workers', '1', '--out', '.', '--set', 'finalGames=0', ...settings];
  // Each past network makes the checkpoint larger.
  const { status, stderr } = aciesWithin(statSync(join(HALF_WAY, 'checkpoint.bin')).size + 8192, out, ...words);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/too large.*checkpoint in . is intact/s)]);
  expect(readdirSync(out).filter((name) => name.startsWith('.'))).toEqual([]);
  expect(await resume(out)).toMatchObject({ finished: true, steps: 800 });
});

test('a model with no checkpoint is not replaced by random weights', async () => {
  const out = stoppedRun();
  for (const name of ['checkpoint.bin', 'metrics.jsonl', 'report.html', EVENTS]) rmSync(join(out, name));
  await expect(resume(out)).rejects.toThrow(/no checkpoint.bin.*--from/);
  expect([readdirSync(out), modelIn(out)]).toEqual([['config.yaml', 'model.safetensors'], modelIn(HALF_WAY)]);
});

test("nor is another run's model, by the checkpoint beside it", async () => {
  const out = stoppedRun();
  cpSync('models/general.safetensors', join(out, 'model.safetensors'));
  await expect(resume(out)).rejects.toThrow('does not come from the checkpoint beside it');
  expect(modelIn(out).equals(readFileSync('models/general.safetensors'))).toBe(true);
});

test("resuming removes the run's own drafts, and no copy that the user made", async () => {
  const out = stoppedRun();
  const copies = ['checkpoint.bin.20270102', 'model.safetensors.100000'];
  for (const name of [...copies, '.acies-0b5e8a5e-6d2c-4c57-9d5b-3f1f5f0c7a11.draft'])
    writeFileSync(join(out, name), 'kept');
  await resume(out);
  expect(readdirSync(out)).toEqual([...readdirSync(HALF_WAY), ...copies].sort());
});

/** The step of each event, and the number of the field that it carries: 5 for scalars and 7 for a session's start. */
function eventsIn(bytes) {
  const events = [];
  for (let at = 0; at < bytes.length; at += 16 + bytes.readUInt32LE(at)) {
    const event = new BinaryReader(bytes.subarray(at + 21, at + 12 + bytes.readUInt32LE(at)));
    if (event.tag()[0] === 2) events.push([Number(event.int64()), event.tag()[0]]);
  }
  return events;
}

test('readers that hold the logs open see a resumed run go on, even after a crash in mid-line', async () => {
  const out = stoppedRun();
  const readers = [EVENTS, 'metrics.jsonl'].map((name) => openSync(join(out, name), 'r'));
  const [events] = readers.map((reader) => readFileSync(reader));
  appendFileSync(join(out, EVENTS), events.subarray(0, 20));
  appendFileSync(join(out, 'metrics.jsonl'), '{"global_step":3');
  await resume(out);
  const [moreEvents, moreLines] = readers.map((reader) => readFileSync(reader));
  for (const reader of readers) closeSync(reader);
  expect(eventsIn(events).flat()).toEqual([1, 7, 100, 5, 200, 5]);
  expect(eventsIn(moreEvents).flat()).toEqual([201, 7, 300, 5, 400, 5, 400, 5]);
  expect(String(moreLines).match(/(?<=^\{"global_step":)\d+/gm)).toEqual(['300', '400', '400']);
});

test('one Ctrl-C that arrives twice still saves', async () => {
  const out = newFolder();
  const child = startAcies(out, 'train', '--workers', '1', '--out', '.', '--set', 'horizon=32', 'finalGames=0');
  const exit = once(child, 'exit');
  while (!existsSync(join(out, 'model.safetensors'))) await sleep(5);
  child.kill('SIGINT');
  await sleep(40);
  child.kill('SIGINT');
  expect(await exit).toEqual([130, null]);
  expect(metricsIn(out)).toHaveLength(1);
});

test('a finished run is lengthened by a flag or by its config, with its battles, optimiser and earlier scores', async () => {
  const out = stoppedRun();
  appendFileSync(join(out, 'config.yaml'), '# my note\n');
  await resume(out);
  await resume(out);
  await expect(resume(out, { steps: 300 })).rejects.toThrow('has had 400 steps');
  expect(acies(out, 'train', '--resume', '.', '--steps', '600').stdout).toMatch(/^Trained for 600 steps .* on ticinus/);
  expect(readFileSync(join(out, 'config.yaml'), 'utf8')).toMatch(/^steps: 600$.*^# my note$/ms);
  edit(join(out, 'config.yaml'), 'steps: 600', 'steps: 700');
  expect(await resume(out)).toMatchObject({ finished: true, steps: 700, battles: ['ticinus'] });
  const rows = metricsIn(out).map((row) => `${row.global_step}${'eval/random' in row ? ' scored' : ''}`);
  expect(rows.join()).toBe('100,200,300,400,400 scored,500,600,600 scored,700,700 scored');
});

test('any other edit to the config is refused, since it would be ignored', async () => {
  const out = stoppedRun();
  edit(join(out, 'config.yaml'), 'learningRate: 0.015', 'learningRate: 0.001');
  await expect(resume(out)).rejects.toThrow(/config.yaml has been edited \(learningRate was 0.015\)/);
  expect(modelIn(out).equals(modelIn(HALF_WAY))).toBe(true);
});
