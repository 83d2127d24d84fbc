import { cardOrGroupSchema, listOf, oneOrMore, selector, whole } from '../battle/parameters.ts';
import { defineRule } from '../battle/rule.ts';
import { members, type RuleKit } from '../battle/rule-kit.ts';
import { cardSet, hasCard } from '../board/cards.ts';
import { NONE } from '../board/side.ts';
import { pushMovesAndBattles } from '../play/carry-out.ts';
import { canBeOrdered } from '../play/eligibility.ts';
import { giveOrder } from '../play/orders.ts';
import { HELD } from '../state/marks.ts';
import type { State } from '../state/state.ts';
import { offerForCard } from './card-offers.ts';
import { checkReference, idOf } from './limited-use.ts';
import { assaultParameters, assaultTerms, assaultText } from './manoeuvres.ts';
import { fromItsTurn } from './phrases.ts';

const releaseListeners = (): { id: string; listener: (state: State) => void }[] => [];

/** Calls the listener when the force of the entry with this id is released. */
export function onRelease(kit: RuleKit, id: string, listener: (state: State) => void): void {
  checkReference(kit, id, id, 'held-back');
  kit.shared(releaseListeners).push({ id, listener });
}

export const heldBack = defineRule({
  name: 'held-back',
  summary:
    'The pieces cannot be ordered, rallied or linked, and do not count when a card asks what their side has, until ' +
    'a card is spent on their release. That card has no other effect: the force alone is ordered. ' +
    'A leader who joins a unit outside the force leaves it.',
  fires: 'The force is released.',
  parameters: {
    pieces: selector('The units and leaders of the force. They must be of one side.'),
    cards: oneOrMore(cardOrGroupSchema).describe(
      'The cards that can release it. A copy made by Counter Attack cannot.',
    ),
    fromTurn: whole("The first of the side's turns on which it may be released.", 1, 999, 1),
    ...assaultParameters,
  },
  example: { pieces: { tag: 'reserve' }, cards: ['leadership-any-section'], fromTurn: 2 },
  describe(given, words) {
    const who = words.pieces(given.pieces);
    return [
      `${who.do('are')} held back, and cannot be ordered.`,
      `${fromItsTurn(given.fromTurn)}${who.army} may spend ${words.cards(given.cards)} on releasing and ordering the force, and the card does nothing else.`,
      assaultText(given, words),
    ];
  },
  apply(parameters, kit) {
    const chosen = kit.pieces(parameters.pieces);
    const force = members(chosen);
    const side = kit.sideOf(chosen);
    const releasing = cardSet(listOf(parameters.cards));
    const order = kit.order(assaultTerms(parameters));
    const listeners = kit.shared(releaseListeners);
    const stillHeld = (state: State) => force.filter((piece) => state.isOnBoard(piece) && state.isMarked(piece, HELD));

    function release(state: State): void {
      kit.firedFor(state, 'release', side);
      for (const { id, listener } of listeners) if (id === idOf(kit, kit.label)) listener(state);
      for (const piece of stillHeld(state)) {
        state.unmark(piece, HELD);
        if (state.pieceAt(state.hexOf(piece)) === piece && canBeOrdered(state, piece)) giveOrder(state, piece, order);
      }
      pushMovesAndBattles(state, order);
    }

    const mayRelease = (state: State) =>
      state.active === side && hasCard(releasing, state.playedCard) && state.turnsOf(side) >= parameters.fromTurn;
    offerForCard(kit, 'release', (state) => (mayRelease(state) ? stillHeld(state)[0] : undefined), release);
    kit.battle.heldForces.push({ side, pieces: force, cards: releasing, fromTurn: parameters.fromTurn });
    kit.hooks.setUp.push((state) => {
      for (const piece of force) state.mark(piece, HELD);
    });
    kit.hooks.hidesFromCards.push((state, piece) => state.isMarked(piece, HELD));
    kit.hooks.stopped.push((state, piece) => {
      const unit = state.unitAt(state.hexOf(piece));
      const leader = state.leaderAt(state.hexOf(piece));
      if (unit !== NONE && leader !== NONE && chosen[leader] && !chosen[unit]) state.unmark(leader, HELD);
    });
  },
});
