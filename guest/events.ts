// The engine's events in a front end's terms: hexes, sides and a sentence.
import type { Piece } from '../env/battle/profile.ts';
import { hexName } from '../env/board/hex.ts';
import { SIDE_NAMES } from '../env/board/side.ts';
import { eventText } from '../env/event-text.ts';
import type { GameEvent } from '../env/state/events.ts';
import type { State } from '../env/state/state.ts';
import type { GuestEvent } from './protocol/answers.ts';

/** `state` is as the event finds it. */
export function tell(given: GameEvent, state: State): GuestEvent {
  // The engine's draw is only a stand-in for the card that the front end has dealt.
  const event = given.type === 'draw' ? { type: given.type, side: given.side } : given;
  const hexOf = (id: Piece) => hexName(state.hexOf(id));
  const text = `${eventText(state.battle.scenario, event)}.`;
  const who = (id: Piece) => ({ side: SIDE_NAMES[state.sideOf(id)], id, leader: state.battle.isLeader(id) });
  const at = (id: Piece) => ({ ...who(id), hex: hexOf(id) });
  const about = (id?: Piece) => (id === undefined ? {} : state.isOnBoard(id) ? at(id) : who(id));

  switch (event.type) {
    case 'order':
    case 'rally':
    case 'eliminated':
      return { type: event.type, ...at(event.piece), text };
    case 'travel': {
      const { piece, how, from, path } = event;
      return { type: 'move', ...who(piece), how, from, to: path[path.length - 1], path, text };
    }
    case 'attack':
      return { type: 'attack', ...who(event.piece), kind: event.kind, from: event.from, to: event.to, text };
    case 'response':
      return { type: 'response', ...at(event.piece), response: event.response, text };
    case 'roll':
      return { type: 'dice', ...about(event.piece), purpose: event.purpose, faces: event.faces, text };
    case 'number':
      return { type: 'dice', ...about(event.piece), purpose: event.purpose, faces: [event.value], text };
    case 'flags':
      return { type: 'flags', ...at(event.piece), rolled: event.rolled, ignored: event.ignored, text };
    case 'loss':
      return { type: 'loss', ...at(event.piece), blocks: event.blocks, text };
    case 'entered': {
      const { type, blocks, leaderName: name } = state.profile(event.piece);
      return { type: 'entered', ...at(event.piece), ...(type === 'leader' ? { name } : { unit: type, blocks }), text };
    }
    case 'left':
      return { type: 'left', ...at(event.piece), hex: event.hex, text };
    case 'rule':
      return { type: 'rule', ...about(event.piece), rule: event.rule, what: event.what, text };
    case 'card':
      return { type: 'card', side: event.side, card: event.card, ...(event.actsAs && { actsAs: event.actsAs }), text };
    case 'banners':
      return { type: 'banners', side: event.side, banners: event.banners, text };
    default:
      return { ...event, text };
  }
}
