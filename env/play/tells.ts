// The engine skips a decision that has one option. Where a hidden hand is why, the skip would tell what it holds.
import { type Card, FIRST_STRIKE_CARD, hasCard } from '../board/cards.ts';
import { opponent, type Side } from '../board/side.ts';
import type { State } from '../state/state.ts';
import { STEP } from '../state/step.ts';
import { hiddenCards } from './deck.ts';

/** Reads the view of the side's enemy. `unseen` is how many copies could be anywhere. */
export function mayHold(view: State, side: Side, card: Card, unseen = view.inPile(card)): boolean {
  if (view.inHand(side, card) > 0) return true;
  const ruledOut = hasCard(view.battle.openingBan[side], card) ? view.unbannedCards(side) : 0;
  return unseen > 0 && hiddenCards(view, side) > ruledOut;
}

/** The same by what both sides can see, so that the answer gives away nothing of the viewer's own hand. */
export function mayHoldInPublic(view: State, side: Side, card: Card): boolean {
  const unseen = view.inPile(card) + view.inHand(opponent(side), card) - view.known(opponent(side), card);
  return mayHold(view, side, card, unseen);
}

/** Whether another hand might have had more options. `viewOf` gives a side's view of the game. */
export function dependsOnHand({ step, chooser }: State, viewOf: (side: Side) => State): boolean {
  if (step === STEP.card) return true;
  return step === STEP.respond && mayHoldInPublic(viewOf(opponent(chooser)), chooser, FIRST_STRIKE_CARD);
}
