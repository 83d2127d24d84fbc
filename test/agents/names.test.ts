import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { aggressor, exportJs, loadAgent, networkAgent, resolveAgent } from '../../agents/index.ts';
import { CANDIDATE_LAYOUT, InputError } from '../../env/index.ts';
import { createModel, makeModelFile } from '../../models/index.ts';
import { loadRecords, playMatch } from '../../training/index.ts';
import { file, folder, sharedPool } from '../evaluation/support.ts';

const { contextSize, rowSize } = CANDIDATE_LAYOUT;
const model = createModel({ width: 8, depth: 1, contextSize, rowSize }, 1);
const weights = file('model.safetensors', makeModelFile(model));
const exported = file('opponent.mjs', await exportJs(model));
const pool = sharedPool(1);

test('a name is read whatever its case and spaces', async () => {
  expect(await loadAgent(' Aggressor ')).toBe(aggressor);
});

test('options follow a name, and a path may hold a colon', async () => {
  const path = join(folder(), 'run 10:30.safetensors');
  writeFileSync(path, makeModelFile(model));
  expect(await resolveAgent(path)).toMatchObject({ name: path, temperature: undefined });
  for (const options of ['temperature=0.5,name=net', 'temperature = 0.5:name=net'])
    expect(await resolveAgent(`${path}:${options}`)).toMatchObject({ name: 'net', temperature: 0.5 });
});

test('a network plays the same games as a file, a run folder, an export and an object', async () => {
  const play = async (agent) => {
    const record = folder();
    await playMatch(agent, 'random', { pool, games: 2, maxTurns: 10, record });
    return (await loadRecords(record)).map(({ actions }) => actions);
  };
  const expected = await play(networkAgent(model, { temperature: 0 }));
  for (const name of [weights, dirname(weights), exported])
    expect(await play(`${name}:temperature=0`)).toEqual(expected);
  expect(await play(weights)).not.toEqual(expected);
});

test("a module's createOpponent gets the options", async () => {
  const source = 'export const createOpponent = (options) => ({ name: JSON.stringify(options), act() {} });';
  const agent = await loadAgent(`${file('maker.mjs', source)}:depth=2,style=bold,fast=true`);
  expect(JSON.parse(agent.name)).toEqual({ depth: 2, style: 'bold', fast: true });
});

test.each([
  ['an unknown name', 'hannibal', /no agent "hannibal".*random, aggressor, tactician/],
  ['a property of every object', 'constructor', /no agent "constructor"/],
  ['an unknown option', 'aggressor:ms=5', /aggressor has no option "ms"/],
  ['an option with no value', 'aggressor:fast', /NAME:key=value/],
  ['a bad temperature', `${weights}:temperature=hot`, /from 0 up, not "hot"/],
  ["an export's unknown option", `${exported}:heat=1`, /no option "heat"/],
  ['a missing model', 'absent.safetensors', /absent.safetensors.*no such file/],
  ['a folder with no model', folder(), /model.safetensors.*no such file/],
  ['a broken model', file('broken.safetensors', 'not a model'), /broken.safetensors/],
  ['a missing module', 'absent.mjs', /absent.mjs.*no such file/],
  ['a module that does not parse', file('typo.mjs', 'export default {'), /typo.mjs cannot be loaded/],
  ['a module with no agent', file('empty.mjs', 'export const x = 1;'), /default export must be an agent/],
  ['an option for a plain module', `${file('plain.mjs', 'export default { act() {} };')}:x=1`, /no option "x"/],
  ['no command', 'cmd: ', /Give a command/],
  ['a missing program', `cmd:${join(folder(), 'absent')} x`, /no program ".*absent"/],
])('%s is refused with its cause', async (_, name, message) => {
  const error = await loadAgent(name).catch((refusal) => refusal);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});
