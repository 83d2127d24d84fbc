// The files beside this one were written in the first format of each kind. They must keep opening: never regenerate them.
import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createGuest, networkAgent } from '../../agents/index.ts';
import { createGame, Rng, replay, resample } from '../../env/index.ts';
import { loadModel } from '../../models/index.ts';
import { loadScenario } from '../../scenarios/index.ts';
import { resumeTraining } from '../../training/index.ts';
import { newFolder } from '../training/support.ts';
import { stored, storedJson } from './support.ts';

test('a scenario file opens with all its units and rules', async () => {
  const { south, north, rules } = await loadScenario(stored('battle.yaml'));
  expect([south.units.length, north.units.length, rules.length]).toEqual([10, 18, 28]);
});

test('a record plays to its result', () => {
  const record = storedJson('record.json');
  expect(['south', 'north']).toContain(record.result);
  expect(replay(record).result).toBe(record.result);
});

test('a model plays', async () => {
  const game = createGame(await loadScenario('akragas'));
  const agent = networkAgent(await loadModel(stored('run')));
  expect(game.legalActions()).toContain(agent.act(game.look(), new Rng(1)));
});

test("a guest's position is taken up as it was", async () => {
  const position = storedJson('position.json');
  const open = { type: 'open', scenario: 'zama-legion', with: ['optional'], bot: 'north', position } as const;
  expect(await createGuest().send(open)).toMatchObject({ ok: true, turn: 7, position });
});

test('a view gives a game with the same pieces, hand and options', () => {
  const view = storedJson('view.json');
  const { units, hand, legal } = view;
  expect(resample(view, new Rng(1)).view()).toMatchObject({ units, hand, legal });
});

test.each(['run', 'soap-run', 'legion-run'])('a run that was stopped half way goes on to its end: %s', async (run) => {
  const folder = newFolder();
  cpSync(stored(run), folder, { recursive: true });
  expect(await resumeTraining(folder, { workers: 1 })).toMatchObject({ finished: true, steps: 200 });
});
