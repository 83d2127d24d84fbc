import { expect, test, vi } from 'vitest';

test('the odds of a roll are the same to the last bit whichever colour a thread met first', async () => {
  const byColour = [];
  for (const colour of [0, 1, 2]) {
    vi.resetModules();
    const { oddsOf } = await import('../../../env/combat/odds.ts');
    const { Roll } = await import('../../../env/combat/roll.ts');
    const terms = { dice: 5, colour, swordsHit: true, helmetLimit: 1, flagsCount: true };
    byColour.push(oddsOf(Object.assign(new Roll(), terms)));
  }
  expect(byColour).toEqual([byColour[0], byColour[0], byColour[0]]);
});
