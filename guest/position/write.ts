import type { Piece } from '../../env/battle/profile.ts';
import { CARD_NAMES } from '../../env/board/cards.ts';
import { SECTION_NAMES, sectionPart, WHOLE_BOARD } from '../../env/board/hex.ts';
import { NONE, NORTH, opponent, SIDE_NAMES, type Side, SOUTH } from '../../env/board/side.ts';
import type { UnitType } from '../../env/board/types.ts';
import { bannersOf, pieceJson, repeated } from '../../env/game/view-json.ts';
import { environmentOf } from '../../env/migrations/migrate.ts';
import type { State } from '../../env/state/state.ts';
import type { Answer } from '../protocol/answers.ts';
import { POSITION_FORMAT, type Position } from '../protocol/position.ts';

export function boardOf(state: State): NonNullable<Answer['board']> {
  const { battle } = state;
  const onBoard = [...battle.profiles.keys()].filter((piece) => state.isOnBoard(piece));
  function common(piece: Piece) {
    const { id, side, hex, tags, marks } = pieceJson(state, piece);
    return { id, side, hex, tags, marks };
  }
  return {
    units: onBoard
      .filter((piece) => !battle.isLeader(piece))
      .map((unit) => ({ ...common(unit), type: state.profile(unit).type as UnitType, blocks: state.blocks(unit) })),
    leaders: onBoard
      .filter((piece) => battle.isLeader(piece))
      .map((leader) => ({ ...common(leader), name: state.profile(leader).leaderName })),
    counters: battle.counters.map((counter) => ({
      name: counter.name,
      side: SIDE_NAMES[counter.side],
      value: state.counter(counter),
    })),
  };
}

function lastCardOf(state: State): Pick<Position, 'lastCard' | 'lastCardSections'> {
  const side = opponent(state.active);
  const parts = state.partsToCopy(side);
  if (state.cardToCopy(side) === NONE) return {};
  const lastCard = CARD_NAMES[state.cardToCopy(side)];
  if (parts === WHOLE_BOARD) return { lastCard };
  return { lastCard, lastCardSections: SECTION_NAMES.filter((_, section) => parts & sectionPart(side, section)) };
}

/** `state` is between two turns. */
export function writePosition(state: State, bot: Side): Position {
  const player = opponent(bot);
  const knowledgeOf = (side: Side) => ({
    known: repeated(CARD_NAMES, (card) => state.known(side, card)),
    unbanned: state.unbannedCards(side),
  });
  return {
    format: POSITION_FORMAT,
    environment: environmentOf(state.battle.scenario),
    hand: repeated(CARD_NAMES, (card) => state.inHand(bot, card)),
    turns: { south: state.turnsOf(SOUTH), north: state.turnsOf(NORTH) },
    active: SIDE_NAMES[state.active],
    banners: bannersOf(state),
    ...boardOf(state),
    discards: repeated(CARD_NAMES, (card) => state.discarded(card)),
    ...lastCardOf(state),
    playerHand: { size: state.handSize(player), ...knowledgeOf(player) },
    botHand: knowledgeOf(bot),
  };
}
