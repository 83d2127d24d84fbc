// Ambushes, exits and growing hands with other parameters than the battles give them, and groups of cards.

import { describe, expect, test } from 'vitest';
import { CARD_GROUPS } from '../../../env/board/cards.ts';
import { buildBattle, CARD_NAMES, drawText, type Game, type RuleEntry } from '../../../env/index.ts';
import { ruleObserver } from '../../../evaluation/studies/rule-observer.ts';
import { makeScenario } from '../../support/set-up.ts';
import { play, type SetUp, table } from '../../support/table.ts';

const under = (rules: RuleEntry | RuleEntry[], south: string, north = '', more: SetUp = {}) => ({
  rules: [rules].flat(),
  south,
  north,
  ...more,
});
const ambush = (more = {}) => ({ rule: 'ambush', hexes: ['I6', 'I7', 'I8'], ...more });
const exit = (more = {}) => ({ rule: 'exit-hexes', units: { side: 'south' }, hexes: ['I6', 'I7'], ...more });
const growth = (more = {}) => ({ rule: 'growing-hand', side: 'south', ...more });
const objective = (when: string, hexes: string) => ({ rule: 'objective-hexes', units: { side: 'south' }, hexes, when });
const CALL = 'card leadership-any-section; ambush';

// biome-ignore format: a table
describe('ambush', () => table([
  ['the hex of entry counts toward the move after which auxilia may attack', under(ambush(), 'off AX', 'G7 HI'), `${CALL}; enter I7; I7 moves H7; battles; ? options done`],
  ['a war machine that enters has moved', under(ambush(), 'off WM', 'E7 HI'), `${CALL}; enter I7; battles; ? options done`],
  ['a unit that enters fires as one that moved', under(ambush(), 'off LB', 'F7 HI'), `${CALL}; enter I7; I7 attacks F7 [red]`],
  ['a wall is never the second hex of a move', under(ambush(), 'off LI', '', { terrain: { wall: 'H7' } }), `${CALL}; enter I7; select I7; ? can move H6; ? cannot move H7`],
  ['marsh takes its toll, and the rest of the force still comes', under(ambush(), 'off MI 1/1, off MI 1/1', '', { terrain: { marsh: 'I7' } }), `${CALL}; enter I7 [blue]; ? I7 empty; ? banners 0-1; done; enter I6`],
  ['entering an objective takes it', under([ambush(), objective('enter', 'I7')], 'off LC'), `${CALL}; enter I7; ? banners 1-0`],
  ['one that needs a stop scores if the unit stays', under([ambush(), objective('stop', 'I7')], 'off LC'), `${CALL}; enter I7; done; ? banners 1-0`],
  ['and not if it rides on', under([ambush(), objective('stop', 'I7')], 'off LC'), `${CALL}; enter I7; I7 moves G7; done; ? banners 0-0`],
  ['without sections, any card that calls it opens every hex', under(ambush({ hexes: ['E1', 'E13'], cards: 'section', bySection: false }), 'off MI, off MI'),
    'card order-two-units-left; ambush; enter E13; done; ? options enter E1'],
  ['a card is spent on one force only', under([ambush(), { rule: 'held-back', pieces: { tag: 'late' }, cards: 'leadership' }], 'off MI, C7 HI #late'),
    'card leadership-any-section; ? options ambush, decline; decline; release; ? ordered C7'],
  ['switched off, the force never comes', under(ambush({ optional: true }), 'off MI'), 'card leadership-any-section; ? decision commander'],
]));

// biome-ignore format: a table
describe('exit-hexes', () => table([
  ['a unit takes an objective on its way out', under([exit({ banners: 2 }), objective('enter', 'I7')], 'H7 MC'), 'orders H7; select H7; leave; via I7; ? banners 3-0'],
  ['but does not stop in one', under([exit({ hexes: 'I7' }), objective('stop', 'I7')], 'H7 MC'), 'orders H7; select H7; leave; ? banners 1-0'],
  ['a unit with no other move may still leave', under(exit(), 'I7 MI', 'I6 HI, I8 HI, H6 HI, H7 HI'), 'orders I7; select I7; ? options leave'],
  ['a card that allows no move allows no exit', under(exit(), 'I7 MI', 'I8 HI'), 'card clash-of-shields; select I7; ? options attack I8'],
]));

test('a hand that has grown is drawn as it is now', () => {
  const game = play(
    under([growth({ afterTurns: 1, cards: 2 }), growth({ side: 'north', afterTurns: 2 })], ''),
    'pass 2',
  );
  expect(drawText(game.view('south'))).toMatch(/\(north\): hand of 5[\s\S]*\(south\): hand of 7/);
});

