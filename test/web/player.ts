// A person at the page, who decides as a scripted player would and acts only by the mouse.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { tactician } from '../../agents/index.ts';
import { Rng, replay } from '../../env/index.ts';
import { useBrowser } from './browser.ts';

export const root = resolve(import.meta.dirname, '../..');
export const PAGE = pathToFileURL(resolve(root, 'dist/web/index.html')).href;

/** The game that the page's address names, as it is stored. */
export const savedGame = async (page) =>
  JSON.parse(await page.evaluate(() => localStorage.getItem(`acies/1/${location.hash.slice(1)}`)));

export const choices = (page, start) => page.locator(`[data-choice^="${start}"]`);
export const isAsked = (page) => page.locator('[data-choice]').first().waitFor();
export const heading = (page, name) => page.locator('.prompt').getByRole('heading', { name }).waitFor();
export const upload = (page, label, name, text) =>
  page.getByLabel(label).setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

/**
 * Call once in a file or a `describe`. The function returned opens the built file, with no server, nothing stored and
 * every game dealt from seed 1. Tests share a tab, since a new one takes seconds, unless they give options of their own.
 */
export function usePage() {
  const openBlank = useBrowser();
  let shared: ReturnType<typeof openBlank> | undefined;

  async function openTab(options, isKept) {
    // Few pixels, since drawing them is most of the cost.
    const tab = await openBlank({ deviceScaleFactor: 0.25, offline: true, ...options }, isKept);
    const context = tab.page.context();
    await context.addInitScript(() => Object.assign(crypto, { getRandomValues: (numbers) => numbers.fill(1) }));
    await skipPauses(context);
    return tab;
  }
  async function empty(page) {
    for (const other of page.context().pages()) if (other !== page) await other.close();
    await page.evaluate(() => {
      history.replaceState(null, '', location.pathname);
      indexedDB.deleteDatabase('keyval-store');
      localStorage.clear();
      sessionStorage.clear();
    });
  }

  return async ({ viewport = { width: 1280, height: 800 }, ...options } = {}) => {
    const isShared = Object.keys(options).length === 0;
    if (isShared) shared ??= openTab({}, true);
    const { page, errors } = await (isShared ? shared : openTab({ viewport, ...options }, false));
    if (page.url().startsWith(PAGE)) await empty(page);
    errors.length = 0;
    await page.setViewportSize(viewport);
    await page.goto(PAGE);
    return { page, errors };
  };
}

export const screen = (width, height) => ({ viewport: { width, height } });

let games = 0;

/** Stores a game against level 1 and opens it, which loads no page. */
export async function resume(page, record, side = 'south') {
  await page.evaluate(
    async ([address, text]) => {
      const table = document.querySelector('.table');
      localStorage.setItem(`acies/1/${address}`, text);
      location.hash = address;
      while (table?.isConnected) await new Promise((next) => setTimeout(next));
    },
    [`game/${++games}`, JSON.stringify({ record, side, opponent: 1 })],
  );
  await isAsked(page);
}

/** Waits for the question, and takes the choice with that text. */
export const pick = (page, text) => page.locator(`[data-choice="${text}"]`).last().dispatchEvent('click');

/** Cuts short the page's pauses, of which the one before a response remains even without animation. */
export const skipPauses = (page) =>
  page.addInitScript(() => {
    const wait = setTimeout;
    window.setTimeout = (work) => wait(work);
  });

export async function begin(page, battle?: string, side?: string) {
  if (battle) await page.locator('.battles label', { hasText: battle }).first().click();
  if (side) await page.locator('.terms label', { hasText: side }).first().click();
  await page.getByRole('button', { name: 'Begin the battle' }).click();
}

/** Waits until the page asks for something, and tells where each choice is. There are none once the game is over. */
async function whatIsAsked(page) {
  const asked = await page.evaluate(async () => {
    while (!document.querySelector('[data-choice], .verdict, [role=alert]'))
      await new Promise((next) => setTimeout(next));
    const choices = [...document.querySelectorAll('[data-choice]')].reverse().map((element) => {
      element.scrollIntoView({ block: 'nearest' });
      const { x, y, width, height } = element.getBoundingClientRect();
      return [element.getAttribute('data-choice'), [x + width / 2, y + height / 2]];
    });
    return JSON.stringify({ choices, saved: JSON.parse(localStorage.getItem(`acies/1/${location.hash.slice(1)}`)) });
  });
  const { choices, saved } = JSON.parse(asked);
  return { places: new Map(choices), game: replay(saved.record), isHeld: saved.held !== undefined };
}

/** Plays until the game ends, and gives the game. Every legal option must be there to click. */
export async function clickOn(page, lastTurn = Infinity) {
  const rng = new Rng(1);
  for (;;) {
    const { places, game, isHeld } = await whatIsAsked(page);
    if (!game.toAct || game.turn > lastTurn) return game;
    const legal = isHeld ? ['done'] : game.legalActions().map((action) => game.describe(action));
    const missing = legal.filter((text) => !places.has(text));
    if (missing.length > 0) throw new Error(`There is nothing to click for: ${missing}`);
    await page.mouse.click(...places.get(isHeld ? 'done' : game.describe(tactician.act(game.look(), rng))));
  }
}
