import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { acies, example, newFolder } from '../../training/support.ts';

const root = resolve(import.meta.dirname, '../../..');

const node = (cwd, ...args) => spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });

function folderWithPackages() {
  const cwd = newFolder();
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(root, join(cwd, 'node_modules/acies'));
  symlinkSync(join(root, 'node_modules/zod'), join(cwd, 'node_modules/zod'));
  return cwd;
}

test('the shipped network is exported to the working folder, and an earlier export is replaced', async () => {
  const cwd = newFolder();
  for (const format of ['js', 'onnx', 'onnx', 'tfjs', 'tfjs'])
    expect(acies(cwd, 'export', 'general', '--format', format).stderr).toBe('');
  const { files } = JSON.parse(acies(cwd, 'export', 'level2', '--out', 'bots/', '--json').stdout);
  expect(readdirSync(cwd).sort()).toEqual([
    'bots',
    'general-tfjs',
    'general.d.mts',
    'general.mjs',
    'general.onnx',
    'general.onnx.json',
  ]);
  expect((await import(join(cwd, files[0]))).info).toMatchObject({ name: 'level2', strength: { level: 2 } });
});

test.each([
  ['js', 'bot.js', 'bot.d.ts'],
  ['onnx', 'bot.onnx', 'bot.onnx'],
  ['onnx', 'bot.onnx', 'bot.onnx.json'],
  ['tfjs', '.', 'model.json'],
  ['tfjs', '.', 'weights.bin'],
])('--format %s --out %s writes nothing where a %s of the user is in the way', (format, out, own) => {
  const cwd = newFolder();
  writeFileSync(join(cwd, own), 'mine');
  const { status, stderr } = acies(cwd, 'export', 'general', '--format', format, '--out', out);
  expect([status, readdirSync(cwd), readFileSync(join(cwd, own), 'utf8')]).toEqual([2, [own], 'mine']);
  expect(stderr).toContain(`${own}: something is there already`);
});

test.each([
  ['tactician', /not a network/],
  ['imperator --format onnx', /holds only a network/],
  ['level2 --temperature 1', /a level or by a temperature/],
  ['general --plugin missing.mjs', /no plug-in file missing.mjs/],
  ['general --plugin disk.mjs', /imports "node:fs"/],
])('acies export %s is refused', (line, cause) => {
  const cwd = newFolder();
  writeFileSync(join(cwd, 'disk.mjs'), `import fs from 'node:fs'; export default () => fs.existsSync('x') ? [] : [];`);
  const { status, stderr } = acies(cwd, 'export', ...line.split(' '));
  expect([status, readdirSync(cwd)]).toEqual([2, ['disk.mjs']]);
  expect(stderr).toMatch(cause);
});

test('a plug-in that imports acies/env and zod gets those inside the export', async () => {
  const cwd = folderWithPackages();
  writeFileSync(
    join(cwd, 'quiet.mjs'),
    `import { registerRule } from 'acies/env';
     import { z } from 'zod';
     registerRule({ name: 'quiet', summary: '', parameters: { hush: z.int().default(1) }, apply() {} });
     export default [];`,
  );
  expect(acies(cwd, 'export', 'general', '--plugin', 'quiet.mjs').stderr).toBe('');
  const { loadScenario } = await import(join(cwd, 'general.mjs'));
  expect((await loadScenario('akragas', { with: ['quiet'] })).rules).toMatchObject([{ rule: 'quiet' }]);
});

test("the declarations import nothing, name what the module exports, and fit the library's own types", async () => {
  const cwd = folderWithPackages();
  acies(cwd, 'export', 'general');
  expect(readFileSync(join(cwd, 'general.d.mts'), 'utf8')).not.toMatch(/\bimport\b/);
  const names = Object.keys(await import(join(cwd, 'general.mjs')));
  writeFileSync(
    join(cwd, 'user.mts'),
    `import type * as agents from 'acies/agents';
     import type * as env from 'acies/env';
     import * as bot from './general.mjs';
     const names: Record<keyof typeof bot, 1> = { ${names.map((name) => `${name}: 1`)} };
     const agent: env.Agent = bot.default;
     const game: bot.Game = {} as env.Game;
     const message: bot.Message = {} as agents.Message;
     const reply: bot.Reply = {} as agents.Reply;
     const strength: Record<keyof agents.Strength, 1> = {} as Record<keyof bot.OpponentOptions, 1>;
     const answer = await bot.createGuest({ level: 2 }).send({ type: 'move', from: 'C7', to: 'D7' });
     if (answer.ok && answer.waiting?.for === 'dice') answer.waiting.count.toFixed();
     const advice = await bot.createGuest().send({} as agents.Question);
     if (advice.ok) advice.ranked[0].winChance.toFixed();
     // @ts-expect-error
     bot.createGuest().send({ type: 'card', card: 'joker' });`,
  );
  const tsc = join(root, 'node_modules/typescript/bin/tsc');
  expect(node(cwd, tsc, '--noEmit', '--strict', '--module', 'nodenext', 'user.mts')).toMatchObject({
    status: 0,
    stdout: '',
  });
});

test('the example beats a random player from the ONNX file, with the tensors of a guest', () => {
  const cwd = newFolder();
  acies(cwd, 'export', 'general', '--format', 'onnx');
  const { stdout, stderr } = node(cwd, example('onnx-battle.mjs'), 'general.onnx');
  expect(stdout, stderr).toMatch(/^The bot won by \d banners to \d, in turn \d+/);
});
