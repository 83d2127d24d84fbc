import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createGame, replay } from '../../env/index.ts';
import { makeModelFile } from '../../models/index.ts';
import { makeValueModel } from '../../models/value/model.ts';
import { loadScenario } from '../../scenarios/index.ts';
import { begin, choices, clickOn, heading, isAsked, savedGame, screen, upload, usePage } from './player.ts';

const open = usePage();

test('a short Akragas is finished by clicking, and its record is saved and reviewed', async () => {
  const { page, errors } = await open();
  await upload(
    page,
    'Load a scenario file',
    'akragas.yaml',
    'extends: akragas\nsouth: { banners: 1 }\nnorth: { banners: 1 }',
  );
  await page.getByText('1 banner to win').first().waitFor();
  await page.getByText('Level 2').click();
  await begin(page);
  const game = await clickOn(page);
  expect(Math.max(...Object.values(game.view('south').banners))).toBeGreaterThanOrEqual(1);
  expect(await page.locator('.verdict').textContent()).toBe(game.result === 'south' ? 'Victory' : 'Defeat');

  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Save record').click()]);
  expect(download.suggestedFilename()).toBe('akragas-1.json');
  const record = JSON.parse(readFileSync(await download.path(), 'utf8'));
  expect(replay(record).result).toBe(game.result);
  expect(record.players).toEqual({ south: 'human', north: 'level2' });

  await page.getByText('Review the battle').click();
  expect(await page.locator('.player').allTextContents()).toEqual(['Level 2', 'Human']);
  const points = (await page.locator('.graph polyline').getAttribute('points')).split(' ');
  expect(await page.getByRole('status').textContent()).toContain(`Position 1 of ${points.length}`);
  expect(await page.locator('.card .badge', { hasText: '✓' }).count()).toBeGreaterThan(0);
  await page.keyboard.press('ArrowRight');
  await page.locator('.board .badge', { hasText: '%' }).first().waitFor();
  await page.keyboard.press('PageDown');
  await page.locator('header').getByText('Turn 2').waitFor();
  await page.keyboard.press('End');
  await page.getByText(`Syracuse to win: ${game.result === 'south' ? 100 : 0}%`).waitFor();
  await page.locator('.prompt progress, .turns').waitFor();
  expect(errors).toEqual([]);
});

test('Cannae is played by clicking, from the north and at tablet width', async () => {
  const { page, errors } = await open(screen(820, 1180));
  await page.getByText('Level 1').click();
  await begin(page, 'Cannae', 'Carthage');
  expect((await clickOn(page, 2)).turn).toBeGreaterThan(2);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(820);
  expect(errors).toEqual([]);
});

test('markup in the names of a scenario stays text', async () => {
  const { page, errors } = await open();
  const markup = (word) => `</script><img src=x onerror="window.ran=1"><u>${word}`;
  const army = (word, hex) => ({
    name: markup(word),
    hand: 4,
    banners: 1,
    units: [{ hex, type: 'HI', blocks: 1, tags: [markup('tag')], leader: '<u>Titus</u>' }],
  });
  const battle = {
    name: markup('battle'),
    notes: markup('notes'),
    first: 'south',
    south: army('us', 'D6'),
    north: army('them', 'E7'),
  };
  await upload(page, 'Load a scenario file', '<u>.json', JSON.stringify(battle));
  await page.getByRole('heading', { name: markup('battle') }).waitFor();
  const isClean = async () =>
    expect(await page.evaluate(() => [window.ran, document.querySelector('img, u')])).toEqual([undefined, null]);
  await isClean();
  await begin(page);
  await page.locator('[data-hex=D6]').hover();
  await page.locator('.inspector').getByText(markup('tag')).waitFor();
  expect(await page.locator('.board .name').allTextContents()).toEqual(['<u>Titus</u>', '<u>Titus</u>']);
  await clickOn(page);
  expect(await page.locator('.log').textContent()).toContain(`${markup('us')} plays`);
  await page.getByText('Rules', { exact: true }).click();
  await page.locator('dialog').getByText(markup('notes')).waitFor();
  await isClean();
  expect(errors).toEqual([]);
});

