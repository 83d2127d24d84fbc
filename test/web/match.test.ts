import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { createGame, Rng } from '../../env/index.ts';
import { loadScenario, parseScenario } from '../../scenarios/index.ts';
import { Match } from '../../web/play/match.ts';
import { optionsOf } from '../../web/table/options.ts';
import { scenesOf } from '../../web/table/scene.ts';
import { RESPONSE_PAUSE_MS, RESPONSE_THOUGHT_MS } from '../../web/thinker/timing.ts';
import { questionOf } from '../../web/words/decisions.ts';
import { linesOf } from '../../web/words/events.ts';
import { meaningOf } from '../../web/words/meanings.ts';
import { VARIED_IDS } from '../support/battles.ts';

afterEach(() => vi.useRealTimers());

/** Two heavy units face to face. The bot stands, and takes all the time it may whenever it has a choice. */
async function duel(southCard, northCard) {
  vi.useFakeTimers({ now: 0 });
  const army = (card, hex) => ({
    name: hex,
    hand: 1,
    banners: 1,
    cards: [card],
    units: [{ hex, type: 'HI', blocks: 9 }],
  });
  const scenario = parseScenario({
    name: 'Duel',
    first: 'south',
    south: army(southCard, 'D6'),
    north: army(northCard, 'E7'),
  });
  const record = createGame(scenario, { seed: 1, askAlways: true }).record();
  const told = [];
  async function act(view) {
    told.push(view);
    if (view.legal.length > 1) await new Promise((resolve) => setTimeout(resolve, RESPONSE_THOUGHT_MS));
    return view.legal[0].action;
  }
  const seen = [];
  const saves = [];
  const match = new Match(
    { record, side: 'south', opponent: 1 },
    { ready() {}, act, stop() {} },
    {
      changed: () => seen.push([Date.now(), match.status, match.scene.events.at(-1).type]),
      save: (saved) => saves.push(saved),
      pace: () => 0,
    },
  );
  await match.begin();
  const choose = (text) => match.choose(match.options.find((option) => option.text === text));
  return { match, choose, seen, saves, told };
}

const labelsIn = (match) => match.options.map(({ label }) => label);

test('the wait for a response is the same whether or not the bot holds First Strike', async () => {
  const timelines = [];
  for (const card of ['first-strike', 'rally']) {
    const { choose, seen, told } = await duel('clash-of-shields', card);
    await choose('card clash-of-shields');
    await choose('select D6');
    choose('attack E7');
    await vi.advanceTimersByTimeAsync(RESPONSE_PAUSE_MS);
    expect(told[0].legal).toHaveLength(card === 'rally' ? 1 : 2);
    timelines.push(seen.slice(0, seen.findIndex(([time]) => time > 0) + 1));
  }
  expect(timelines[0]).toEqual(timelines[1]);
  expect(timelines[0].slice(-2)).toEqual([
    [0, 'responding', 'attack'],
    [RESPONSE_PAUSE_MS, 'showing', 'attack'],
  ]);
});

test('a card and a move can be taken back, up to the end of the turn', async () => {
  const { match, choose } = await duel('order-heavy-troops', 'rally');
  const before = match.scene;
  for (const text of ['card order-heavy-troops', 'order D6', 'select D6', 'move C6']) await choose(text);
  expect(labelsIn(match)).toEqual(['End turn']);
  while (match.canUndo) match.undo();
  expect(match.scene).toEqual(before);
});

test('dice are neither previewed nor taken back, and are stored at once', async () => {
  const { match, choose, saves } = await duel('i-am-spartacus', 'rally');
  expect(match.reachOf(optionsOf(match.scene.view)[0])).toBeUndefined();
  choose('card i-am-spartacus');
  expect(match.canUndo).toBe(false);
  expect(saves[0].record.actions).toHaveLength(1);
  match.close();
});

test('a card that orders nobody ends the turn only once that is confirmed', async () => {
  const { match, choose, saves } = await duel('first-strike', 'rally');
  await choose('card first-strike');
  expect([labelsIn(match), saves.at(-1).record.actions]).toEqual([['End turn'], []]);
  match.undo();
  await choose('card first-strike');
  choose('done');
  expect(saves.at(-1).turn).toBe(2);
  match.close();
});

/** Where each Undo leads. */
function wayBack(match) {
  const stages = [[labelsIn(match), match.scene.view.position]];
  while (match.canUndo) {
    match.undo();
    stages.push([labelsIn(match), match.scene.view.position]);
  }
  return stages;
}

test.each(['cannae', 'zama-legion', 'trebbia'])(
  '%s: only “End turn” ends a turn, and a reload loses nothing',
  async (id) => {
    const rng = new Rng(1);
    const seeds = new Map();
    async function act({ legal, turn }, seed) {
      // Search shares out its time by the turn, which it knows by the seed.
      expect(seeds.get(turn) ?? seed).toBe(seed);
      seeds.set(turn, seed);
      return rng.pick(legal).action;
    }
    vi.stubGlobal('setTimeout', (work) => work());
    onTestFinished(() => vi.unstubAllGlobals());
    const record = createGame(await loadScenario(id, { with: 'optional' }), { seed: 1, askAlways: true }).record();
    const saved = { record, side: 'north', opponent: 1 };
    const opened = async (save) => {
      const match = new Match({ ...saved }, { ready() {}, act, stop() {} }, { changed() {}, save, pace: () => 0 });
      await match.begin();
      return match;
    };
    const match = await opened((game) => Object.assign(saved, game));
    while (match.status === 'asking' && match.scene.view.turn < 7) {
      const twin = Object.assign(Object.create(match), {
        earlier: [...match.earlier],
        host: { changed() {}, save() {} },
      });
      expect(wayBack(await opened(() => {}))).toEqual(wayBack(twin));
      const { turn, active } = match.scene.view;
      const option = rng.pick(match.options);
      await match.choose(option);
      if (active === 'north') expect(match.scene.view.turn > turn).toBe(option.label === 'End turn');
    }
    expect([match.failure, match.scene.view.turn >= 7]).toEqual([undefined, true]);
  },
);

const standing = ({ units, leaders, banners }) => [
  [...units, ...leaders].map(({ id, hex, blocks }) => [id, hex, blocks]),
  banners,
];

test.each(VARIED_IDS)('%s: all is put into words, and animations end where the game stands', async (id) => {
  const scenario = await loadScenario(id, { with: 'optional' });
  const game = createGame(scenario, { seed: 1, askAlways: true });
  const rng = new Rng(1);
  const words = new Set();
  while (game.toAct && game.turn < 60) {
    const view = game.view();
    const look = game.look();
    const { title, help } = questionOf(look);
    for (const option of optionsOf(view)) if (!option.hex) words.add(meaningOf(look, option) ?? '');
    const labels = optionsOf(view).map(({ label }) => label);
    expect(new Set(labels).size).toBe(labels.length);
    const seen = game.events().length;
    game.step(rng.pick(game.legalActions()));
    const fresh = game.events().slice(seen);
    for (const text of [title, help, ...labels, ...linesOf(scenario, fresh).map((line) => line.text)]) words.add(text);
    const shown = fresh.reduce((scene, event) => scenesOf(scene, event).at(-1) ?? scene, { view, events: [] });
    if (game.toAct && fresh.length > 0)
      expect(JSON.stringify(standing(shown.view))).toBe(JSON.stringify(standing(game.view())));
  }
  expect([...words].filter((text) => /undefined|null|NaN|one of the options|\): /.test(text))).toEqual([]);
});
