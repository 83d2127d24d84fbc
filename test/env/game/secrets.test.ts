import { expect, test } from 'vitest';
import { FIRST_STRIKE_CARD } from '../../../env/board/cards.ts';
import { NORTH } from '../../../env/board/side.ts';
import {
  CARD_NAMES,
  candidates,
  createGame,
  drawSvg,
  drawText,
  planes,
  Rng,
  resample,
  SIDE_NAMES,
  STANDARD_DECK,
} from '../../../env/index.ts';
import { loadScenario } from '../../../scenarios/index.ts';
import { expectShare } from '../../support/frequency.ts';
import { checkPosition } from '../../support/invariants.ts';
import { bold, playOn } from '../../support/policies.ts';
import { checkSecrets, disguise, swapCard } from '../../support/secrets.ts';
import { makeScenario } from '../../support/set-up.ts';
import { optionsOf, play } from '../../support/table.ts';

const DECISIONS =
  'advance battle-back battles bonus-attack card commander crush evade extra-hex flags leader-evade move moves order rally rampage respond retreat second-shot target via'.split(
    ' ',
  );
const MELEE = makeScenario({
  south: 'D4 MC+leader, D5 EL, D6 HI, D7 WA, D8 LC, C4 MI+leader, C5 LB, C6 MI+leader, B7 LS',
  north: 'E5 LI, E6 MI, E7 EL, E8 HC+leader, E9 AX, F6 MI+leader, F7 HI+leader, G5 LB, G8 WM',
  terrain: { marsh: 'F4 F8 C8 B5', hill: 'E3' },
  randomHands: true,
});

/** A position for each kind of decision, three times over, from random play. */
function positionsOfEveryKind() {
  const found = new Map(DECISIONS.map((name) => [name, []]));
  for (let seed = 0; seed < 400 && [...found.values()].some((games) => games.length < 3); seed++) {
    const game = createGame(MELEE, { seed });
    playOn(game, bold, new Rng(seed), 12, () => {
      const games = found.get(game.state.battle.steps[game.state.step].name);
      if (games.length < 3) games.push(game.clone());
    });
  }
  return found;
}

const positions = positionsOfEveryKind();

function encoded(encoder, view) {
  const batch = encoder.allocate(1);
  encoder.begin(batch);
  encoder.encode(view, batch, 0);
  return JSON.stringify(batch, (_, value) =>
    ArrayBuffer.isView(value) ? Buffer.from(value.buffer).toString('base64') : value,
  );
}

function everythingSeen(game, side) {
  const view = game.look(side);
  const tensors = side === game.toAct ? [planes, candidates].map((encoder) => encoded(encoder, view)) : [];
  return [
    game.view(side),
    game.history(side),
    view.legalActions(),
    drawText(view.toJSON()),
    drawSvg(view.toJSON()),
    tensors,
  ];
}

test.each(DECISIONS)(
  'at "%s", hidden cards and dice to come change no view, history, option, picture or tensor',
  (name) => {
    expect(positions.get(name)).toHaveLength(3);
    for (const game of positions.get(name)) {
      for (const [side, other] of [SIDE_NAMES, [...SIDE_NAMES].reverse()]) {
        const twin = disguise(game, side, new Rng(1));
        expect(twin.view(other).hand).not.toEqual(game.view(other).hand);
        expect(everythingSeen(twin, side)).toEqual(everythingSeen(game, side));
      }
    }
  },
);

test('a view holds neither the seed nor scripted dice', () => {
  const dealt = makeScenario({});
  const [one, other] = [createGame(dealt, { seed: 1, dice: ['flag'] }), createGame(dealt, { seed: 2 })];
  expect(one.view()).toEqual(other.view());
  expect(one.look().state.scriptedDice).toEqual([]);
});

test.each(DECISIONS)(
  'at "%s", a resampled game keeps the view, guesses the other hand and plays to the end',
  (name) => {
    const [game] = positions.get(name);
    for (const [side, other] of [SIDE_NAMES, [...SIDE_NAMES].reverse()]) {
      const rng = new Rng(2);
      const guesses = Array.from({ length: 4 }, () => checkSecrets(game, side, rng));
      expect(new Set(guesses.map((guess) => guess.view(other).hand.join())).size).toBe(4);
      const fromJson = resample(JSON.parse(JSON.stringify(game.view(side))), rng);
      expect(fromJson.view(side)).toEqual(game.view(side));
      checkPosition(playOn(fromJson, bold, rng, 2000).state);
      expect(fromJson.result).toBeDefined();
    }
  },
);

