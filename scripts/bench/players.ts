import { networkAgent } from '../../agents/network.ts';
import { SCRIPTED } from '../../agents/scripted/index.ts';
import { createGame } from '../../env/game/game.ts';
import type { Agent, View } from '../../env/game/view.ts';
import { DEFAULT_MAX_TURNS } from '../../env/gym/options.ts';
import { Rng } from '../../env/random.ts';
import type { Scenario } from '../../env/scenario.ts';
import { makeModel } from '../../models/make.ts';
import type { Model } from '../../models/model.ts';
import { type Benchmark, perSecond } from './benchmark.ts';

/** The positions of games between two tacticians. */
export function benchPositions(scenarios: Scenario[]): View[] {
  const rng = new Rng(1);
  const views: View[] = [];
  for (let seed = 0; views.length < 2000; seed++) {
    const game = createGame(scenarios[seed % scenarios.length], { seed, log: false });
    while (game.toAct && game.turn <= DEFAULT_MAX_TURNS) {
      views.push(game.look());
      game.step(SCRIPTED.tactician.act(game.look(), rng));
    }
  }
  return views;
}

export const quickModel = (): Model => makeModel({ seed: 1 });

/** Each player decides in the same positions. */
export const players: Benchmark = ({ scenarios, seconds }) => {
  const rng = new Rng(1);
  const views = benchPositions(scenarios);
  const network = networkAgent(quickModel(), { name: 'a quick network' });
  return [SCRIPTED.aggressor, SCRIPTED.tactician, network].map((agent: Agent) => {
    const value = perSecond(seconds, () => {
      for (const view of views) agent.act(view, rng);
      return views.length;
    });
    return { name: `act, ${agent.name}`, value, unit: 'decisions/s' };
  });
};
