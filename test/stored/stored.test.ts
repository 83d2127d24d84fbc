// The files beside this one were written in the first format of each kind. They must keep opening: never regenerate them.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { networkAgent } from '../../agents/index.ts';
import { createGame, Rng, replay } from '../../env/index.ts';
import { loadModel } from '../../models/index.ts';
import { loadScenario } from '../../scenarios/index.ts';
import { resumeTraining } from '../../training/index.ts';
import { newFolder } from '../training/support.ts';

const stored = (name) => join(import.meta.dirname, 'format-1', name);

test('a scenario file opens with all its units and rules', async () => {
  const { south, north, rules } = await loadScenario(stored('battle.yaml'));
  expect([south.units.length, north.units.length, rules.length]).toEqual([10, 18, 28]);
});

test('a record plays to its result', () => {
  const record = JSON.parse(readFileSync(stored('record.json'), 'utf8'));
  expect(['south', 'north']).toContain(record.result);
  expect(replay(record).result).toBe(record.result);
});

test('a model plays', async () => {
  const game = createGame(await loadScenario('akragas'));
  const agent = networkAgent(await loadModel(stored('run')));
  expect(game.legalActions()).toContain(agent.act(game.look(), new Rng(1)));
});

test('a run that was stopped half way goes on to its end', async () => {
  const folder = newFolder();
  cpSync(stored('run'), folder, { recursive: true });
  expect(await resumeTraining(folder, { workers: 1 })).toMatchObject({ finished: true, steps: 200 });
});