test.each([
  [under([], 'off MI'), 'no "ambush" entry brings it on'],
  [under(ambush(), 'off MI', '', { reserves: false }), 'needs a unit on the board'],
  [under(ambush(), 'off MI+leader'), 'belongs under "leaders"'],
  [under(ambush(), 'off MI, off leader, off Mago'), 'needs a unit to enter with'],
  [under(ambush({ pieces: { side: 'south' } }), 'off MI'), 'start off the board'],
  [under(ambush({ hexes: ['I1', 'I13'] }), 'off MI, off MI'), 'needs 2 hexes in one section'],
  [under([ambush(), ambush()], 'off MI'), 'only one ambush'],
  [under(exit({ hexes: 'E7' }), ''), 'not from E7'],
  [under([exit(), exit({ banners: 2 })], ''), 'the same banners'],
  [under(growth(), ''), 'either "afterTurns" or "atBanners"'],
  [under(growth({ afterTurns: 1, atBanners: 1 }), ''), 'either "afterTurns" or "atBanners"'],
  [under([growth({ afterTurns: 1, cards: 4 }), growth({ atBanners: 1, cards: 4 })], ''), 'would grow to 13 cards'],
  [
    under([growth({ afterTurns: 1 }), { rule: 'deck', cards: { section: 0, tactic: 0, leadership: 0 } }], ''),
    'cannot fill hands of 11',
  ],
])('a battle that could not be played as written is refused: %#', (setUp, message) => {
  const { problems } = buildBattle(makeScenario(setUp));
  expect(problems.map((problem) => problem.message).join(' ')).toContain(message);
});

describe('a group of cards', () => {
  const battleOf = (rule) => buildBattle(makeScenario({ rules: [rule], randomHands: true })).battle;
  const cardsIn = (count) => CARD_NAMES.filter((_, card) => count(card));

  test('is one of four that share out the deck', () => {
    expect(Object.values(CARD_GROUPS).flat()).toEqual(CARD_NAMES);
    expect(Object.values(CARD_GROUPS).map(({ length }) => length)).toEqual([11, 4, 4, 10]);
  });

  test('changes the deck, but for a card that is named too', () => {
    const { deck } = battleOf({ rule: 'deck', cards: { 'inspired-left-leadership': 2, leadership: 0 } });
    expect(cardsIn((card) => deck[card] === 0)).toEqual(CARD_GROUPS.leadership.toSpliced(1, 1));
  });

  test('is kept out of an opening hand', () => {
    const { openingBan } = battleOf({ rule: 'opening-ban', side: 'south', cards: ['troop', 'rally'] });
    expect(cardsIn((card) => (openingBan[0] >> card) & 1)).toEqual([...CARD_GROUPS.troop, 'rally']);
  });

  const orders = (count: number) => (game: Game) =>
    expect(game.events().filter(({ type }) => type === 'order')).toHaveLength(count);
  // biome-ignore format: a table
  table([
    ['is required', under({ rule: 'required-card', side: 'south', cards: 'troop' }, '', '', { cards: { south: ['order-heavy-troops'] } }), '? options card order-heavy-troops'],
    ['binds a move', under({ rule: 'forward-only', units: {}, cards: 'section' }, 'D7 MI'), 'orders D7; select D7; ? options move E7, move E8'],
    ['orders a volley', under([{ rule: 'pilum', units: { type: 'MI' } }, { rule: 'pilum-volley', card: 'leadership' }], 'D7 MI', 'E7 HI'), ['card inspired-left-leadership', orders(1)]],
  ]);
});

test('an exit is no firing of flight-banners, for the unit or its leader, and a flight is one', () => {
  const firings = (setUp, script, action) => {
    const game = play(setUp, script);
    const observer = ruleObserver();
    Object.assign(game.state.log ?? {}, { listener: (event) => observer.onEvent(event, game.state) });
    for (game.stepUntilRoll(action); game.roll; ) game.takeOutcome(game.outcomes()[0]);
    while (game.toAct && !game.events().some(({ type }) => type === 'left'))
      game.step(game.legalActions().at(-1) as number);
    return observer.notes(game.state).rules.map(({ fired }) => fired);
  };
  const rules = [exit(), { rule: 'flight-banners', pieces: {} }];
  expect(firings(under(rules, 'I7 MI+leader'), 'orders I7; select I7', 'leave')).toEqual([1, 0]);
  expect(firings(under(rules, 'H7 MI', 'I7 leader'), 'orders H7; battles; select H7', 'attack I7')).toEqual([0, 1]);
});
