// What the page keeps: across reloads, tabs, new games and versions.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { replay } from '../../env/index.ts';
import { stored, storedJson } from '../stored/support.ts';
import { begin, choices, heading, isAsked, PAGE, pick, resume, root, savedGame, upload, usePage } from './player.ts';
import { everyPrompt, scripted } from './prompts.ts';

const open = usePage();
const LINES = { south: 'B6 HI, B7 HI', north: 'H7 HI' };

/** All that the player is shown and offered. */
async function shown(page) {
  await isAsked(page);
  return page.evaluate(() => ({
    text: document.querySelector('.table').textContent.replace(document.querySelector('.inspector').textContent, ''),
    choices: [...document.querySelectorAll('[data-choice]')].map((each) => each.getAttribute('data-choice')),
    canUndo: !document.querySelector('.aids button').disabled,
  }));
}

async function expectReloadToKeep(page, name) {
  const before = [await shown(page), await savedGame(page)];
  await page.reload();
  expect([await shown(page), await savedGame(page)], name).toEqual(before);
  return before[0];
}

/** Opens the game one choice earlier, where that was the same side's, and clicks its way to the prompt. */
async function playUpTo(page, game) {
  const record = game.record();
  const past = replay(record, { steps: 0 });
  const texts = [];
  let start = 0;
  for (const action of record.actions) {
    if (past.legalActions().length > 1) start = texts.length + (past.toAct === game.toAct ? 0 : 1);
    texts.push(past.describe(action));
    past.step(action);
  }
  await resume(page, { ...record, actions: record.actions.slice(0, start) }, game.toAct);
  for (;;) {
    await isAsked(page);
    const { actions } = (await savedGame(page)).record;
    if (actions.length >= texts.length) return expect(actions).toEqual(record.actions);
    await pick(page, texts[actions.length]);
  }
}

test('a reload changes nothing, at any kind of prompt', async () => {
  const { page, errors } = await open();
  const undoable = [];
  for (const [name, game] of await everyPrompt()) {
    expect(game.view().decision.name).toBe(name);
    await playUpTo(page, game);
    const { choices: offered, canUndo } = await expectReloadToKeep(page, name);
    expect(offered).toEqual(expect.arrayContaining(game.view().legal.map(({ text }) => text)));
    if (canUndo) undoable.push(name);
  }
  expect(undoable).toEqual(expect.arrayContaining(['commander', 'order', 'moves', 'move', 'target', 'enter']));
  expect(errors).toEqual([]);
}, 600_000);

test('a turn waits to be ended, across a reload too, and can then still be taken back', async () => {
  const { page, errors } = await open();
  const cards = ['order-heavy-troops', 'move-fire-move', 'first-strike'];
  const record = scripted({ south: 'B6 HI, B7 LI', north: 'H7 HI', cards: { south: cards } }).record();
  for (const [title, ...texts] of [
    ['Nothing is left to do', 'card order-heavy-troops', 'order B6', 'done', 'select B6', 'move C6'],
    ['Move again', 'card move-fire-move', 'order B7', 'select B7', 'move C7', 'select C7', 'move D7'],
    ['End your turn?', 'card first-strike'],
  ]) {
    await resume(page, record);
    for (const text of texts) await pick(page, text);
    await heading(page, title);
    expect(await expectReloadToKeep(page, title)).toMatchObject({ choices: ['done'], canUndo: true });
    expect(await choices(page, 'done').textContent()).toBe('End turn');
    for (const _ of texts) await page.keyboard.press('u');
    await heading(page, 'Play a card');
    expect((await savedGame(page)).record.actions).toEqual([]);
  }
  expect(errors).toEqual([]);
});

test('a tab gives way to one that plays on, even if it is not told', async () => {
  const { page: older, errors } = await open();
  await resume(older, scripted(LINES).record());
  const newer = await older.context().newPage();
  await newer.addInitScript(() => addEventListener('storage', (event) => event.stopImmediatePropagation()));
  await newer.goto(older.url());
  await pick(newer, 'card order-three-units-center');
  await heading(older, 'Open in another tab');
  expect(await choices(older, '').count()).toBe(0);

  await older.getByText('Play here').click();
  await pick(older, 'order B6');
  await pick(older, 'order B7');
  await heading(older, 'Move');
  const latest = await savedGame(older);
  await expect.poll(() => savedGame(newer)).toEqual(latest);
  await pick(newer, 'done');
  await heading(newer, 'Open in another tab');
  expect(await savedGame(newer)).toEqual(latest);
  await newer.reload();
  await heading(newer, 'Move');
  expect(errors).toEqual([]);
});

