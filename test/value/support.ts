import { createGame, Rng } from '../../env/index.ts';
import { TABLE_ROWS, TABLE_SCALE, WIDTH } from '../../models/value/layout.ts';
import { makeValueModel } from '../../models/value/model.ts';
import { generateScenario } from '../../scenarios/index.ts';
import { BATTLES } from '../agents/scripted/games.ts';

/** Every row says something, and the table's rows are ones that 16 bits hold exactly. */
export function noisyModel(seed = 1) {
  const model = makeValueModel(seed);
  const rng = new Rng(seed);
  for (const [at, weight] of model.weights.entries()) {
    const noisy = weight + 0.05 * (rng.float() - 0.5);
    model.weights[at] = at < TABLE_ROWS * WIDTH ? Math.round(noisy * TABLE_SCALE) / TABLE_SCALE : noisy;
  }
  return model;
}

export const SCENARIOS = [
  ...BATTLES.map(({ scenario }) => scenario),
  ...[1, 2, 3, 4].map((seed) => generateScenario(seed)),
];

/** A game of random play, at each of its decisions. */
export function* decisions(scenario, seed, most) {
  const game = createGame(scenario, { seed, log: false });
  const rng = new Rng(seed);
  for (let step = 0; step < most && game.toAct; step++) {
    yield game;
    game.step(rng.pick(game.legalActions()));
  }
}
