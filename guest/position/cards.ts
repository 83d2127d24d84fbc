// Lays out the cards of a position.
import {
  CARD_NAMES,
  type CardName,
  COUNTER_ATTACK_CARD,
  cardNamed,
  FIRST_STRIKE_CARD,
  hasCard,
} from '../../env/board/cards.ts';
import { SECTION_NAMES, sectionPart } from '../../env/board/hex.ts';
import { opponent, SIDE_NAMES, type Side } from '../../env/board/side.ts';
import { InputError } from '../../env/errors.ts';
import type { State } from '../../env/state/state.ts';
import type { Position } from '../protocol/position.ts';
import { deduceHand, drawUnseen } from '../turn/hidden-hand.ts';

function takeFromDeck(state: State, name: CardName): number {
  const card = cardNamed(name);
  if (state.inPile(card) === 0)
    throw new InputError(`The position has more "${name}" cards than the ${state.battle.deck[card]} in the deck.`);
  state.addToPile(card, -1);
  return card;
}

/** Before a side's first turn, all that is known of its hand follows from the deal. */
function knowledgeOf(state: State, side: Side, size: number, given: Position['botHand'] = {}) {
  const { armies, openingBan } = state.battle;
  if (size > state.fullHand(side))
    throw new InputError(`The hand of ${SIDE_NAMES[side]} holds ${state.fullHand(side)} cards, not ${size}.`);
  const isAsDealt = state.turnsOf(side) === 0;
  const { known = (isAsDealt && armies[side].cards) || [] } = given;
  const { unbanned = isAsDealt && openingBan[side] ? size - known.length : 0 } = given;
  if (unbanned < 0 || known.length + unbanned > size)
    throw new InputError(`More is known of the hand of ${SIDE_NAMES[side]} than its ${size} cards allow.`);
  for (const name of known) state.addToKnown(side, cardNamed(name), 1);
  state.setUnbannedCards(side, unbanned);
  return known;
}

function dealBot(state: State, bot: Side, { hand, botHand }: Position): void {
  if (hand.length < state.fullHand(bot))
    throw new InputError(`The bot's hand holds ${state.fullHand(bot)} cards as a turn begins, not ${hand.length}.`);
  for (const name of hand) state.addToHand(bot, takeFromDeck(state, name), 1);
  knowledgeOf(state, bot, hand.length, botHand);
  let allowed = 0;
  CARD_NAMES.forEach((name, card) => {
    const unknown = state.inHand(bot, card) - state.known(bot, card);
    if (unknown < 0) throw new InputError(`The bot's hand must hold ${state.known(bot, card)} of "${name}".`);
    if (!hasCard(state.battle.openingBan[bot], card)) allowed += unknown;
  });
  if (allowed >= state.unbannedCards(bot)) return;
  const banned = hand.filter((name) => hasCard(state.battle.openingBan[bot], cardNamed(name)));
  throw new InputError(`The bot's opening hand cannot hold "${banned.join('" or "')}".`);
}

function dealPlayer(state: State, player: Side, { playerHand = {} }: Position): void {
  const { size = state.fullHand(player) } = playerHand;
  for (const name of knowledgeOf(state, player, size, playerHand))
    state.addToHand(player, takeFromDeck(state, name), 1);
  if (state.pileSize < size - state.handSize(player))
    throw new InputError("The discards and the bot's hand leave too few cards for the player's.");
  while (state.handSize(player) < size) drawUnseen(state, player);
  deduceHand(state, player);
}

export function noteLastCard(state: State, position: Pick<Position, 'lastCard' | 'lastCardSections'>): void {
  const { lastCard, lastCardSections = [...SECTION_NAMES] } = position;
  const card = lastCard && cardNamed(lastCard);
  if (card === COUNTER_ATTACK_CARD)
    throw new InputError('After a Counter Attack, give the card that it acted as for "lastCard", or none.');
  if (card === undefined || card === FIRST_STRIKE_CARD) return;
  const side = opponent(state.active);
  const parts = lastCardSections.reduce((all, name) => all | sectionPart(side, SECTION_NAMES.indexOf(name)), 0);
  state.setCopy(side, card, parts);
}

export function layOutCards(state: State, bot: Side, position: Position): void {
  for (const name of position.discards ?? []) state.addToDiscards(takeFromDeck(state, name), 1);
  dealBot(state, bot, position);
  dealPlayer(state, opponent(bot), position);
  noteLastCard(state, position);
}
