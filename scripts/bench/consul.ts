import { loadAgent } from '../../agents/open.node.ts';
import { reviewGame } from '../../agents/review/review.ts';
import { tactician } from '../../agents/scripted/index.ts';
import { createGame } from '../../env/game/game.ts';
import { DEFAULT_MAX_TURNS } from '../../env/gym/options.ts';
import { Rng } from '../../env/random.ts';
import { loadConsul } from '../../models/load.node.ts';
import { type Benchmark, type Figure, secondsFor } from './benchmark.ts';
import { turnFigures } from './search.ts';

export const consul: Benchmark = async (options) => {
  const figures: Figure[] = [];
  for (const name of ['consul:ms=50', 'consul:search=false', 'consul'])
    figures.push(...(await turnFigures(name, await loadAgent(name), options)));
  return figures;
};

/** Of one whole game between two tacticians, with no warm-up. */
export const review: Benchmark = async ({ scenarios: [scenario] }) => {
  const game = createGame(scenario, { seed: 1 });
  const rng = new Rng(1);
  while (game.toAct && game.turn <= DEFAULT_MAX_TURNS) game.step(tactician.act(game.look(), rng));
  const model = await loadConsul();
  const value = await secondsFor(() => reviewGame(game.record(), model));
  return [{ name: `Review of ${game.turn} turns`, value, unit: 's' }];
};
