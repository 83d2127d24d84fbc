// A person at the page, who decides as a scripted player would and acts only by the mouse.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { tactician } from '../../agents/index.ts';
import { Rng, replay } from '../../env/index.ts';

export const root = resolve(import.meta.dirname, '../..');
export const PAGE = pathToFileURL(resolve(root, 'dist/web/index.html')).href;

export const savedGame = (page) => page.evaluate(() => JSON.parse(localStorage.getItem('acies/1/game')));

/** Cuts short the page's pauses, of which the one before a response remains even without animation. */
export const skipPauses = (page) =>
  page.addInitScript(() => {
    const wait = setTimeout;
    window.setTimeout = (work) => wait(work);
  });

export async function begin(page, battle?: string, side?: string) {
  if (battle) await page.locator('.battles label', { hasText: battle }).first().click();
  if (side) await page.locator('.terms label', { hasText: side }).click();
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
    return JSON.stringify({ choices, saved: JSON.parse(localStorage.getItem('acies/1/game')) });
  });
  const { choices, saved } = JSON.parse(asked);
  return { places: new Map(choices), game: replay(saved.record) };
}

/** Plays until the game ends, and gives the game. Every legal option must be there to click. */
export async function clickOn(page, lastTurn = Infinity) {
  const rng = new Rng(1);
  // The page does not store the picking up of a piece.
  let selected: string | undefined;
  for (;;) {
    const { places, game } = await whatIsAsked(page);
    if (selected) game.step(selected);
    if (!game.toAct || game.turn > lastTurn) return game;
    const missing = game
      .legalActions()
      .map((action) => game.describe(action))
      .filter((text) => !places.has(text));
    if (missing.length > 0) throw new Error(`There is nothing to click for: ${missing}`);
    const text = game.describe(tactician.act(game.look(), rng));
    await page.mouse.click(...places.get(text));
    selected = text.startsWith('select') ? text : undefined;
  }
}
