import { expect, test } from 'vitest';
import { aggressor, loadAgent, searchAgent } from '../../../agents/index.ts';
import { createGame, Rng } from '../../../env/index.ts';
import { loadScenario } from '../../../scenarios/index.ts';
import { play } from '../../support/table.ts';

const akragas = await loadScenario('akragas');

test.each(['search:simulations=16', 'imperator:simulations=16'])('%s reports the move that it plays', async (name) => {
  const agent = await loadAgent(name);
  const game = createGame(akragas, { seed: 1, askAlways: true });
  let spent = 0;
  while (game.turn <= 1) {
    const { action, options } = agent.analyse?.(game.look(), new Rng(1)) ?? expect.unreachable();
    const playouts = options.reduce((sum, option) => sum + option.playouts, 0);
    expect(action).toBe(agent.act(game.look(), new Rng(1)));
    expect(options.map((option) => option.action)).toEqual(game.legalActions());
    expect(playouts).toBeLessThanOrEqual(16);
    for (const { value, playouts } of options) expect(value === null || Math.abs(value) > 1).toBe(playouts === 0);
    spent += playouts;
    game.step(action);
  }
  expect(spent).toBeGreaterThan(16);
});

test('a value is what the option is worth to the side to act', () => {
  const game = play({ south: 'D7 HI', north: 'E7 LI 1', banners: { south: 1 } }, 'orders D7; battles');
  const guide = {
    act: aggressor.act,
    logits: (view) => view.legalActions().map(() => 0),
    value: () => 0,
    style: { turns: 1 },
  };
  const { action, options } = searchAgent({ guide, simulations: 256 }).analyse(game.look(), new Rng(1));
  const values = Object.fromEntries(options.map((option) => [game.describe(option.action), option.value]));
  expect(game.describe(action)).toBe('select D7');
  // Five dice win with a green, and with a sword too unless the unit evades.
  expect(values['select D7']).toBeGreaterThan(0.5);
  expect(values.done).toBeCloseTo(0, 9);
});

test('an agent that does not search has nothing to report', async () => {
  const names = ['tactician', 'general', 'level3', 'level5'];
  const agents = await Promise.all(names.map(loadAgent));
  expect(agents.map(({ analyse }) => typeof analyse)).toEqual(['undefined', 'undefined', 'undefined', 'function']);
});
