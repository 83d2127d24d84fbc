// Things that a card may be spent on in place of its own effect.
import type { Piece } from '../battle/profile.ts';
import type { RuleKit } from '../battle/rule-kit.ts';
import { NONE } from '../board/side.ts';
import type { State } from '../state/state.ts';

/** Asks whether to spend the card, and tells whether there was cause to ask. */
type Offer = (state: State) => boolean;

/** One hook serves every offer, so that a card is spent only once. The next is made when one is declined. */
function cardOffers(kit: RuleKit): Offer[] {
  const offers: Offer[] = [];
  kit.hooks.cardPlayed.push((state) => offers.some((offer) => offer(state)));
  return offers;
}

/**
 * Asks the side that has just played a card whether to spend it. `about` gives the piece to ask about, or undefined if
 * there is nothing to ask. After `spend` the card does nothing more.
 */
export function offerForCard(
  kit: RuleKit,
  verb: string,
  about: (state: State) => Piece | undefined,
  spend: (state: State) => void,
): void {
  const question = kit.question(
    verb,
    (state) => state.active,
    (state, isYes) => {
      if (!isYes) return offers.slice(nextOffer).some((offer) => offer(state));
      spend(state);
      state.setCards(state.playedCard, NONE);
    },
  );
  const offers = kit.shared(cardOffers);
  const nextOffer = offers.push((state) => {
    const piece = about(state);
    if (piece !== undefined) state.push(question, piece);
    return piece !== undefined;
  });
}
