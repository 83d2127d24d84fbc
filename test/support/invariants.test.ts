import { expect, test } from 'vitest';
import { checkPosition } from './invariants.ts';
import { play } from './table.ts';

test.each([
  ['a block too many', (state) => state.setBlocks(0, 5)],
  ['a unit with no blocks', (state) => state.setBlocks(0, 0)],
  ['two units in a hex', (state) => state.place(0, state.hexOf(1))],
  ['a leader with the enemy', (state) => state.place(2, state.hexOf(3))],
  ['a unit gone for no banner', (state) => state.remove(0)],
  ['a banner for nothing', (state) => state.setBanners(0, 1)],
  ['an extra card', (state) => state.addToDiscards(0, 1)],
  ['a known card that is not held', (state) => state.addToKnown(0, 28, 1)],
  ['no option', (state) => state.clearOptions()],
  ['an option twice', (state) => state.offer(state.option(0))],
])('the invariants catch %s', (_, spoil) => {
  const { state } = play({ south: 'C7 MI+leader', north: 'G7 MI' });
  checkPosition(state);
  spoil(state);
  expect(() => checkPosition(state)).toThrow(/should hold/);
});
