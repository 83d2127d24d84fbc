import { afterEach, expect, test, vi } from 'vitest';
import { aggressor, type Guide, loadAgent, opponentAgent, searchAgent, tactician } from '../../../agents/index.ts';
import { affordable } from '../../../agents/search/budget.ts';
import { createGame, DONE, type Game, InputError, Rng, toView } from '../../../env/index.ts';
import { loadGeneral } from '../../../models/load.node.ts';
import { generateScenario, loadScenario, parseScenario } from '../../../scenarios/index.ts';
import { BATTLES } from '../scripted/games.ts';

const model = await loadGeneral();
const akragas = await loadScenario('akragas');

afterEach(() => vi.restoreAllMocks());

function play(game: Game, agent, turns: number, watch?: (game: Game, action) => void): Game {
  const rng = new Rng(1);
  while (game.toAct && game.turn <= turns) {
    const action = agent.act(game.look(), rng);
    watch?.(game, action);
    game.step(action);
  }
  return game;
}

test('it plays legally in every battle, generated ones too, and when asked about single options', () => {
  const scenarios = [...BATTLES.map(({ scenario }) => scenario), ...[1, 2, 3, 4].map((seed) => generateScenario(seed))];
  const agents = [searchAgent({ simulations: 8 }), searchAgent({ model, simulations: 8 })];
  let singleOptions = 0;
  for (const [seed, scenario] of scenarios.entries()) {
    const game = play(createGame(scenario, { seed, askAlways: seed % 3 === 0 }), aggressor, 4);
    const optionCounts: number[] = [];
    play(game, agents[seed % 2], 5, (now, action) => {
      expect(now.legalActions(), scenario.name).toContain(action);
      optionCounts.push(now.legalActions().length);
    });
    expect(Math.max(...optionCounts), `search had a choice to make in ${scenario.name}`).toBeGreaterThan(1);
    singleOptions += optionCounts.filter((count) => count === 1).length;
  }
  expect(singleOptions).toBeGreaterThan(0);
});

test.for([undefined, model])('a choice depends on the view and the seed, and not on earlier calls (%#)', (guide) => {
  const moments: { json; action: number }[] = [];
  const game = play(createGame(akragas, { seed: 2 }), tactician, 5);
  play(game, searchAgent({ model: guide, simulations: 24 }), 7, (now, action) =>
    moments.push({ json: now.view(), action }),
  );
  const fresh = searchAgent({ model: guide, simulations: 24 });
  for (const { json, action } of moments.reverse()) {
    const view = toView(json);
    expect(fresh.act(view, new Rng(1))).toBe(action);
    expect(view.toJSON()).toEqual(json);
  }
});

test('with one simulation it is its guide, and with more it is not', () => {
  const actionsOf = (agent) => play(createGame(akragas, { seed: 3 }), agent, 3).record().actions;
  expect(actionsOf(searchAgent({ simulations: 1 }))).toEqual(actionsOf(tactician));
  expect(actionsOf(searchAgent({ simulations: 24 }))).not.toEqual(actionsOf(tactician));
});

test.for([undefined, 8])('it finds a winning attack that its guide would pass up (budget %s)', (simulations) => {
  const scenario = parseScenario(`
    name: Last blow
    first: south
    south: { name: Rome, hand: 1, banners: 1, cards: [order-heavy-troops], units: [{ hex: D6, type: HI }] }
    north: { name: Gaul, hand: 1, banners: 1, units: [{ hex: E6, type: MI, blocks: 1 }, { hex: I1, type: MI }] }`);
  const idler: Guide = {
    act: (view) => (view.legalActions().includes(DONE) ? DONE : view.action(0)),
    logits: (view) => view.legalActions().map((action) => +(action === DONE)),
    value: () => 0,
  };
  const game = createGame(scenario);
  for (const action of ['order D6', 'done']) game.step(action);
  expect(game.describe(searchAgent({ guide: idler, simulations }).act(game.look(), new Rng(1)))).toBe('select D6');
});

test('a budget too small for two options leaves the network unaided', () => {
  const actionsOf = (agent) => play(createGame(akragas, { seed: 3 }), agent, 6).record().actions;
  expect(actionsOf(searchAgent({ model, simulations: 7 }))).toEqual(
    actionsOf(opponentAgent({ model, temperature: 0 })),
  );
});

