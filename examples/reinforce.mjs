// A learner of your own: REINFORCE with a learned baseline, by self-play.
//   acies train --learner examples/reinforce.mjs --set games=8 entropy=0.02
import { networkAgent } from 'acies/agents';
import { createGame, deriveSeed, Rng } from 'acies/env';
import { scenarioOfGame } from 'acies/scenarios';
import { batchOf, createOptimiser, lossGradient, predict, stepOptimiser } from 'acies/training';

/** South's lead in tens of blocks, which gives a reward long before any game ends. */
function leadOf(game) {
  const { units } = game.view('south');
  return units.reduce((lead, { side, blocks }) => lead + (side === 'south' ? blocks : -blocks), 0) / 10;
}

/** Each decision with the row that was taken, and the discounted reward that followed for the side that decided. */
function playGame(agent, scenario, seed, { maxTurns, discount }) {
  const game = createGame(scenario, { seed, log: false });
  const rng = new Rng(seed);
  const decisions = [];
  let lead = leadOf(game);
  while (game.toAct && game.turn <= maxTurns) {
    const { turn } = game;
    const view = game.look();
    const action = agent.act(view, rng);
    game.step(action);
    const now = game.turn === turn && game.toAct ? lead : leadOf(game) + game.reward('south');
    decisions.push({ view, row: view.legalActions().indexOf(action), reward: now - lead });
    lead = now;
  }
  let future = 0;
  for (const decision of decisions.toReversed()) {
    future = decision.reward + discount * future;
    decision.target = decision.view.side === 'south' ? future : -future;
  }
  return decisions;
}

export default {
  settings: { games: 4, discount: 0.97, entropy: 0.02, learningRate: 0.01 },

  start: (model) => ({ optimiser: createOptimiser(model, 'adam') }),

  // A task runs on any worker, so it gets all that it needs as plain data.
  tasks: {
    async learnFromGame({ model, battles, settings, index }) {
      const seed = deriveSeed(settings.seed, 'game', index);
      const agent = networkAgent(model, { temperature: 1 });
      const decisions = playGame(agent, scenarioOfGame(battles.set, index, seed), seed, settings);
      const batch = batchOf(
        model,
        decisions.map(({ view }) => view),
      );
      const { values: baselines } = await predict(model, batch);
      const { gradient, loss } = await lossGradient(model, batch, ({ logProbabilities, value }, at) => {
        const { row, target } = decisions[at];
        const entropy = -logProbabilities.reduce((sum, log) => sum + Math.exp(log) * log, 0);
        const gain = (target - baselines[at]) * logProbabilities[row];
        return -gain - settings.entropy * entropy + (value - target) ** 2 / 2;
      });
      return { gradient, loss, count: decisions.length };
    },
  },

  async update(state, { settings, battles, run }, progress) {
    const { model, optimiser, updates } = state;
    const games = await Promise.all(
      Array.from({ length: settings.games }, (_, game) =>
        run('learnFromGame', { model, battles, settings, index: updates * settings.games + game }),
      ),
    );
    const count = games.reduce((sum, game) => sum + game.count, 0);
    const gradients = games.map((game) => game.gradient);
    stepOptimiser(optimiser, model, gradients, { count, learningRate: settings.learningRate * (1 - progress) });
    state.steps += count;
    return { 'losses/total': games.reduce((sum, game) => sum + game.loss, 0) / count };
  },
};
