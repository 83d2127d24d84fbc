import { describe, expect, test } from 'vitest';
import { createGame, drawText } from '../../../env/index.ts';
import { checkScenario, parseScenario } from '../../../scenarios/index.ts';
import { table } from '../../support/table.ts';

const BLOW = 'D7 attacks E7';
const under = (rules, south, north) => ({ rules: [rules].flat(), south, north });
const [NO_BONUS, NO_HEX, NO_ARMOUR] = ['no-bonus-attack', 'no-extra-hex', 'no-ignored-swords'].map((rule) => ({
  rule,
}));

// biome-ignore format: a table
describe('base rules that are switched off', () => table([
  ['warriors make no bonus attack', under(NO_BONUS, 'D7 WA', 'E7 MI 1, E6 HI'), `${BLOW} [blue green*3]; advance; ? decision battles`],
  ['nor does a unit with a leader', under(NO_BONUS, 'D7 HI+leader', 'E7 MI 1, E6 HI'), `${BLOW} [blue green*4]; advance; ? decision battles`],
  ['cavalry keeps its extra hex', under(NO_BONUS, 'D7 MC', 'E7 MI 1, E6 HI'), `${BLOW} [blue green*2]; advance; ? decision extra-hex; decline; ? decision battles`],
  ['a later entry gives the attack back', under([NO_BONUS, { rule: 'bonus-attack', units: { type: 'WA' } }], 'D7 WA', 'E7 MI 1, E6 HI'), `${BLOW} [blue green*3]; advance; ? decision bonus-attack`],
  ['cavalry with no extra hex still has its bonus attack', under(NO_HEX, 'D7 MC', 'E7 MI 1, E6 HI'), `${BLOW} [blue green*2]; advance; ? options attack E6, decline`],
  ['the first sword hits a chariot', under(NO_ARMOUR, 'D7 MI', 'E7 HCH'), `${BLOW} [sword green*3]; ? E7 HCH 1`],
  ['and an elephant', under(NO_ARMOUR, 'D7 MI', 'E7 EL'), `${BLOW} [sword green*3]; ? E7 EL 1`],
  ['but not a unit that the selector leaves out', under({ ...NO_ARMOUR, units: { type: 'HCH' } }, 'D7 MI', 'E7 EL, I1 HCH'), `${BLOW} [sword green*3]; ? E7 EL 2`],
]));

const akragasWith = (...moreRules) => ({ extends: 'akragas', moreRules });

test('a whole deck holds nothing else, and a fixed Command leaves the hand as it is', () => {
  const deck = { rule: 'whole-deck', cards: { 'Order Light Troops': 14 } };
  const game = createGame(parseScenario(akragasWith(deck, { rule: 'fixed-command', side: 'south', command: 2 })));
  // South has played one of its six cards, having no choice.
  const view = game.view('south');
  expect([view.hand, view.drawPile, view.command]).toEqual([
    Array(5).fill('order-light-troops'),
    3,
    { south: 2, north: 5 },
  ]);
  expect(drawText(view)).toMatch(/south\): Command 2/);
  for (const action of ['order C4', 'order C7']) game.step(action);
  expect(game.view('south').decision.name).toBe('moves');
  game.step('done');
  expect([game.turn, game.view('south').hand.length]).toEqual([2, 6]);
});

test('a whole deck must fill both hands', () => {
  const { problems } = checkScenario(akragasWith({ rule: 'whole-deck', cards: { rally: 10 } }));
  expect(problems[0].message).toMatch(/deck of 10 cards cannot fill hands of 11/);
});
