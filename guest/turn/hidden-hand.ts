// The player's hand, which the guest holds as a view does: cards that it cannot name are counted with the pile.
import { CARD_KINDS, CARD_NAMES, FIRST_STRIKE_CARD } from '../../env/board/cards.ts';
import type { Side } from '../../env/board/side.ts';
import { runStep } from '../../env/play/machine.ts';
import { mayHoldInPublic } from '../../env/play/tells.ts';
import { PLAY_CARD } from '../../env/state/actions.ts';
import type { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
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

/**
 * Adds to the pending decision each card that it would offer if the player held it. Only what both sides can see rules
 * one out, so that the options can be shown without giving away the bot's hand.
 */
export function offerUnseenCards(state: State): void {
  if (state.step !== STEP.card && state.step !== STEP.respond) return;
  const side = state.chooser;
  const options = optionsOf(state);
  for (const card of state.step === STEP.card ? CARD_NAMES.keys() : [FIRST_STRIKE_CARD]) {
    if (state.inHand(side, card) > 0 || !mayHoldInPublic(state, side, card)) continue;
    state.clearOptions();
    state.assumeInHand(side, card);
    runStep(state);
    if (state.isOffered(PLAY_CARD + card)) options.push(PLAY_CARD + card);
    state.forgetInHand(side, card);
  }
  state.clearOptions();
  for (const choice of options) state.offer(choice);
}
