import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { levelAgent, random, searchAgent } from '../../agents/index.ts';
import { scriptedGuide } from '../../agents/search/scripted-guide.ts';
import { loadGeneral } from '../../models/index.ts';
import { loadScenarioSet } from '../../scenarios/set.ts';
import { createInlinePool, playMatch, playTournament, studyBalance, train } from '../../training/index.ts';
import { newFolder } from '../training/support.ts';

// Refusals come before any connection, so this is never read as an address.
const redis = 'unused';
const pool = createInlinePool();
const model = await loadGeneral();
const match = (options) => playMatch('random', 'random', { games: 2, maxTurns: 1, ...options });

test.each([
  ['--workers has no effect with --redis', () => match({ redis, workers: 2 })],
  ['workers has no effect beside a pool', () => match({ pool, workers: 2 })],
  ['redis has no effect beside a pool', () => match({ pool, redis })],
  ['--redis-wait has no effect', () => playTournament(['random'], { redisWait: 5 })],
  ['--margin has no effect', () => match({ margin: 0.1 })],
  ['--time-limit has no effect', () => studyBalance('akragas', { timeLimit: 5 })],
  ['this thread, so workers has no effect', () => playMatch(random, 'random', { workers: 2 })],
  ['this thread, so redis has no effect', () => playMatch(random, 'random', { redis })],
  [
    'with and without have no effect',
    async () => match({ scenario: await loadScenarioSet(['zama']), with: 'optional' }),
  ],
  ['againstSwitches has no effect', () => studyBalance('zama', { againstSwitches: { with: 'optional' } })],
  ['no temperature', async () => searchAgent({ model, temperature: 1 } as never)],
  ['by a model or by a guide', async () => searchAgent({ model, guide: scriptedGuide })],
  ['this search has none', async () => searchAgent({ evaluate: () => 0 } as never)],
  ['temperature would have no effect', async () => levelAgent(2, model, { temperature: 1 } as never)],
  ['simulations would have no effect', async () => levelAgent(5, model, { simulations: 8 } as never)],
])('a refusal says: %s', (message, call) => expect(call()).rejects.toThrow(message));

test.each([
  ['--workers has no effect with --redis', {}, { redis, workers: 1 }],
  ['--redis-wait has no effect', {}, { redisWait: 5 }],
  ['main thread, so --workers has no effect', { backend: 'tensorflow' } as const, { workers: 2 }],
])('training is refused before it makes a folder: %s', async (message, settings, options) => {
  const out = join(newFolder(), 'run');
  await expect(train(settings, { ...options, out })).rejects.toThrow(message);
  expect(existsSync(out)).toBe(false);
});

test('the same options are taken where they have an effect', async () => {
  const options = { games: 2, maxTurns: 1, workers: 1, timeLimit: 5, untilDecided: true, margin: 0.1 };
  expect((await playMatch(random, 'random', options)).games).toBe(2);
});
