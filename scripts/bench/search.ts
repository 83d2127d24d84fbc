import { loadAgent } from '../../agents/open.node.ts';
import { tactician } from '../../agents/scripted/index.ts';
import { createGame } from '../../env/game/game.ts';
import type { Agent } from '../../env/game/view.ts';
import { DEFAULT_MAX_TURNS } from '../../env/gym/options.ts';
import { Rng } from '../../env/random.ts';
import type { Scenario } from '../../env/scenario.ts';
import type { Benchmark, BenchOptions, Figure } from './benchmark.ts';

/** Plays the tactician, and gives the milliseconds of each of the agent's turns, with its defence in the turn before. */
async function timeTurns(agent: Agent, scenario: Scenario, seed: number): Promise<number[]> {
  const game = createGame(scenario, { seed, log: false });
  const seat = seed & 1;
  const rng = new Rng(seed);
  const turns: number[] = [];
  while (game.toAct && game.turn <= DEFAULT_MAX_TURNS) {
    const view = game.look();
    const start = performance.now();
    const action = await (view.seat === seat ? agent : tactician).act(view, rng);
    const turn = game.state.turnsOf(seat) + (game.state.active === seat ? 0 : 1);
    if (view.seat === seat) turns[turn] = (turns[turn] ?? 0) + performance.now() - start;
    game.step(action);
  }
  return Object.values(turns);
}

/** Whole games, at least one, with no warm-up: a front end's first turn gets none. */
export async function turnFigures(name: string, agent: Agent, { scenarios, seconds }: BenchOptions): Promise<Figure[]> {
  const turns: number[] = [];
  const end = performance.now() + 1000 * seconds;
  for (let seed = 0; seed === 0 || performance.now() < end; seed++)
    turns.push(...(await timeTurns(agent, scenarios[seed % scenarios.length], seed)));
  return [
    { name: `${name}, mean turn`, value: turns.reduce((sum, ms) => sum + ms) / turns.length, unit: 'ms' },
    { name: `${name}, worst turn`, value: Math.max(...turns), unit: 'ms' },
  ];
}

/** At the default budgets. */
export const search: Benchmark = async (options) => {
  const figures = [];
  for (const name of ['search', 'imperator'])
    figures.push(...(await turnFigures(name, await loadAgent(name), options)));
  return figures;
};