test('a turn is played by keyboard, with a hint and a step taken back, and survives a reload', async () => {
  const { page, errors } = await open();
  await begin(page);
  await heading(page, 'Play a card');
  await page.keyboard.press('h');
  expect(await page.locator('.hint').textContent()).toMatch(/Play .* chance of winning at .*%/);
  const focused = () => page.evaluate(() => document.activeElement.getAttribute('data-choice') ?? '');
  while (!(await focused()).startsWith('card order')) await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await heading(page, 'Give orders');
  await page.keyboard.press('u');
  await heading(page, 'Play a card');
  expect((await savedGame(page)).record.actions).toEqual([]);

  while (!(await focused()).startsWith('card order')) await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await heading(page, 'Give orders');
  const first = await focused();
  await page.keyboard.press('ArrowUp');
  expect(await focused()).not.toBe(first);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await page.keyboard.press('d');
  await choices(page, 'select').first().waitFor();
  await page.keyboard.press('Enter');
  await choices(page, 'move').first().waitFor();
  const destination = (await focused()).split(' ')[1];
  await page.keyboard.press('Enter');
  await heading(page, /Battle|Nothing is left/);
  await page.keyboard.press('d');
  await page.locator('.log').getByText('Turn 2').waitFor();
  await isAsked(page);
  const log = await page.locator('.log').textContent();
  expect(log).toContain(`on ${first.split(' ')[1]} moves to ${destination}`);

  await page.reload();
  await isAsked(page);
  expect(await page.locator('.log').textContent()).toBe(log);
  expect(errors).toEqual([]);
});

test('odds are shown before an attack, and another attacker can still be picked', async () => {
  const { page } = await open();
  const lines = [
    'name: Two on one',
    'first: south',
    'north: { name: B, hand: 1, banners: 1, units: [{ hex: E7, type: MI }] }',
    'south: { name: A, hand: 1, banners: 1, cards: [clash-of-shields], units: [{ hex: D6, type: HI }, { hex: D7, type: LI }] }',
  ];
  await upload(page, 'Load a scenario file', 'odds.yaml', Buffer.from(`\uFEFF${lines.join('\r\n')}`, 'utf16le'));
  await page.getByRole('heading', { name: 'Two on one' }).waitFor();
  await begin(page);
  await choices(page, 'card').click();
  const odds = () => page.locator('.odds tbody tr').first().locator('td').allTextContents();
  await choices(page, 'select D6').click();
  // Seven dice that each hit on two faces, then four that hit on one.
  expect(await odds()).toEqual(['7', '', '94%', '17%', '72%', '2.3']);
  expect(await page.locator('.odds .dice').first().getAttribute('aria-label')).toBe('blue, sword');
  await choices(page, 'select D7').click();
  expect(await odds()).toEqual(['4', '', '52%', '<1%', '52%', '0.7']);
});

test('the bot’s turn is animated, at level 5 and at level 6', async () => {
  const { page, errors } = await open({ reducedMotion: 'no-preference' });
  await page.evaluate(() => {
    window.shown = new Set();
    const note = () => document.querySelector('.spotlight.card') && window.shown.add('card');
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
  });
  await page.getByText('Level 5').click();
  await begin(page, undefined, 'Carthage');
  await isAsked(page);
  expect(await page.evaluate(() => [...window.shown])).toEqual(['card']);

  await page.getByText('New battle').click();
  await page.getByText('Level 6').click();
  await page.getByText('plans each turn').waitFor();
  await begin(page, undefined, 'Carthage');
  await isAsked(page);
  expect(await page.locator('.log').textContent()).toContain('Syracuse plays');
  expect(errors).toEqual([]);
});

test('a value model plans its turn in the page', async () => {
  const { page, errors } = await open();
  await upload(page, 'Load a model', 'value.safetensors', Buffer.from(makeModelFile(makeValueModel(1))));
  await page.getByText('Your model').waitFor();
  await begin(page, undefined, 'Carthage');
  await isAsked(page);
  expect(await page.locator('.log').textContent()).toContain('Syracuse plays');
  expect(errors).toEqual([]);
});

test('bad files and a damaged store are refused with the cause', async () => {
  const { page } = await open();
  const alert = (text) => page.getByRole('alert').getByText(text).waitFor();
  await upload(page, 'Load a scenario file', 'bad.yaml', 'extends: akragas\nfirst: east\n');
  await alert(/bad.yaml:2: .*east/);
  await upload(page, 'Load a scenario file', 'big.yaml', ' '.repeat(200_000));
  await alert('big.yaml is larger than the limit of 128 KB');
  await upload(page, 'Load a model', 'bad.safetensors', 'no tensors');
  await alert('bad.safetensors cannot be used');
  await upload(page, 'Replay a record', 'bad.json', '{}');
  await alert(/^bad.json cannot be replayed. That is not a game record. Records come from [^\n]*$/);
  await upload(page, 'Replay a record', 'akragas.json', JSON.stringify(await loadScenario('akragas')));
  await alert('That is a scenario, and not a game record');

  const record = { ...createGame(await loadScenario('akragas')).record(), environment: 0 };
  await page.evaluate(
    (text) =>
      Object.assign(localStorage, { 'acies/1/game': text, 'acies/1/game/1': '{"rec', 'acies/1/game/2': '{}' }) && 0,
    JSON.stringify({ record, side: 'south', opponent: 1 }),
  );
  await page.reload();
  await page.getByText('Resume').click();
  await alert('this version plays environment');
  await begin(page);
  await heading(page, 'Play a card');
  expect((await savedGame(page)).opponent).toBe(3);
});
