// The cards of a question. A front end may deal, draw and shuffle in its own way, so no count is held against it.
import { type CardName, cardNamed } from '../../env/board/cards.ts';
import { opponent, type Side } from '../../env/board/side.ts';
import type { State } from '../../env/state/state.ts';
import type { Question } from '../protocol/advice.ts';
import { drawUnseen } from '../turn/hidden-hand.ts';

export function dealLoosely(state: State, bot: Side, { position, options = [] }: Question): void {
  const { hand, card, discards = [], playerHand = {} } = position;
  const player = opponent(bot);
  const { size = state.fullHand(player), known = [] } = playerHand;
  function take(name: CardName): number {
    if (state.inPile(cardNamed(name)) > 0) state.addToPile(cardNamed(name), -1);
    return cardNamed(name);
  }

  const offered = new Set(options.flatMap((option) => (option.type === 'card' ? [option.card] : [])));
  for (const name of [...hand, ...[...offered].filter((each) => !hand.includes(each))])
    state.addToHand(bot, take(name), 1);
  for (const name of known) {
    state.addToHand(player, take(name), 1);
    state.addToKnown(player, cardNamed(name), 1);
  }
  if (card) take(card);
  for (const name of discards) state.addToDiscards(take(name), 1);

  // An agent that looks ahead must find cards to guess at and to draw.
  const short = (side: Side, full: number) => Math.max(0, full - state.handSize(side));
  const mostDrawn = short(player, Math.max(size, state.fullHand(player))) + short(bot, state.fullHand(bot));
  while (state.pileSize < short(player, size) || state.pileSize + discards.length + Number(!!card) < mostDrawn)
    for (const [kind, count] of state.battle.deck.entries()) state.addToPile(kind, count);
  while (state.handSize(player) < size) drawUnseen(state, player);
}
