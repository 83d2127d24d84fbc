// What environment 1 stored of the battles and rules that have changed since. `ends.json` is how it saw each record end.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createGuest, loadAgent } from '../../agents/index.ts';
import { createGame, ENVIRONMENT_VERSION, Rng, replay, resample, restoreGame } from '../../env/index.ts';
import { loadScenario } from '../../scenarios/index.ts';
import { readCheckpoint } from '../../training/run/checkpoint.ts';
import { newFolder } from '../support/outside.ts';
import { stored, storedJson } from './support.ts';

const ENDS = storedJson('ends.json');

function endOf(game) {
  const { units, leaders, banners, turn } = game.view('south');
  const pieces = [...units, ...leaders].map(({ id, hex, blocks = 1 }) => `${id} ${hex} ${blocks}`).join(', ');
  return { turn, banners, pieces };
}

test.each(['zama-legion', 'zama', 'objective'])('a record replays to the same end: %s', (name) => {
  const record = storedJson(`record-${name}.json`);
  const game = replay(record);
  expect(ENDS[name]).toMatchObject(endOf(game));
  const again = JSON.parse(JSON.stringify(game.record()));
  expect(again.environment).toBe(ENVIRONMENT_VERSION);
  expect(endOf(replay(again))).toEqual(endOf(game));
  expect(() => replay({ ...record, environment: ENVIRONMENT_VERSION }), "under today's rules").toThrow('The record');
});

test.each([
  ['zama-legion', 'lanes'],
  ['zama', 'optional'],
])('a save of %s plays on to the same end, however often it is saved again', async (name, on) => {
  const scenario = await loadScenario(name, { with: on });
  let game = restoreGame(scenario, readFileSync(stored(`save-${name}.bin`)));
  for (const [place, action] of storedJson(`record-${name}.json`).actions.slice(ENDS[name].saved).entries()) {
    if (place % 50 === 0) game = restoreGame(scenario, game.save());
    game.step(action);
  }
  expect(ENDS[name]).toMatchObject(endOf(game));
});

test('a save is still refused for other rules than its own', async () => {
  const scenario = await loadScenario('zama-legion');
  expect(() => restoreGame(scenario, readFileSync(stored('save-zama-legion.bin')))).toThrow('with these rules');
});

test("a view taken in a special rule's step gives the same position", () => {
  const view = storedJson('view-zama-legion.json');
  const { units, hand, legal, decision } = view;
  expect(resample(view, new Rng(1)).view()).toMatchObject({ units, hand, legal, decision });
});

const open = (position, scenario = 'zama-legion') =>
  createGuest().send({ type: 'open', scenario, with: ['optional'], bot: 'north', position });

test('a position opened by name is of the earlier battle, and so are those that follow from it', async () => {
  const first = await open(storedJson('position.json'));
  expect(first.position).toMatchObject({ environment: 1, counters: [] });
  expect(await open(first.position)).toEqual(first);
  expect((await open(storedJson('position.json'), { extends: 'zama-legion' })).board).toEqual(first.board);
});

test("a position of today is of today's battle, even if a front end drops its environment", async () => {
  const { hand } = createGame(await loadScenario('zama-legion')).view('north');
  const first = await open({ hand });
  const { environment, ...rest } = first.position;
  expect(environment).toBe(ENVIRONMENT_VERSION);
  expect(first.board.units.filter(({ blocks }) => blocks === 8)).toHaveLength(16);
  expect(await open(rest)).toEqual(first);
  expect(await open({ hand, environment: ENVIRONMENT_VERSION + 1 })).toMatchObject({ ok: false });
});

test('a checkpoint keeps the rules that its run began with', async () => {
  const { battles } = await readCheckpoint(join(stored('legion-run'), 'checkpoint.bin'));
  expect(battles.set.scenarios[0].rules).toContainEqual(expect.objectContaining({ rule: 'tempers', testsAt: 'stop' }));
});

test('the earlier battle still loads, under a name of its own', async () => {
  const { south, north } = storedJson('record-zama-legion.json').scenario;
  expect(await loadScenario('zama-legion-1')).toMatchObject({ south, north });
});

// A real export is too large to keep, so this one only hands back the view that it is given.
test('an export is given views that its own engine accepts', async () => {
  const file = join(newFolder(), 'opponent.mjs');
  const lines = ['const info = { environment: 1 }', 'function createOpponent() {}', 'default { act: (view) => view }'];
  writeFileSync(file, lines.map((line) => `export ${line};`).join('\n'));
  const record = storedJson('record-zama.json');
  const view = (await loadAgent(file)).act(replay(record, { steps: 0 }).look(), new Rng(1));
  expect([view.environment, view.scenario]).toEqual([1, record.scenario]);
});
