import { expect, test } from 'vitest';
import { CANDIDATE_LAYOUT, createGame, writeCandidates } from '../../../env/index.ts';
import { makeScenario } from '../../support/set-up.ts';
import { play } from '../../support/table.ts';
import { encoderOf } from './support.ts';

const { featuresOf } = encoderOf(CANDIDATE_LAYOUT, writeCandidates);

test('a move and an attack carry the exact odds, terrain included', () => {
  const setUp = { south: 'D7 HI', north: 'F7 MI 1/1, F6 MI', terrain: { forest: 'F6' }, banners: { south: 1 } };
  const game = createGame(makeScenario(setUp, { south: ['order-two-units-center'] }), { askAlways: true });
  for (const action of ['card order-two-units-center', 'order D7', 'done', 'select D7']) game.step(action);
  // Five dice that each hit one time in three, at a unit with one block.
  const kill = 1 - (2 / 3) ** 5;
  expect(featuresOf(game, 'move E8')).toMatchObject({ fights: 1, contact: 0.5, kill: expect.closeTo(4 * kill) });
  expect(featuresOf(game, 'move C7')).toMatchObject({ fights: 0, contact: 0, kill: 0, approach: -0.5 });
  for (const action of ['move E7', 'done', 'select E7']) game.step(action);
  expect(featuresOf(game, 'attack F7').decisive).toBeCloseTo(2 * kill);
  // The forest allows two dice, at a unit with four blocks.
  expect(featuresOf(game, 'attack F6')).toMatchObject({ kill: 0, damage: expect.closeTo((4 * (2 / 3)) / 4) });
});

test('a way onto the board is described as the unit that has come by it, and an exit as an objective', () => {
  const rules = [
    { rule: 'ambush', hexes: ['I2', 'I7'], bySection: false },
    { rule: 'exit-hexes', units: { side: 'south' }, hexes: 'I7' },
  ];
  const setUp = { south: 'off MC, off leader, off MC', north: 'H7 MI', rules, banners: { south: 1 } };
  const game = play({ ...setUp, cards: { south: ['leadership-any-section'] } });
  expect(featuresOf(game, 'card leadership-any-section').releases).toBe(1);
  for (const action of ['card leadership-any-section', 'ambush']) game.step(action);
  expect(featuresOf(game, 'enter I2')).toMatchObject({ blocks: 0.75, attached: 0, contact: 0, fights: 0 });
  expect(featuresOf(game, 'enter with leader I7')).toMatchObject({
    attached: 1,
    contact: 0.5,
    fights: 1,
    objective: 1,
  });
  for (const action of ['enter I7', 'select I7']) game.step(action);
  expect(featuresOf(game, 'leave')).toMatchObject({ evades: 1, blocks: 0.75, objective: 2, decisive: 2 });
});
