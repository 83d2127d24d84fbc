import { expect, test } from 'vitest';
import { begin, usePage } from './player.ts';

const open = usePage();

test('special rules are told in sentences, on the first screen and in the battle, and count in the hex panel', async () => {
  const { page, errors } = await open();
  const uphill = 'with 1 die, and cannot do so in a turn in which they have moved.';
  await page.locator('.battles label', { hasText: 'Zela' }).click();
  await page.locator('.special-rules').getByText(uphill).waitFor();
  await begin(page, undefined, 'Pontus');
  await page.locator('[data-hex=C10]').hover();
  await page.locator('.inspector').getByText('· 6 dice ·').waitFor();
  await page.locator('.inspector').getByText('Sixth Legion troops roll 1 extra die').waitFor();
  await page.getByText('Rules', { exact: true }).click();
  await page.locator('dialog').getByText(uphill).waitFor();
  expect(errors).toEqual([]);
});

test('the log says what came of a die and by which rule, and the board marks the piece', async () => {
  const { page, errors } = await open();
  const army = (name, ...units) => ({ name, hand: 2, banners: 1, units });
  const battle = {
    name: 'Trumpets',
    first: 'south',
    south: army('Epirus', { hex: 'D3', type: 'EL' }, { hex: 'D9', type: 'EL' }),
    north: army('Rome', { hex: 'F3', type: 'HI' }, { hex: 'F9', type: 'HI' }),
    rules: [{ rule: 'tempers', trumpets: new Array(6).fill('balk') }],
  };
  await page
    .getByLabel('Load a scenario file')
    .setInputFiles({ name: 'trumpets.json', mimeType: 'text/plain', buffer: Buffer.from(JSON.stringify(battle)) });
  await page.getByRole('heading', { name: 'Trumpets' }).waitFor();
  await begin(page);
  const line = page.locator('.log p', { hasText: 'on D3' });
  expect(await line.textContent()).toMatch(/^Epirus's elephant on D3 balks at the trumpets \(d6: \d\) +Tempers$/);
  await page.locator('[data-told=D9]').waitFor();
  await line.hover();
  await page.locator('[data-told=D3]').waitFor();
  expect(await page.locator('[data-told]').count()).toBe(1);
  expect(errors).toEqual([]);
});