test('each tab keeps its own replay', async () => {
  const { page } = await open();
  const other = await page.context().newPage();
  await other.goto(PAGE);
  for (const [tab, south] of [
    [page, 'first'],
    [other, 'second'],
  ]) {
    const record = { ...scripted(LINES).record(), players: { south, north: 'x' } };
    await upload(tab, 'Replay a record', 'game.json', JSON.stringify(record));
    await tab.getByText(south, { exact: true }).waitFor();
  }
  await page.reload();
  await page.getByText('first', { exact: true }).waitFor();
});

/** The size of the model that the page's next worker is given as the opponent. */
async function opponentSize(page) {
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    window.size = undefined;
    Worker.prototype.postMessage = function (message, ...rest) {
      const [name, bytes] = message.argumentList ?? [];
      if (name?.value === 'own') window.size ??= bytes?.value?.length;
      return post.call(this, message, ...rest);
    };
  });
  return async () => (await page.waitForFunction(() => window.size)).jsonValue();
}

test('a new battle or a new model leaves the other games as they were, until one is discarded', async () => {
  const { page, errors } = await open();
  const [small, large] = [stored('run/model.safetensors'), `${root}/models/general.safetensors`].map((file) =>
    readFileSync(file),
  );
  const games = page.locator('.games li');
  for (const [battle, name, bytes] of [
    ['Akragas', 'model.safetensors', small],
    ['Ticinus', 'model.safetensors', large],
    ['Crimissos', 'other.safetensors', small],
  ]) {
    await page.getByText('Level 1').click();
    await upload(page, 'Load a model', name, bytes);
    await page.locator('.pick:has(:checked)', { hasText: name }).waitFor();
    await begin(page, battle);
    await isAsked(page);
    await page.getByText('New battle').click();
  }
  await page.reload();
  await games.nth(2).waitFor();
  for (const [battle, { length }] of [
    ['Akragas', small],
    ['Ticinus', large],
  ]) {
    const size = await opponentSize(page);
    await page.getByText(`Resume ${battle}`).click();
    await pick(page, await choices(page, 'card order').first().getAttribute('data-choice'));
    while (await choices(page, 'done').count()) await page.keyboard.press('d');
    expect(await size()).toBe(length);
    await page.goBack();
  }

  await games.filter({ hasText: 'Ticinus' }).getByText('Discard').click();
  expect(await games.count()).toBe(3);
  await page.getByText('Yes, discard').click();
  await page.reload();
  await games.first().waitFor();
  expect((await page.getByText('Resume').allTextContents()).sort().join()).toMatch(
    /^Resume Akragas[^R]*Resume Crimissos/,
  );
  expect(await games.count()).toBe(2);
  expect(errors).toEqual([]);
});

test('a game is played on, with a warning, where the browser will store nothing', async () => {
  const { page } = await open();
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new Error('full');
    };
  });
  await begin(page);
  await page.getByRole('alert').getByText('will not survive a reload').waitFor();
  await choices(page, 'card order').first().dispatchEvent('click');
  await page.getByText('New battle').dispatchEvent('click');
  await page.getByText('Resume Akragas').dispatchEvent('click');
  await heading(page, 'Give orders');
});

test('the game, model, pace and replay that the first version stored all open', async () => {
  const { page, errors } = await open();
  const storage = storedJson('page-storage.json');
  const { record } = JSON.parse(storage['acies/1/game']);
  await page.evaluate(
    async ([items, bytes]) => {
      Object.assign(localStorage, items);
      const opening = indexedDB.open('keyval-store');
      opening.onupgradeneeded = () => opening.result.createObjectStore('keyval');
      await new Promise((resolve) => Object.assign(opening, { onsuccess: resolve }));
      const writing = opening.result.transaction('keyval', 'readwrite');
      writing.objectStore('keyval').put({ name: 'model.safetensors', bytes }, 'acies/1/model');
      await new Promise((resolve) => Object.assign(writing, { oncomplete: resolve }));
    },
    [storage, new Uint8Array(readFileSync(stored('run/model.safetensors')))],
  );
  await page.reload();
  await begin(page);
  await page.getByText('New battle').click();
  await page.locator('.games li', { hasText: 'Carthage against model.safetensors' }).getByText('Resume').click();
  await heading(page, 'Battle');
  expect([page.url(), await page.locator('select').inputValue()]).toEqual([`${PAGE}#game`, '0.4']);
  await page.keyboard.press('u');
  await heading(page, 'Move');
  expect((await savedGame(page)).record.actions).toEqual(record.actions.slice(0, -2));

  await page.goto(`${PAGE}#replay`);
  await page.getByText(/Position 1 of \d+ · .* to win/).waitFor();
  expect(errors).toEqual([]);
});
