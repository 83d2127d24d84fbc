import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { InputError } from '../../env/index.ts';
import { parseAssignment, parseSettings, readConfigFile } from '../../training/index.ts';
import { firstCheckpoint } from '../../training/run/prepare.ts';

async function fromFile(text) {
  const file = join(mkdtempSync(join(tmpdir(), 'acies-')), 'config.yaml');
  writeFileSync(file, text);
  return parseSettings(await readConfigFile(file));
}

test('later layers win, and a length in one unit replaces a length in the other', () => {
  const settings = parseSettings({ steps: 5, width: 8, seed: 4 }, { minutes: 2, width: undefined, seed: 0 });
  expect(settings).toMatchObject({ minutes: 2, steps: undefined, width: 8, seed: 0 });
  expect(parseSettings({ minutes: 2 }, { steps: 5 })).toMatchObject({ minutes: undefined, steps: 5 });
  expect(parseSettings()).toMatchObject({ preset: 'quick', minutes: 1, scenario: ['akragas'] });
});

test('a config as people save it reads like a clean one', async () => {
  const clean = await fromFile('scenario: [zama]\nlearningRate: 0.001\nsteps: 1000000\n');
  expect(
    await fromFile('\uFEFF# mine\r\n\r\nScenarios: zama  \r\nlearning-rate:\u00A01e-3\r\nSTEPS: 1e6\r\nwith:\r\n'),
  ).toEqual(clean);
  expect(await fromFile('{"scenario": "zama", "learning_rate": 0.001, "steps": 1000000}')).toEqual(clean);
  expect(await fromFile('')).toEqual(parseSettings());
});

test.each([
  ['widht: 8', /unknown widht \(the settings are .*width/],
  ['width: wide', /width: .*expected number/],
  ['width: 100000', /width: Too big/],
  ['steps: 5\nminutes: 1', /minutes or steps, not both/],
  ['learningRate: 0.1\nlearning-rate: 0.2', /learningRate is given twice/],
  ['format: 2', /format 2/],
  ['- 1', /lines such as/],
  ['width: [', /cannot be read: .*line 1/s],
])('a bad config is refused with its cause: %j', async (text, cause) => {
  await expect(fromFile(text)).rejects.toThrow(InputError);
  await expect(fromFile(text)).rejects.toThrow(cause);
});

test.each([
  [{ games: 2, shards: 3 }, /games must be at least shards/],
  [{ games: 65536, horizon: 65536 }, /games × horizon/],
])('the settings %j are refused before a run starts', async (settings, cause) => {
  await expect(firstCheckpoint(settings)).rejects.toThrow(cause);
});

test('an assignment is one line of a config', () => {
  expect(parseAssignment('final-entropy=1e-2')).toEqual({ finalEntropy: 0.01 });
  expect(() => parseAssignment('width')).toThrow('NAME=VALUE');
});
