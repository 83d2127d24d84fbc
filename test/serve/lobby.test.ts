import { expect, onTestFinished, test, vi } from 'vitest';
import { random } from '../../agents/index.ts';
import { Lobby } from '../../scripts/serve/lobby.ts';
import { startThinkers } from '../../scripts/serve/thinkers.ts';
import { folderOf } from '../scenarios/support.ts';
import { OPEN } from './support.ts';

const LOOK = { type: 'look' };

test('at the limit, an idle game gives way only to one that does open', async () => {
  const lobby = new Lobby({ agent: random }, { maxGames: 1, idleMinutes: 1e-9 });
  await lobby.open('old', OPEN);
  expect(await lobby.open('new', { ...OPEN, scenario: 'waterloo' })).toMatchObject({ ok: false });
  expect(await lobby.send('old', LOOK)).toMatchObject({ ok: true });
  expect(await lobby.open('new', OPEN)).toMatchObject({ ok: true });
  expect(await lobby.send('old', LOOK)).toMatchObject({ error: 'no-game' });
});

test('games that open at the same moment keep to the limit', async () => {
  const lobby = new Lobby({ agent: random }, { maxGames: 2, idleMinutes: 60 });
  const replies = await Promise.all(['a', 'b', 'c'].map((name) => lobby.open(name, OPEN)));
  expect(replies.map(({ error }) => error)).toEqual([undefined, undefined, 'full']);
});

test('decisions take turns at a thread, and the wait for it is not held against them', async () => {
  const bot = `export default { act: (view) => view.legalActions().at(-1) };`;
  const file = `${folderOf({ 'bot.mjs': bot })}/bot.mjs`;
  const { guestOptions, close } = await startThinkers(file, { thinkMs: 500, workers: 1, plugins: [] });
  onTestFinished(close);
  // On this clock each decision takes 2 s, which is within the grace, and the queue as a whole far longer.
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const [asked, answered] = [[], []];
  async function act(view, rng) {
    const place = asked.length;
    asked.push(place);
    const action = await guestOptions.agent.act(view, rng);
    answered.push(place);
    vi.advanceTimersByTime(2000);
    return action;
  }
  const lobby = new Lobby({ agent: { name: 'bot', act } }, { maxGames: 40, idleMinutes: 60 });
  const replies = await Promise.all(Array.from({ length: 40 }, (_, game) => lobby.open(String(game), OPEN)));
  expect(replies.filter(({ ok }) => !ok)).toEqual([]);
  expect(answered).toEqual(asked);
});
