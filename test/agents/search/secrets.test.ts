import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AGENT_NAMES, aggressor, loadAgent } from '../../../agents/index.ts';
import { createGame, Rng, type SideName } from '../../../env/index.ts';
import { disguise } from '../../support/secrets.ts';
import { BATTLES } from '../scripted/games.ts';

const withSmallBudget = (name) => (name === 'search' || name === 'imperator' ? `${name}:simulations=12` : name);

test.for(AGENT_NAMES)('%s chooses the same when only hidden cards and dice to come change', async (name) => {
  // Two copies, so that neither can answer from its memory of the other's game.
  const [agent, double] = [await loadAgent(withSmallBudget(name)), await loadAgent(withSmallBudget(name))];
  let otherHands = 0;
  const property = fc.property(fc.constantFrom(...BATTLES), fc.nat(), fc.nat(60), ({ scenario }, seed, steps) => {
    const game = createGame(scenario, { seed });
    const rng = new Rng(seed);
    for (let step = 0; step < steps && game.toAct; step++) game.step(aggressor.act(game.look(), rng));
    for (let step = 0; step < 2 && game.toAct; step++) {
      const enemy: SideName = game.toAct === 'south' ? 'north' : 'south';
      const twin = disguise(game, game.toAct, rng);
      if (`${twin.view(enemy).hand}` !== `${game.view(enemy).hand}`) otherHands++;
      const action = agent.act(game.look(), new Rng(seed, step));
      expect(double.act(twin.look(), new Rng(seed, step))).toBe(action);
      game.step(action as number);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 10 });
  expect(otherHands).toBeGreaterThan(5);
});