test('a budget too small for all the options is spent on the likeliest, and still improves on the guide', () => {
  // One of the four targets is a blow from falling, and the others cannot fall to one attack.
  const scenario = parseScenario(`
    name: Four targets
    first: south
    south: { name: Rome, hand: 1, banners: 1, cards: [order-heavy-troops], units: [{ hex: D6, type: HI, blocks: 9 }] }
    north:
      name: Gaul
      hand: 1
      banners: 1
      cards: [rally]
      units: [{ hex: E6, type: MI, blocks: 1 }, { hex: E7, type: MI, blocks: 9 }, { hex: D5, type: MI, blocks: 9 }, { hex: D7, type: MI, blocks: 9 }]`);
  /** Ranks the winning attack at `place`, from 0. */
  function guideWith(place: number): Guide {
    const ranking = ['attack D5', 'attack D7', 'attack E7'].toSpliced(place, 0, 'attack E6');
    const logits = (view) => view.legalActions().map((action) => -Math.max(0, ranking.indexOf(view.describe(action))));
    return { logits, act: (view) => view.action(logits(view).indexOf(0)), value: () => 0 };
  }
  function winsOf(agent): number {
    const games = Array.from({ length: 20 }, (_, seed) => {
      const game = createGame(scenario, { seed });
      for (const action of ['order D6', 'done', 'select D6']) game.step(action);
      game.step(agent.act(game.look(), new Rng(seed)));
      return game;
    });
    return games.filter(({ result }) => result === 'south').length;
  }
  expect(winsOf(guideWith(1))).toBe(0);
  expect(winsOf(searchAgent({ guide: guideWith(1), simulations: 8 }))).toBeGreaterThan(12);
  expect(winsOf(searchAgent({ guide: guideWith(2), simulations: 8 }))).toBe(0);
  expect(winsOf(searchAgent({ guide: guideWith(2), simulations: 12 }))).toBeGreaterThan(12);
});

test.for([
  ['akragas', 24, 128],
  ['zama-legion', 8, 28],
] as const)('the default budgets at the start of %s are %i and %i', async ([name, network, scripted]) => {
  const { state } = createGame(await loadScenario(name));
  expect([affordable(24, state), affordable(128, state), affordable(1, state)]).toEqual([network, scripted, 1]);
});

/** By player-turn and side: the time spent, on a clock that ticks once each time that it is read. */
function ticksOf(agent): number[] {
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now++);
  const spent = new Map<string, number>();
  let before = 0;
  play(createGame(akragas, { seed: 4 }), agent, 2, ({ turn, toAct }) => {
    spent.set(`${turn} ${toAct}`, (spent.get(`${turn} ${toAct}`) ?? 0) + now - before);
    before = now;
  });
  return [...spent.values()];
}

test.for([{ ms: 200 }, { simulations: 5000, maxMs: 200 }, { ms: 5000, maxMs: 200 }])(
  'a whole turn keeps to %o, but for the ticks of starting each decision',
  (budget) => {
    const ticks = ticksOf(searchAgent(budget));
    expect(Math.max(...ticks)).toBeGreaterThan(80);
    expect(Math.max(...ticks)).toBeLessThan(200 + 100);
  },
);

test('a ceiling that is not reached changes no choice', () => {
  const actionsOf = (budget) => play(createGame(akragas, { seed: 5 }), searchAgent(budget), 2).record().actions;
  expect(actionsOf({ simulations: 24, maxMs: 600_000 })).toEqual(actionsOf({ simulations: 24 }));
});

test.for([
  ['search:simulations=0', /simulations must be a whole number from 1/],
  ['search:simulations=2.5', /simulations must be a whole number/],
  ['imperator:ms=soon', /ms must be a number above 0.*"soon"/],
  ['imperator:ms=1e9', /at most 600000/],
  ['imperator:temperature=1', /imperator has no option "temperature".*simulations, ms/],
  ['level3:ms=5', /level3 has no option "ms"/],
  ['level9', /no agent "level9".*level8/],
  ['general:level=6', /value model, such as consul/],
  ['general:level=0', /from 1 to 8, not "0"/],
  ['general:level=2,temperature=1', /by a level or by a temperature, not both/],
  ['general:search=false,ms=5', /switched off/],
  ['general:search=yes', /true or false/],
] as const)('%s is refused with its cause', async ([name, message]) => {
  const error = await loadAgent(name).catch((refusal) => refusal);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test('names, options and settings for the same player give the same game', async () => {
  const actionsOf = (agent) => play(createGame(akragas, { seed: 6 }), agent, 2).record().actions;
  for (const [name, alias, settings] of [
    ['Imperator:simulations=12', 'general:simulations=12', { search: true, simulations: 12 }],
    ['level2', 'general:level=2', { level: 2 }],
    ['level4', 'general', { level: 4 }],
  ] as const) {
    const expected = actionsOf(opponentAgent({ model, ...settings }));
    expect(actionsOf(await loadAgent(name))).toEqual(expected);
    expect(actionsOf(await loadAgent(alias))).toEqual(expected);
  }
});
