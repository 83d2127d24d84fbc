// The yardsticks are frozen. A change that moves one of these files makes a new player, which needs a new name.
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { SCRIPTED } from '../../../agents/scripted/index.ts';
import { loadScenarioSet } from '../../../scenarios/index.ts';
import { TRAINED_IDS } from '../../support/battles.ts';
import { BATTLES, both, playOut } from './games.ts';

const GAMES = 2;

test('a game between the tactician and the aggressor, turn by turn', async () => {
  const turns: string[][] = [];
  const game = playOut(BATTLES[0].scenario, { south: 'tactician', north: 'aggressor' }, 1, (now, action) => {
    const { active, banners } = now.view();
    turns[now.turn] ??= [`${now.turn} ${active} ${banners.south}-${banners.north}:`];
    turns[now.turn].push(now.toAct === active ? `${now.describe(action)};` : `(${now.describe(action)})`);
  });
  const lines = [...turns.flatMap((words) => words.join(' ')), `result: ${game.result}`];
  await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot('golden/akragas.txt');
});

test.for(Object.values(SCRIPTED))('$name makes the moves of its version', async ({ name, version }) => {
  const lines = BATTLES.filter(({ scenario }) => TRAINED_IDS.includes(scenario.id)).map(({ label, scenario }) => {
    const digest = createHash('sha256');
    const endings = Array.from({ length: GAMES }, (_, seed) => {
      const game = playOut(scenario, both(name), seed, (now, action) => digest.update(`${now.describe(action)}\n`));
      return `${game.result ?? 'truncated'} in ${game.turn}`;
    });
    return `${label.padEnd(26)} ${digest.digest('hex').slice(0, 16)}  ${endings.join(', ')}\n`;
  });
  await expect(lines.join('')).toMatchFileSnapshot(`golden/${name}-${version}.txt`);
});

test('the tactician and the aggressor make the same moves on the unseen battles', async () => {
  const { scenarios } = await loadScenarioSet(['unseen-v1']);
  const lines = scenarios.map((scenario) => {
    const digest = createHash('sha256');
    const players = { south: 'tactician', north: 'aggressor' };
    const endings = [players, { south: players.north, north: players.south }].map((seated) => {
      const game = playOut(scenario, seated, 0, (now, action) => digest.update(`${now.describe(action)}\n`));
      return `${game.result ?? 'truncated'} in ${game.turn}`;
    });
    return `${scenario.id.padEnd(26)} ${digest.digest('hex').slice(0, 16)}  ${endings.join(', ')}\n`;
  });
  await expect(lines.join('')).toMatchFileSnapshot('golden/unseen-v1.txt');
});
