import { expect } from 'vitest';

/** Expects the item to make up this share of the draws, within four standard errors. */
export function expectShare<Item>(draws: Item[], item: Item, share: number): void {
  const found = draws.filter((draw) => draw === item).length / draws.length;
  const margin = 4 * Math.sqrt((share * (1 - share)) / draws.length);
  expect(Math.abs(found - share), `${item} came ${found} of the time, not ${share}`).toBeLessThanOrEqual(margin);
}
