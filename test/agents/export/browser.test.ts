import { expect, test } from 'vitest';
import { exportJs } from '../../../agents/index.ts';
import { loadGeneral } from '../../../models/index.ts';
import { example } from '../../training/support.ts';
import { useBrowser } from '../../web/browser.ts';
import { importExport } from './support.ts';

const openPage = useBrowser();
const model = await loadGeneral();
const options = { plugins: [example('last-stand.mjs')] };

/** Also run in the browser, from its source. */
async function play({ createGame, createGuest, createOpponent, loadScenario, testVectors, default: opponent }) {
  const game = createGame(await loadScenario('akra', { with: ['last-stand'] }), { seed: 1 });
  const players = { south: createOpponent({ level: 1 }), north: createOpponent({ simulations: 8 }) };
  while (game.toAct) game.step(players[game.toAct].act(game.view()));
  const { hand, side: bot } = createGame(game.scenario).view();
  const { events } = await createGuest().send({ type: 'open', scenario: 'akragas', bot, position: { hand } });
  return { events, result: game.result, values: testVectors.map(({ view }) => opponent.judge(view).value) };
}

// As text, because vitest rewrites import() in code.
const PLAY = `async (url) => (${play})(await import(url))`;
const IN_WORKER = `(url) => new Promise((resolve, reject) => {
  const code = ${JSON.stringify(`onmessage = async ({ data }) => postMessage(await (${PLAY})(data).catch(String));`)};
  const worker = new Worker(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })));
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = ({ message }) => reject(new Error(message));
  worker.postMessage(url);
})`;

test.each([
  ['a blank page', PLAY],
  ['a Web Worker', IN_WORKER],
])('in %s, with no network, an export finishes a battle, joins another and meets its test vectors', async (_, run) => {
  const { page, errors } = await openPage({ offline: true });
  const url = `data:text/javascript;base64,${Buffer.from(await exportJs(model, options)).toString('base64')}`;
  const { events, result, values } = await page.evaluate(`(${run})('${url}')`);
  const { testVectors } = await importExport(model);
  expect(['south', 'north']).toContain(result);
  expect(values).toEqual(testVectors.map(({ value }) => expect.closeTo(value, 5)));
  expect(events).toContainEqual(expect.objectContaining({ type: 'card' }));
  expect(errors).toEqual([]);
});
