import { expect, test } from 'vitest';
import { CARD_NAMES, createGame, FACE_NAMES, Rng, resample, STANDARD_DECK } from '../../../env/index.ts';
import { expectShare } from '../../support/frequency.ts';
import { makeScenario } from '../../support/set-up.ts';
import { play } from '../../support/table.ts';

const only = (cards) => [
  { rule: 'deck', cards: { ...Object.fromEntries(CARD_NAMES.map((name) => [name, 0])), ...cards } },
];
const lastEvents = (game, count) =>
  game
    .events()
    .slice(-count)
    .map(({ type, side }) => (side ? `${type} ${side}` : type));

test('the deck has 27 section, 10 troop, 6 leadership and 17 tactic cards', () => {
  const counts = Object.values(STANDARD_DECK);
  expect([counts.slice(0, 11), counts.slice(11, 15), counts.slice(15, 19), counts.slice(19)]).toEqual([
    [3, 4, 3, 3, 4, 3, 1, 1, 1, 2, 2],
    [4, 3, 2, 1],
    [3, 1, 1, 1],
    [1, 2, 1, 2, 1, 1, 4, 2, 2, 1],
  ]);
});

test('each side is dealt its Command, and cards come as often as the deck holds them', () => {
  const scenario = makeScenario({ command: { south: 6, north: 4 }, randomHands: true });
  const deals = Array.from({ length: 2000 }, (_, seed) => createGame(scenario, { seed }));
  for (const [side, size] of [
    ['south', 6],
    ['north', 4],
  ] as const) {
    const cards = deals.flatMap((game) => game.view(side).hand);
    expect(cards).toHaveLength(size * deals.length);
    for (const card of CARD_NAMES) expectShare(cards, card, STANDARD_DECK[card] / 60);
  }
});

test('seeded dice are fair, and follow the scripted ones', () => {
  const scenario = makeScenario({ command: { south: 12 }, cards: { south: ['i-am-spartacus'] } });
  const rolls = Array.from({ length: 2000 }, (_, seed) => {
    const game = createGame(scenario, { seed, dice: ['flag', 'sword'] });
    game.step('card i-am-spartacus');
    return game.events().find((event) => event.type === 'roll').faces;
  });
  expect(new Set(rolls.map((faces) => faces.slice(0, 2).join()))).toEqual(new Set(['flag,sword']));
  for (const face of FACE_NAMES)
    expectShare(
      rolls.flatMap((faces) => faces.slice(2)),
      face,
      1 / 6,
    );
});

const SMALL_DECK = {
  command: { south: 2, north: 2 },
  rules: only({ 'order-two-units-left': 3, 'order-two-units-center': 3 }),
};

test('the discards are shuffled only when a card must come from an empty pile, with the card just played', () => {
  play(SMALL_DECK, [
    'pass 2',
    (game) => expect(game.view()).toMatchObject({ drawPile: 0, discards: { length: 2 } }),
    'pass',
    (game) => expect(game.view()).toMatchObject({ drawPile: 2, discards: [], hand: { length: 2 } }),
    (game) => expect(lastEvents(game, 3)).toEqual(['shuffle', 'draw south', 'turn north']),
  ]);
});

test('the replacement for a First Strike may take the last card, before the shuffle', () => {
  const rules = only({ 'order-two-units-center': 4, 'first-strike': 1 });
  const game = play({ ...SMALL_DECK, rules, south: 'D7 LI', north: 'E7 LI', randomHands: true }, [
    'D7 attacks E7; north: card first-strike [red red] [red red]; pass',
  ]);
  expect(lastEvents(game, 4)).toEqual(['draw north', 'shuffle', 'draw south', 'turn north']);
});

test('a hand that could be counted when the pile ran out stays known after the shuffle', () => {
  const rules = only({
    'order-two-units-left': 1,
    'order-two-units-center': 1,
    'order-two-units-right': 1,
    'out-flanked': 1,
    'coordinated-attack': 1,
    'order-three-units-left': 1,
  });
  const game = play({ ...SMALL_DECK, rules, randomHands: true }, 'pass 3');
  expect(game.view('south').opponentHand.known).toEqual(game.view('north').hand);
  expect(game.view('north').opponentHand).toMatchObject({ size: 2, known: { length: 1 } });
  for (let seed = 0; seed < 20; seed++)
    expect(resample(game.view('south'), new Rng(seed)).view('north').hand).toEqual(game.view('north').hand);
});

test('a shuffle for I Am Spartacus shows no hand', () => {
  const game = play({ randomHands: true }, 'card i-am-spartacus [flag*5]; pass');
  expect(game.view('south').opponentHand.known).toEqual([]);
});
