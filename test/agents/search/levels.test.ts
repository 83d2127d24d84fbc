import { expect, test } from 'vitest';
import { levelAgent, networkAgent } from '../../../agents/index.ts';
import { createGame, Rng } from '../../../env/index.ts';
import { loadGeneral } from '../../../models/load.node.ts';
import { loadScenario } from '../../../scenarios/index.ts';

const model = await loadGeneral();
const best = networkAgent(model, { temperature: 0 });
const scenario = await loadScenario('akragas');

test('lower levels stray from the best action more often, but never into waste', () => {
  const levels = [1, 2, 3, 4].map((level) => ({ agent: levelAgent(level, model), strays: [] as string[] }));
  const rng = new Rng(1);
  for (let seed = 0; seed < 4; seed++) {
    const game = createGame(scenario, { seed });
    while (game.toAct && game.turn <= 30) {
      const action = best.act(game.look(), rng);
      for (const { agent, strays } of levels) {
        const chosen = agent.act(game.look(), rng);
        if (chosen !== action) strays.push(`${game.state.active === game.state.chooser} ${game.describe(chosen)}`);
      }
      game.step(action);
    }
  }
  const counts = levels.map(({ strays }) => strays.length);
  expect(counts).toEqual(counts.toSorted((one, other) => other - one));
  expect(counts[0]).toBeGreaterThan(counts[3]);
  const waste = /done|decline|true card first-strike|(order|select) leader/;
  expect(
    levels
      .slice(0, 3)
      .flatMap(({ strays }) => strays)
      .filter((text) => waste.test(text)),
  ).toEqual([]);
});
