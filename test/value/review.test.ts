import { describe, expect, test } from 'vitest';
import { aggressor, opponentAgent, random, reviewGame } from '../../agents/index.ts';
import { LuckMeter } from '../../agents/review/luck.ts';
import { legalChoice } from '../../env/game/legal.ts';
import { createGame, Rng, replay } from '../../env/index.ts';
import { reviewText } from '../../evaluation/text/review.ts';
import { loadConsul, loadGeneral } from '../../models/index.ts';
import { ValueNetwork } from '../../models/value/network.ts';
import { builtIn } from '../../scenarios/index.ts';

const consul = await loadConsul();

function recordOf(south, north, battle, seed, turns = 200) {
  const game = createGame(builtIn(battle), { seed });
  const rng = new Rng(seed);
  while (game.toAct && game.turn <= turns) game.step((game.toAct === 'south' ? south : north).act(game.look(), rng));
  return game.record();
}

/** South's heavy infantry stands beside an enemy's last block, and one banner wins. */
function duel(actions, dice) {
  const army = (units) => ({
    name: 'Army',
    hand: 2,
    banners: 1,
    cards: ['order-two-units-center', 'order-two-units-left'],
    units,
  });
  const scenario = {
    name: 'Duel',
    first: 'south',
    south: army([{ hex: 'D7', type: 'HI', blocks: 1 }]),
    north: army([{ hex: 'E7', type: 'HI', blocks: 1 }]),
  };
  const game = createGame(scenario, { seed: 1, dice });
  for (const action of actions) game.step(action);
  return game;
}

describe('luck', () => {
  test('has a mean of zero, and changes nothing in the game', () => {
    const network = new ValueNetwork(consul.weights);
    const terms = [];
    for (let seed = 0; seed < 8; seed++) {
      const record = recordOf(aggressor, aggressor, seed % 2 ? 'ticinus' : 'zama', seed);
      const { state } = replay(record, { steps: 0 });
      const meter = new LuckMeter(network, state, seed);
      for (const action of record.actions) terms.push(meter.choose(legalChoice(state, action)));
      expect(state.cells).toEqual(replay(record).state.cells);
    }
    const spread = Math.sqrt(terms.reduce((sum, term) => sum + term * term, 0));
    expect(spread).toBeGreaterThan(0.5);
    expect(Math.abs(terms.reduce((sum, term) => sum + term, 0))).toBeLessThan(3 * spread);
  });

  test('is with the side whose roll misses least', () => {
    const luckWith = (dice) => {
      const game = duel(['card order-two-units-center', 'order D7', 'done', 'select D7'], dice);
      return reviewGame(game.record(), consul, { simulations: 16 }).turns[0].luck;
    };
    expect(luckWith(['sword', 'green', 'green', 'green', 'green'])).toBeGreaterThan(0.03);
    expect(luckWith([...Array(5).fill('green'), 'sword'])).toBeLessThan(-0.5);
  });
});

describe('a review', () => {
  const planner = opponentAgent({ model: consul, simulations: 16 });
  const record = recordOf(random, planner, 'ticinus', 3);
  const review = reviewGame(record, consul, { simulations: 32 });

  test('finds the worse player', () => {
    // A lost position has little to give away, so only the first turns tell.
    const lost = { south: 0, north: 0 };
    for (let seed = 0; seed < 6; seed++) {
      const { sides } = reviewGame(recordOf(random, planner, 'akragas', seed, 8), consul, { simulations: 32 });
      for (const side of ['south', 'north']) lost[side] += sides[side].loss;
    }
    expect(lost.south).toBeGreaterThan(3 * lost.north);
  });

  test('splits the result exactly', () => {
    const { start, luck, skill, end, sides, turns } = review;
    expect([end, start + luck + skill]).toEqual([0, expect.closeTo(0, 9)]);
    expect(skill).toBeLessThan(0);
    expect(sides.south.luck - sides.north.luck).toBeCloseTo(luck, 9);
    expect(turns.map(({ turn }) => turn)).toEqual(turns.map((_, place) => place + 1));
    expect(reviewGame(record, consul, { simulations: 32 })).toEqual(review);
  });

  test('gives lines that can be played from their step, with the right words', () => {
    const lapses = review.turns.flatMap((turn) => turn.lapses);
    expect(lapses.length).toBeGreaterThan(2);
    for (const { step, side, played, better } of lapses) {
      expect(played.map(({ action }) => action)).toEqual(record.actions.slice(step, step + played.length));
      const game = replay(record, { steps: step });
      for (const { action, text } of better) {
        expect([game.toAct, game.describe(action)]).toEqual([side, text]);
        game.step(action);
      }
    }
  });

  test('finds a planted blunder, and the attack that was missed', () => {
    const record = duel(['card order-two-units-center', 'order D7', 'done', 'done']).record();
    const review = reviewGame(record, consul, { simulations: 64 });
    expect(review.turns[0]).toMatchObject({ side: 'south', grade: 'blunder' });
    expect(review.turns[0].lapses.at(-1).better.map(({ text }) => text)).toEqual(['select D7']);
    expect(review.result).toBeNull();
    expect(reviewText(review, record)).toMatch(/not finished[\s\S]*Played: done\n {2}Better: select D7/);
  });

  test('judges a choice the same whatever dice follow it', () => {
    const reviews = [['sword'], Array(5).fill('green')].map((dice) => {
      const game = duel(['card order-two-units-center', 'order D7', 'done', 'select D7'], dice);
      return reviewGame(game.record(), consul, { simulations: 16 }).turns[0];
    });
    expect(reviews[1].luck).toBeLessThan(reviews[0].luck);
    expect([reviews[0].grade, reviews[1].loss]).toEqual(['good', reviews[0].loss]);
  });

  test('takes a game with no move, and refuses a policy network', async () => {
    const empty = duel([]).record();
    expect(reviewGame(empty, consul)).toMatchObject({ turns: [], skill: expect.closeTo(0, 9) });
    const general = await loadGeneral();
    expect(() => reviewGame(empty, general)).toThrow('needs a value model');
  });
});
