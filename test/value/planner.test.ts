import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { aggressor, networkAgent, opponentAgent, searchAgent } from '../../agents/index.ts';
import { LEGS, race, resultOf } from '../../agents/planner/race.ts';
import { createGame, distance, hexName, parseHex, Rng, toView } from '../../env/index.ts';
import { makeValueModel } from '../../models/value/model.ts';
import { builtIn, loadPlugins, loadScenario } from '../../scenarios/index.ts';
import { disguise } from '../support/secrets.ts';
import { optionsOf, play } from '../support/table.ts';
import { example } from '../training/support.ts';
import { decisions, noisyModel, SCENARIOS } from './support.ts';

const model = noisyModel();

describe.each([
  ['with no planning', { search: false }],
  ['with planning', { simulations: 8 }],
])('a value model %s', (_, strength) => {
  const agent = opponentAgent({ model, ...strength });

  test('answers every kind of decision with a legal action', () => {
    const kinds = new Set();
    for (const [seed, scenario] of SCENARIOS.entries()) {
      const asked = new Set();
      for (const game of decisions(scenario, seed, 600)) {
        const { name } = game.state.battle.steps[game.state.step];
        if (asked.has(name)) continue;
        asked.add(name);
        kinds.add(name);
        expect(game.legalActions()).toContain(agent.act(game.look(), new Rng(seed)));
      }
    }
    expect(kinds.size).toBeGreaterThan(20);
  });

  test('chooses the same when asked cold, and when only hidden cards and dice to come change', () => {
    const double = opponentAgent({ model, ...strength });
    let otherHands = 0;
    const property = fc.property(fc.constantFrom(...SCENARIOS), fc.nat(), fc.nat(80), (scenario, seed, steps) => {
      const game = createGame(scenario, { seed });
      const rng = new Rng(seed);
      for (let step = 0; step < steps && game.toAct; step++) game.step(aggressor.act(game.look(), rng));
      // One agent plays up to the decision, and the other sees nothing but the decision.
      for (let step = 0; step < 2 && game.toAct; step++) game.step(agent.act(game.look(), rng));
      if (!game.toAct) return;
      const enemy = game.toAct === 'south' ? 'north' : 'south';
      const twin = disguise(game, game.toAct, rng);
      if (`${twin.view(enemy).hand}` !== `${game.view(enemy).hand}`) otherHands++;
      const think = (player, view) => (player.analyse ?? player.act)(view, new Rng(seed));
      expect(think(double, toView(twin.view(game.toAct)))).toEqual(think(agent, game.look()));
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
    expect(otherHands).toBeGreaterThan(10);
  });
});

test("it answers a plug-in's question", async () => {
  await loadPlugins([example('last-stand.mjs')]);
  const game = createGame(
    { ...(await loadScenario('akragas')), rules: [{ rule: 'last-stand', units: { side: 'south' } }] },
    { seed: 1 },
  );
  const rng = new Rng(1);
  while (game.view().decision.name !== 'brace') game.step(aggressor.act(game.look(), rng));
  const { action, options } = searchAgent({ model, simulations: 16 }).analyse(game.look(), rng);
  expect(options.map(({ playouts }) => playouts)).toEqual([8, 8]);
  expect(game.legalActions()).toContain(action);
});

test('its plans are ranked, and within its budget', () => {
  const game = createGame(builtIn('akragas'), { seed: 4, askAlways: true });
  const { action, options, plans } = searchAgent({ model, simulations: 64 }).analyse(game.look(), new Rng(1));
  expect(action).toBe(plans[0].actions[0]);
  expect(options.map((option) => option.action)).toEqual(game.legalActions());
  expect(plans.reduce((sum, { playouts }) => sum + playouts, 0)).toBeLessThanOrEqual(64);
  expect(plans.length).toBeGreaterThan(options.length);
  expect(plans.every(({ value }) => Math.abs(value) < 1)).toBe(true);
});

test('a plan can be stepped as it stands, whether or not the game asks about single options', () => {
  const agent = searchAgent({ model, simulations: 9 });
  const property = fc.property(fc.constantFrom(...SCENARIOS), fc.nat(), fc.boolean(), (scenario, seed, askAlways) => {
    const game = createGame(scenario, { seed, askAlways });
    const rng = new Rng(seed);
    for (let step = seed % 90; step > 0 && game.toAct; step--) game.step(rng.pick(game.legalActions()));
    const { plans } = game.toAct ? agent.analyse(game.look(), rng) : { plans: [] };
    for (const { actions } of plans.slice(0, 5)) {
      const line = game.clone();
      for (const action of actions) {
        expect([line.toAct, line.turn]).toEqual([game.toAct, game.turn]);
        line.step(action);
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('on the clock, a turn and the defence before it keep within its time, and use most of it', () => {
  // Each look at the clock takes a twentieth of a millisecond.
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 0.05));
  onTestFinished(() => clock.mockRestore());
  const agent = searchAgent({ model, ms: 20 });
  const game = createGame(builtIn('ticinus'), { seed: 1 });
  const rng = new Rng(1);
  const turns = [];
  while (game.toAct && game.turn <= 12) {
    const [view, before] = [game.look(), now];
    const turn = game.state.turnsOf(0) + game.state.active;
    game.step((view.side === 'south' ? agent : aggressor).act(view, rng));
    turns[turn] = (turns[turn] ?? 0) + now - before;
  }
  expect(Math.max(...Object.values(turns))).toBeGreaterThan(14);
  expect(Math.max(...Object.values(turns))).toBeLessThan(24);
});

test('with a network that knows nothing, planning still closes in for a kill', () => {
  const game = play({ south: 'D7 HI, A1 MI', north: 'F7 MI 1, I1 MI' }, 'orders D7');
  const blank = makeValueModel(1);
  blank.weights.fill(0);
  const { plans } = searchAgent({ model: blank }).analyse(game.look(), new Rng(1));
  expect(plans[0].value).toBeGreaterThan(plans.at(-1).value + 0.05);
  for (const action of plans[0].actions) if (game.turn === 1 && game.legalActions().includes(action)) game.step(action);
  expect(hexName(game.state.hexOf(0))).toMatch(/^E[78]$/);
});

test.each([{ search: false, temperature: 0 }, { simulations: 16 }])(
  'late in a game, with %o, a unit is selected and then moved toward the enemy',
  (strength) => {
    const blank = makeValueModel(1);
    blank.weights.fill(0);
    const agent = opponentAgent({ model: blank, ...strength });
    const game = play({ south: 'C7 MC', north: 'I7 MI' }, '');
    while (game.turn < 21 || !optionsOf(game).includes('order C7'))
      game.step(optionsOf(game).includes('done') ? 'done' : game.legalActions()[0]);
    game.step('order C7');
    while (game.state.hexOf(0) === parseHex('C7')) game.step(agent.act(game.look(), new Rng(1)));
    expect(distance(game.state.hexOf(0), parseHex('I7'))).toBe(3);
  },
);

test("a judgement gives every legal action a logit, and its favourite is the network's move", () => {
  const agent = networkAgent(model, { temperature: 0 });
  let agreed = 0;
  let asked = 0;
  for (const game of decisions(builtIn('ticinus'), 1, 200)) {
    const { actions, logits, value } = agent.judge(game.look());
    expect([actions, logits.every(Number.isFinite), Math.abs(value) <= 1]).toEqual([game.legalActions(), true, true]);
    // Among selections, the favourite has the largest share of all the pieces' chances, which may differ in a near tie.
    if (game.view().decision.name === 'moves') continue;
    asked++;
    agreed += +(actions[logits.indexOf(Math.max(...logits))] === agent.act(game.look(), new Rng(0)));
  }
  expect(agreed).toBeGreaterThan(0.97 * asked);
});

describe('a race', () => {
  const runnersOf = (...values) => values.map((value, choice) => ({ plan: { value, bonus: 0 }, choice, legs: [] }));
  const effortOf = (work) => ({ work, used: (done) => done / work });

  test('goes further as the field shrinks, and spends no more than its work', () => {
    const property = fc.property(fc.integer({ min: 2, max: 32 }), fc.integer({ min: 1, max: 3000 }), (count, work) => {
      const lengths = [];
      const play = (_plan, _sample, legs) => {
        lengths.push(legs);
        return Array(legs).fill(0);
      };
      race(runnersOf(...Array(count).fill(0)), play, effortOf(work));
      expect(lengths).toEqual(lengths.toSorted());
      expect(lengths.reduce((sum, legs) => sum + LEGS[legs - 1].work, 0)).toBeLessThanOrEqual(work);
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });

  test.each([
    [40, 0],
    [200, 1],
    [1000, 2],
  ])('with %i work sees what happens up to turn %i from now', (work, winner) => {
    // The network likes the first plan. The second is better after the reply, and the third a turn later.
    const values = [
      [0.1, 0.1, 0.1],
      [0.05, 0.5, 0.5],
      [0.07, 0.4, 0.9],
    ];
    const runners = runnersOf(...values.map(([now]) => Math.atanh(now)));
    const valuesOf = new Map(runners.map(({ plan, choice }) => [plan, values[choice]]));
    race(runners, (plan, _sample, legs) => valuesOf.get(plan).slice(0, legs), effortOf(work));
    expect(runners[0].choice).toBe(winner);
  });

  test('moves a value from the estimate toward the mean of the playouts', () => {
    const resultAfter = (playouts) => resultOf({ plan: { value: 0 }, legs: [{ playouts, change: 0.5 * playouts }] });
    expect([0, 4, 396].map(resultAfter)).toEqual([0, 0.25, 0.495]);
  });
});
