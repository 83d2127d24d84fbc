import { withRules } from '../battle/citations.ts';
import { anyOf, notify } from '../battle/hooks.ts';
import {
  CARD_NAMES,
  type Card,
  COUNTER_ATTACK_CARD,
  FIRST_STRIKE_CARD,
  mirrored,
  SPARTACUS_CARD,
} from '../board/cards.ts';
import { WHOLE_BOARD } from '../board/hex.ts';
import { NONE, opponent, SIDE_NAMES, type Side } from '../board/side.ts';
import { PLAY_CARD, SPECIAL } from '../state/actions.ts';
import { lowestBit } from '../state/bits.ts';
import type { GameEvent } from '../state/events.ts';
import type { State } from '../state/state.ts';
import { STEP, type Step } from '../state/step.ts';
import { refill, reveal, shuffleDiscards } from './deck.ts';

export const startTurn: Step = {
  name: 'start-turn',
  run(state) {
    const { hooks, phases } = state.battle;
    state.countTurn();
    state.log?.add({ type: 'turn', side: SIDE_NAMES[state.active], turn: state.turn });
    state.setCopy(state.active, NONE, WHOLE_BOARD);
    state.step = STEP.endTurn;
    state.push(STEP.card);
    for (let phase = phases.length - 1; phase >= 0; phase--) state.push(phases[phase].step);
    notify(hooks.turnStarted, state);
  },
};

/** What the card would do in this side's hands: itself, the copy for a Counter Attack, or nothing. */
export function actsAs(state: State, side: Side, card: Card): Card {
  if (card === FIRST_STRIKE_CARD) return NONE;
  if (card !== COUNTER_ATTACK_CARD) return card;
  const original = state.cardToCopy(opponent(side));
  return original === NONE ? NONE : mirrored(original);
}

function offerCards(state: State, barred: State['battle']['hooks']['barsCard']): void {
  for (let kinds = state.kindsInHand(state.active); kinds !== 0; kinds &= kinds - 1)
    if (!anyOf(barred, state, lowestBit(kinds))) state.offer(PLAY_CARD + lowestBit(kinds));
}

function playCard(state: State, card: Card): void {
  const side = state.active;
  const acting = actsAs(state, side, card);
  reveal(state, side, card);
  state.setCards(card, acting);
  state.setCopy(side, acting, WHOLE_BOARD);
  if (state.log) {
    const played: Extract<GameEvent, { type: 'card' }> = {
      type: 'card',
      side: SIDE_NAMES[side],
      card: CARD_NAMES[card],
    };
    if (acting !== card && acting !== NONE) played.actsAs = CARD_NAMES[acting];
    state.log.add(withRules(state, played));
  }
  state.step = STEP.carryOut;
  notify(state.battle.hooks.cardPlayed, state, card);
}

export const card: Step = {
  name: 'card',
  run(state) {
    const { hooks, specialActions } = state.battle;
    offerCards(state, hooks.barsCard);
    // A card must be played, even from a hand that the rules would bar altogether.
    if (state.optionCount === 0) offerCards(state, []);
    for (let special = 0; special < specialActions.length; special++)
      if (specialActions[special].isAvailable(state)) state.offer(SPECIAL + special);
  },
  choose(state, choice) {
    if (choice < SPECIAL) return playCard(state, choice - PLAY_CARD);
    const special = state.battle.specialActions[choice - SPECIAL];
    state.noteSpecial(choice - SPECIAL);
    state.log?.add({ type: 'rule', rule: special.rule, what: special.name, side: SIDE_NAMES[state.active] });
    if (special.replacesCard) state.pop();
    special.take(state);
  },
};

export const endTurn: Step = {
  name: 'end-turn',
  run(state) {
    const { hooks, openingTurns } = state.battle;
    const side = state.active;
    notify(hooks.turnEnded, state);
    if (state.isOver) return;
    if (state.playedCard !== NONE) state.addToDiscards(state.playedCard, 1);
    if (state.actingCard === SPARTACUS_CARD) shuffleDiscards(state);
    state.setCards(NONE, NONE);
    // The opponent is short only after a First Strike, and then draws first.
    refill(state, opponent(side));
    refill(state, side);
    state.refreshPieces();
    if (state.turn >= openingTurns) state.active = opponent(side);
    state.step = STEP.startTurn;
  },
};
