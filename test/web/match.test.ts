import { afterEach, expect, test, vi } from 'vitest';
import { createGame, Rng, toView } from '../../env/index.ts';
import { loadScenario, parseScenario } from '../../scenarios/index.ts';
import { Match } from '../../web/play/match.ts';
import { optionsOf } from '../../web/table/options.ts';
import { scenesOf } from '../../web/table/scene.ts';
import { RESPONSE_PAUSE_MS, RESPONSE_THOUGHT_MS } from '../../web/thinker/timing.ts';
import { questionOf } from '../../web/words/decisions.ts';
import { linesOf } from '../../web/words/events.ts';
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
    { ready: Promise.resolve({ thinker: { act } }), stop() {} },
    {
      changed: () => seen.push([Date.now(), match.status, match.scene.events.at(-1).type]),
      save: (saved) => saves.push(saved),
      pace: () => 0,
    },
  );
  await match.begin();
  const choose = (text) => match.choose(optionsOf(match.scene.view).find((option) => option.text === text));
  return { match, choose, seen, saves, told };
}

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
  expect(optionsOf(match.scene.view).map(({ label }) => label)).toEqual(['End turn']);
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
    const { title, help } = questionOf(toView(view));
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
