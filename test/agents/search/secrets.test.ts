import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AGENT_NAMES, aggressor, loadAgent } from '../../../agents/index.ts';
import { createGame, Rng, type SideName } from '../../../env/index.ts';
import { disguise } from '../../support/secrets.ts';
import { BATTLES } from '../scripted/games.ts';

const withSmallBudget = (name) => (name === 'search' || name === 'imperator' ? `${name}:simulations=12` : name);

/** Level 6 is `consul`. Level 7 adds the enemy's reply, and level 8 only more playouts. */
const NAMES = AGENT_NAMES.filter((name) => name !== 'level6' && name !== 'level8');

test.for(NAMES)('%s chooses the same when only hidden cards and dice to come change', async (name) => {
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
  const numRuns = name === 'level7' ? 4 : 10;
  fc.assert(property, { seed: 1, numRuns });
  expect(otherHands).toBeGreaterThan(numRuns / 2);
});
