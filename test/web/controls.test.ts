// Keys, touch and screens of each shape.
import { expect, test } from 'vitest';
import { createGame } from '../../env/index.ts';
import { loadScenario } from '../../scenarios/index.ts';
import { storedJson } from '../stored/support.ts';
import { choices, heading, resume, savedGame, screen, upload, usePage } from './player.ts';
import { attack, scripted } from './prompts.ts';

const open = usePage();
const LED = { south: 'B6 HI+Titus, B7 HI, B8 HI', north: 'H7 HI' };
const CARD = 'card order-three-units-center';
const actionCount = async (page) => (await savedGame(page)).record.actions.length;

test('a key that is held acts once', async () => {
  const { page } = await open();
  await resume(page, scripted(LED, `${CARD}, order B6`).record());
  async function hold(key) {
    for (let press = 0; press < 6; press++) await page.keyboard.down(key);
    await page.keyboard.up(key);
  }
  for (const [key, title, actions] of [
    ['d', 'Move', 3],
    ['u', 'Give orders', 2],
    ['Enter', 'Give orders', 3],
    ['u', 'Give orders', 2],
    ['Space', 'Give orders', 3],
  ]) {
    await hold(key);
    await heading(page, title);
    expect([key, await actionCount(page)]).toEqual([key, actions]);
  }
});

test('the keys keep their meaning after Pace, a tool or the graph has been clicked', async () => {
  const { page } = await open();
  const focused = () => page.evaluate(() => document.activeElement.getAttribute('data-choice'));
  const pace = page.locator('select');
  async function usePace() {
    await pace.focus();
    await pace.selectOption('Fast');
  }
  await resume(page, scripted(LED, CARD).record());
  await usePace();
  await page.keyboard.press('ArrowUp');
  expect(await focused()).toMatch(/^order/);
  await usePace();
  await page.keyboard.press('s');
  await usePace();
  await page.keyboard.press('u');
  await heading(page, 'Play a card');
  expect(await pace.inputValue()).toBe('0.4');
  await page.getByText('How to play').click();
  await page.getByText('Each hex that it has no room for costs a block').waitFor();
  await page.keyboard.press('Escape');
  await page.locator('dialog').waitFor({ state: 'detached' });
  await page.keyboard.press('Enter');
  expect(await focused()).toMatch(/^card/);

  await page.getByText('New battle').click();
  await upload(page, 'Replay a record', 'game.json', JSON.stringify(storedJson('record.json')));
  await page.locator('.graph input').click();
  const numberIn = async (selector) => Number(/\d+/.exec(await page.locator(selector).textContent()));
  const [turn, place] = [await numberIn('header .turn'), await numberIn('.position')];
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowLeft');
  expect(await numberIn('.position')).toBe(place);
  await page.keyboard.press('PageDown');
  expect(await numberIn('header .turn')).toBe(turn + 1);
  await page.keyboard.press('Home');
  expect(await numberIn('.position')).toBe(1);
  await page.keyboard.press('p');
  await page.locator('header .turn', { hasNotText: /^Turn 1$/ }).waitFor();
});

const centreOf = async (locator) => {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
};

test('on a phone, each tap makes one choice, and the board can be read and follows them', async () => {
  const { page, errors } = await open({ ...screen(390, 844), hasTouch: true, isMobile: true });
  const record = scripted(LED).record();
  const played = scripted(LED, `${CARD}, order leader B6, order B7, done, select B7, move C7`).record().actions;
  await resume(page, record);
  await choices(page, CARD).tap();
  // With no scrolling by the test, so each of these must be in sight.
  for (const selector of ['.leader-target', '[data-choice="order B7"]'])
    await page.touchscreen.tap(...(await centreOf(page.locator(selector))));
  await choices(page, 'done').tap();
  for (const text of ['select B7', 'move C7']) await page.touchscreen.tap(...(await centreOf(choices(page, text))));
  await expect.poll(async () => (await savedGame(page)).record.actions).toEqual(played);
  await page.touchscreen.tap(...(await centreOf(page.locator('[data-hex=B8]'))));
  await page.locator('.inspector').getByText('B8').waitFor();

  const hexWidth = async () => (await page.locator('[data-hex=B8]').boundingBox()).width;
  expect(await hexWidth()).toBeGreaterThan(48);
  await page.getByText('Whole board').tap();
  await expect.poll(hexWidth).toBeLessThan(30);
  expect(errors).toEqual([]);
});

test('no screen overflows, and the board and the log keep their height beside the longest prompt', async () => {
  const { page } = await open();
  const sizes = [
    [390, 844],
    [844, 390],
    [820, 1180],
    [1024, 650],
    [1366, 650],
    [1366, 860],
  ];
  async function expectToFit(hasLog = true) {
    for (const [width, height] of sizes) {
      await page.setViewportSize({ width, height });
      const [across, log] = await page.evaluate(() => {
        const { top, bottom } = document.querySelector('.log')?.getBoundingClientRect() ?? {};
        const isPageScrolled = document.documentElement.scrollHeight > innerHeight + 200;
        return [document.documentElement.scrollWidth, (isPageScrolled ? bottom : Math.min(bottom, innerHeight)) - top];
      });
      expect(across).toBe(width);
      expect((await page.locator('.board').boundingBox()).height, `${width}x${height}`).toBeGreaterThan(220);
      if (hasLog) expect(log, `${width}x${height}`).toBeGreaterThan(width === 1366 && height === 650 ? 300 : 120);
    }
  }
  const surrounded = { south: 'E7 HI, C7 LB', north: 'E6 LI, E8 LI, F6 LI, F7 LI, D6 LI' };
  await resume(page, scripted(surrounded, attack('E7', 'E6').replace(/, attack.*/, '')).record());
  await page.locator('.attack').nth(4).waitFor();
  await expectToFit();
  await resume(
    page,
    createGame(await loadScenario('cannae', { with: 'optional' }), { askAlways: true }).record(),
    'north',
  );
  await expectToFit();
  await page.getByText('New battle').click();
  await page.locator('.games').waitFor();
  await expectToFit(false);
  await upload(page, 'Replay a record', 'game.json', JSON.stringify(storedJson('record.json')));
  await page.locator('.graph').waitFor();
  await expectToFit();
});
