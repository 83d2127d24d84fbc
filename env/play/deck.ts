import { CARD_KINDS, CARD_NAMES, type Card, cardNamed, hasCard } from '../board/cards.ts';
import { NORTH, opponent, SIDE_NAMES, type Side, SOUTH } from '../board/side.ts';
import type { Rng } from '../random.ts';
import type { State } from '../state/state.ts';
import { DECK_STREAM } from '../state/table-state.ts';

function pileSizeWithout(state: State, banned: number): number {
  let size = 0;
  for (let card = 0; card < CARD_KINDS; card++) if (!hasCard(banned, card)) size += state.inPile(card);
  return size;
}

/** The card at a place in the pile, as if it were sorted and the banned cards taken out. */
function cardInPile(state: State, place: number, banned: number): Card {
  let left = place;
  for (let card = 0; card < CARD_KINDS; card++) {
    if (banned === 0 || !hasCard(banned, card)) left -= state.inPile(card);
    if (left < 0) return card;
  }
  throw new Error('The draw pile has no card to give.');
}

function take(state: State, side: Side, card: Card): void {
  state.addToPile(card, -1);
  state.addToHand(side, card, 1);
  state.log?.add({ type: 'draw', side: SIDE_NAMES[side], card: CARD_NAMES[card] });
}

export function draw(state: State, side: Side, banned = 0): void {
  if (state.pileSize === 0) shuffleDiscards(state);
  const size = banned === 0 ? state.pileSize : pileSizeWithout(state, banned);
  take(state, side, cardInPile(state, state.nextBelow(DECK_STREAM, size), banned));
}

/** Draws until the hand is full. */
export function refill(state: State, side: Side, banned = 0): void {
  for (let short = state.fullHand(side) - state.handSize(side); short > 0; short--) draw(state, side, banned);
}

/** With no pile left, each side can tell the other's hand by counting, and a shuffle does not make it forget. */
function exposeHand(state: State, side: Side): void {
  for (let card = 0; card < CARD_KINDS; card++)
    state.addToKnown(side, card, state.inHand(side, card) - state.known(side, card));
  state.setUnbannedCards(side, 0);
}

export function shuffleDiscards(state: State): void {
  if (state.pileSize === 0) for (let side = SOUTH; side <= NORTH; side++) exposeHand(state, side);
  for (let card = 0; card < CARD_KINDS; card++) {
    state.addToPile(card, state.discarded(card));
    state.addToDiscards(card, -state.discarded(card));
  }
  state.log?.add({ type: 'shuffle' });
}

export function deal(state: State): void {
  const { first, armies, openingBan } = state.battle;
  // A side with a ban is dealt first, so that the cards it may have are still there.
  const sides = openingBan[first] || !openingBan[opponent(first)] ? [first, opponent(first)] : [opponent(first), first];
  for (const side of sides) {
    for (const name of armies[side].cards ?? []) {
      take(state, side, cardNamed(name));
      state.addToKnown(side, cardNamed(name), 1);
    }
  }
  for (const side of sides) {
    if (openingBan[side]) state.setUnbannedCards(side, state.fullHand(side) - state.handSize(side));
    refill(state, side, openingBan[side]);
  }
}

/** Takes a card from the hand, in sight of the opponent, whose knowledge of the hand shrinks to what is still certain. */
export function reveal(state: State, side: Side, card: Card): void {
  state.addToHand(side, card, -1);
  if (state.known(side, card) > 0) state.addToKnown(side, card, -1);
  else if (state.unbannedCards(side) > 0 && !hasCard(state.battle.openingBan[side], card))
    state.setUnbannedCards(side, state.unbannedCards(side) - 1);
}

/** How many cards of the side's hand a view does not show. */
export function hiddenCards(state: State, side: Side): number {
  let hidden = state.handSize(side);
  for (let card = 0; card < CARD_KINDS; card++) hidden -= state.inHand(side, card);
  return hidden;
}

/** Fills a hidden hand with cards that it could hold. */
export function guessHand(state: State, side: Side, rng: Rng): void {
  const hidden = hiddenCards(state, side);
  for (let guessed = 0; guessed < hidden; guessed++) {
    const banned = guessed < state.unbannedCards(side) ? state.battle.openingBan[side] : 0;
    const size = banned === 0 ? state.pileSize + hidden - guessed : pileSizeWithout(state, banned);
    state.assumeInHand(side, cardInPile(state, rng.below(size), banned));
  }
}
