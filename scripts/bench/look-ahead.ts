import { aggressor } from '../../agents/scripted/index.ts';
import { createGame, type Game } from '../../env/game/game.ts';
import { DEFAULT_MAX_TURNS } from '../../env/gym/options.ts';
import { Rng } from '../../env/random.ts';
import type { Scenario } from '../../env/scenario.ts';
import type { Action } from '../../env/state/actions.ts';
import { type Benchmark, perSecond } from './benchmark.ts';

const ROLLS = 256;

/** Every decision and every roll of some games between aggressors, who fight as real players do. */
function sampleNodes(scenarios: Scenario[], rng: Rng) {
  const decisions: { game: Game; action: Action }[] = [];
  const rolls: Game[] = [];
  for (let seed = 0; seed < ROLLS && rolls.length < ROLLS; seed++) {
    const game = createGame(scenarios[seed % scenarios.length], { seed, log: false });
    while (game.toAct && game.turn <= DEFAULT_MAX_TURNS) {
      const action = aggressor.act(game.look(), rng);
      decisions.push({ game: game.clone(), action });
      for (game.stepUntilRoll(action); game.roll; game.rollDice()) rolls.push(game.clone());
    }
  }
  return { decisions, rolls };
}

/** Each row includes the copy that a search would make first. */
export const lookAhead: Benchmark = ({ scenarios, seconds }) => {
  const rng = new Rng(4);
  const { decisions, rolls } = sampleNodes(scenarios, rng);
  const row = <Node>(
    name: string,
    unit: string,
    nodes: Node[],
    visit: (node: Node) => unknown,
    each = nodes.length,
  ) => {
    const value = perSecond(seconds, () => {
      for (const node of nodes) visit(node);
      return each;
    });
    return { name, value, unit };
  };
  const expand = (game: Game) => {
    for (const outcome of game.outcomes()) game.clone().takeOutcome(outcome);
  };
  const outcomes = rolls.reduce((sum, game) => sum + game.outcomes().length, 0);
  return [
    row('clone and step', 'decisions/s', decisions, ({ game, action }) => game.clone().step(action)),
    row('clone and stepUntilRoll', 'decisions/s', decisions, ({ game, action }) => game.clone().stepUntilRoll(action)),
    row('clone and takeOutcome', 'outcomes/s', rolls, expand, outcomes),
    row('fork and rollDice', 'rolls/s', rolls, (game) => game.fork(rng).rollDice()),
    { name: 'distinct outcomes of a roll, mean', value: outcomes / rolls.length, unit: 'outcomes' },
  ];
};