const guessedHands = (game, side, other) => {
  const rng = new Rng(3);
  return Array.from({ length: 1500 }, () => resample(game.look(side), rng).view(other).hand);
};

test('a hidden card is guessed as often as the unseen cards hold it', () => {
  const game = playOn(createGame(MELEE, { seed: 4 }), bold, new Rng(4), 6);
  const { hand, discards } = game.view('south');
  const seen = [...hand, ...discards];
  const cards = guessedHands(game, 'south', 'north').flat();
  for (const card of CARD_NAMES)
    expectShare(cards, card, (STANDARD_DECK[card] - seen.filter((each) => each === card).length) / (60 - seen.length));
});

test('a dealt card is in every guess until a copy of it is played', () => {
  const game = play({ cards: { south: ['line-command'] }, randomHands: true });
  const share = () => guessedHands(game, 'north', 'south').map((hand) => hand.includes('line-command'));
  expect(game.view('north').opponentHand.known).toEqual(['line-command']);
  expect(share()).not.toContain(false);
  game.step('card line-command');
  expect(game.view('north').opponentHand.known).toEqual([]);
  expect(share()).toContain(false);
});

test('a banned card is guessed only for cards drawn since the deal', () => {
  const banned = CARD_NAMES.filter((card) => !card.includes('units'));
  const game = createGame(
    makeScenario({ rules: [{ rule: 'opening-ban', side: 'south', cards: banned }], randomHands: true }),
  );
  const mostBanned = () =>
    Math.max(
      ...guessedHands(game, 'north', 'south').map((hand) => hand.filter((card) => banned.includes(card)).length),
    );
  expect(mostBanned()).toBe(0);
  playOn(game, bold, new Rng(1), 1);
  expect(mostBanned()).toBe(1);
});

test('a resampled game has its own dice and draws, and depends on the view alone', () => {
  const game = play(
    { south: 'D7 HI', north: 'E7 HI', randomHands: true, cards: { south: ['order-two-units-center'] } },
    'D7 attacks E7',
  );
  const position = game.save();
  const rng = new Rng(5);
  const futures = Array.from({ length: 600 }, () => {
    const guess = resample(game.look('north'), rng);
    guess.step('stand');
    return 4 - (guess.view('north').units.find(({ id }) => id === 2)?.blocks ?? 0);
  });
  // Five dice miss a heavy unit with four faces in six.
  expectShare(futures, 0, (4 / 6) ** 5);
  expect(game.save()).toEqual(position);

  const [one, other] = [game, disguise(game, 'north', rng)].map((each) => resample(each.look('north'), new Rng(6)));
  expect(one.save()).toEqual(other.save());
});

test('the next card drawn in a resampled game is not the real one', () => {
  const game = play({});
  const rng = new Rng(7);
  const before = game.view('south').hand;
  const drawn = Array.from({ length: 1500 }, () => {
    const guess = resample(game.look('south'), rng);
    guess.step(`card ${before[0]}`);
    while (guess.turn === 1) guess.step('done');
    return guess.view('south').hand.includes('line-command');
  });
  expectShare(drawn, true, 4 / 50);
});

test('an unplayed First Strike changes nothing that the attacker sees or can count', async () => {
  let extraQuestions = 0;
  for (const scenario of [MELEE, await loadScenario('akragas'), await loadScenario('zama-legion')]) {
    for (let seed = 0; seed < 25; seed++) {
      const rng = new Rng(seed);
      const without = playOn(
        createGame(scenario, { seed }),
        bold,
        rng,
        2 * rng.below(5) + Number(scenario.first === 'north'),
      );
      const { state } = without;
      const held = [...CARD_NAMES.keys()].find((card) => state.inHand(NORTH, card) > state.known(NORTH, card));
      if (without.toAct !== 'south' || state.inPile(FIRST_STRIKE_CARD) === 0) continue;
      const holding = without.clone();
      swapCard(holding, NORTH, held, FIRST_STRIKE_CARD);
      // The piles differ by that card, so the games may part at the draw.
      for (const { turn } = without; without.toAct && without.turn === turn; ) {
        while (optionsOf(holding).join() === 'stand,card first-strike') {
          holding.step('stand');
          extraQuestions++;
        }
        expect(holding.toAct).toBe(without.toAct);
        expect([holding.view('south'), holding.history('south')]).toEqual([
          without.view('south'),
          without.history('south'),
        ]);
        const action = bold(without, rng);
        for (const game of [holding, without]) game.step(action);
      }
    }
  }
  expect(extraQuestions).toBeGreaterThan(10);
});
