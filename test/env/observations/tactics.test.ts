import { expect, test } from 'vitest';
import { createGame, TACTICS_LAYOUT, tacticsWriter } from '../../../env/index.ts';
import { makeScenario } from '../../support/set-up.ts';
import { encoderOf } from './support.ts';

const { featuresOf } = encoderOf(TACTICS_LAYOUT, tacticsWriter());

function after(setUp, card, ...actions) {
  const game = createGame(makeScenario(setUp, { south: [card] }), { askAlways: true });
  for (const action of actions) game.step(action);
  return game;
}

test('an order shows the attack that a move would open, and a card sums its units', () => {
  const setUp = { south: 'D7 HI, A7 HI', north: 'F7 MI 1/1' };
  const kill = 1 - (2 / 3) ** 5;
  const ordering = after(setUp, 'order-two-units-center', 'card order-two-units-center');
  expect(featuresOf(ordering, 'order D7').bestKill).toBeCloseTo(4 * kill);
  expect(featuresOf(ordering, 'order A7').bestKill).toBe(0);
  expect(featuresOf(after(setUp, 'order-two-units-center'), 'card order-two-units-center').bestKill).toBeCloseTo(
    2 * kill,
  );
});

test('a flag with no room to retreat counts towards doom', () => {
  const doomOn = (hex, foe) => {
    const game = after({ south: `${hex} HI 1/1`, north: `${foe} MI` }, 'order-heavy-troops', 'card order-heavy-troops');
    return featuresOf(game, `order ${hex}`).doom / 3;
  };
  // Four dice, of which the colour and the sword hit. On the baseline a flag is as bad.
  const hit = 1 - (2 / 3) ** 4;
  expect(doomOn('C7', 'D7')).toBeCloseTo(hit);
  expect(doomOn('A7', 'B7')).toBeCloseTo(hit + (1 - hit) * (1 - (5 / 6) ** 4));
});

test('taking command shows the group that it would order, and ordering one unit does not', () => {
  const setUp = { south: 'C7 HI+leader, C8 HI, C9 HI, C2 LI', north: 'H7 MI' };
  const game = after(setUp, 'leadership-any-section', 'card leadership-any-section');
  expect(featuresOf(game, 'command C7')).toMatchObject({ takesCommand: 1, groupSize: 1 });
  expect(featuresOf(game, 'order C7')).toMatchObject({ takesCommand: 0, groupSize: 0 });
});
