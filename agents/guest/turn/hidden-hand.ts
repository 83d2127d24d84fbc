// The player's hand, which the guest holds as a view does: cards that it cannot name are counted with the pile.
import { CARD_KINDS, CARD_NAMES, type Card, FIRST_STRIKE_CARD, hasCard } from '../../../env/board/cards.ts';
import { opponent, type Side } from '../../../env/board/side.ts';
import { hiddenCards } from '../../../env/play/deck.ts';
import { runStep } from '../../../env/play/machine.ts';
import { PLAY_CARD } from '../../../env/state/actions.ts';
import type { State } from '../../../env/state/state.ts';
import { STEP } from '../../../env/state/step.ts';
import { optionsOf } from './script.ts';

/** Only the sizes of pile and hand change, so any kind of card serves. */
export function drawUnseen(state: State, side: Side): void {
  state.addToPile(0, -1);
  state.addToHand(side, 0, 1);
  state.forgetInHand(side, 0);
}

/** With the pile used up, every card out of sight is in the hand. */
export function deduceHand(state: State, side: Side): void {
  if (state.pileSize > 0) return;
  for (let card = 0; card < CARD_KINDS; card++) while (state.inPile(card) > 0) state.assumeInHand(side, card);
}

/** `unseen` is how many copies could be anywhere. */
export function mayHold(state: State, side: Side, card: Card, unseen = state.inPile(card)): boolean {
  if (state.inHand(side, card) > 0) return true;
  const ruledOut = hasCard(state.battle.openingBan[side], card) ? state.unbannedCards(side) : 0;
  return unseen > 0 && hiddenCards(state, side) > ruledOut;
}

/**
 * Adds to the pending decision each card that it would offer if the player held it. Only what both sides can see rules
 * one out, so that the options can be shown without giving away the bot's hand.
 */
export function offerUnseenCards(state: State): void {
  if (state.step !== STEP.card && state.step !== STEP.respond) return;
  const side = state.chooser;
  const options = optionsOf(state);
  for (const card of state.step === STEP.card ? CARD_NAMES.keys() : [FIRST_STRIKE_CARD]) {
    const unseen = state.inPile(card) + state.inHand(opponent(side), card) - state.known(opponent(side), card);
    if (state.inHand(side, card) > 0 || !mayHold(state, side, card, unseen)) continue;
    state.clearOptions();
    state.assumeInHand(side, card);
    runStep(state);
    if (state.isOffered(PLAY_CARD + card)) options.push(PLAY_CARD + card);
    state.forgetInHand(side, card);
  }
  state.clearOptions();
  for (const choice of options) state.offer(choice);
}
