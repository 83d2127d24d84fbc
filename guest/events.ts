// The engine's events in a front end's terms: hexes, sides and a sentence.
import type { Piece } from '../env/battle/profile.ts';
import { cardTitle } from '../env/board/cards.ts';
import { hexName } from '../env/board/hex.ts';
import { parseSide, SIDE_NAMES, type SideName } from '../env/board/side.ts';
import { TYPE_FIGURES } from '../env/board/types.ts';
import type { GameEvent } from '../env/state/events.ts';
import type { State } from '../env/state/state.ts';
import { counted } from '../env/text.ts';
import type { GuestEvent } from './protocol/answers.ts';

export function pieceName(state: State, piece: Piece, hex = hexName(state.hexOf(piece))): string {
  const { side, type, leaderName } = state.profile(piece);
  const name = type === 'leader' ? leaderName : `${state.battle.armies[side].name}'s ${TYPE_FIGURES[type].title}`;
  return hex === 'off' ? name : `${name} on ${hex}`;
}

/** `state` is as the event finds it. */
export function tell(event: GameEvent, state: State): GuestEvent {
  const army = (side: SideName) => state.battle.armies[parseSide(side)].name;
  const who = (id: Piece) => ({ side: SIDE_NAMES[state.sideOf(id)], id, leader: state.battle.isLeader(id) });
  const at = (id: Piece) => ({ ...who(id), hex: hexName(state.hexOf(id)) });
  const about = (id?: Piece) => (id === undefined ? {} : state.isOnBoard(id) ? at(id) : who(id));
  const kindOf = (id: Piece) => {
    const { type, blocks, leaderName } = state.profile(id);
    return type === 'leader' ? { name: leaderName } : { unit: type, blocks };
  };
  const name = (id: Piece) => pieceName(state, id);
  const isPlural = (id: Piece) => state.profile(id).type === 'WA';
  const does = (id: Piece, verb: string) => `${name(id)} ${verb}${isPlural(id) ? '' : 's'}`;
  const is = (id: Piece) => `${name(id)} ${isPlural(id) ? 'are' : 'is'}`;
  const concerning = (id?: Piece) => (id === undefined ? '' : `, ${name(id)}`);
  const dice = (purpose: string, faces: Extract<GuestEvent, { type: 'dice' }>['faces'], id?: Piece) =>
    ({
      type: 'dice',
      ...about(id),
      purpose,
      faces,
      text: `Roll (${purpose}${concerning(id)}): ${faces.join(', ')}.`,
    }) as const;

  switch (event.type) {
    case 'turn':
      return { ...event, text: `Turn ${event.turn}: ${army(event.side)}.` };
    case 'card': {
      const copied = event.actsAs ? ` as ${cardTitle(event.actsAs)}` : '';
      return { ...event, text: `${army(event.side)} plays ${cardTitle(event.card)}${copied}.` };
    }
    case 'order':
      return { type: 'order', ...at(event.piece), text: `${is(event.piece)} ordered.` };
    case 'rally':
      return { type: 'rally', ...at(event.piece), text: `${does(event.piece, 'regain')} a block.` };
    case 'travel': {
      const { piece, how, from, path } = event;
      const to = path[path.length - 1];
      const way = `${to === 'off' ? 'off the board' : `to ${to}`}${path.length > 1 ? ` by ${path.slice(0, -1).join(', ')}` : ''}`;
      return { type: 'move', ...who(piece), how, from, to, path, text: `${does(piece, how)} ${way}.` };
    }
    case 'attack': {
      const { piece, target, kind, from, to } = event;
      const deed = kind === 'fire' || kind === 'throw' ? `${does(piece, kind)} at` : does(piece, 'attack');
      return { type: 'attack', ...who(piece), kind, from, to, text: `${deed} ${name(target)}.` };
    }
    case 'response': {
      const { piece, response } = event;
      const deed = response === 'first-strike' ? `${does(piece, 'play')} First Strike` : does(piece, response);
      return { type: 'response', ...at(piece), response, text: `${deed}.` };
    }
    case 'roll':
      return dice(event.purpose, event.faces, event.piece);
    case 'number':
      return dice(event.purpose, [event.value], event.piece);
    case 'flags': {
      const { piece, rolled, ignored } = event;
      const text = `${does(piece, 'ignore')} ${ignored} of ${counted(rolled, 'flag')}.`;
      return { type: 'flags', ...at(piece), rolled, ignored, text };
    }
    case 'loss': {
      const { piece, blocks } = event;
      return { type: 'loss', ...at(piece), blocks, text: `${does(piece, 'lose')} ${counted(blocks, 'block')}.` };
    }
    case 'eliminated':
      return { type: 'eliminated', ...at(event.piece), text: `${is(event.piece)} eliminated.` };
    case 'entered':
      return {
        type: 'entered',
        ...at(event.piece),
        ...kindOf(event.piece),
        text: `${does(event.piece, 'enter')} the board.`,
      };
    case 'left':
      return { type: 'left', ...at(event.piece), hex: event.hex, text: `${does(event.piece, 'leave')} the board.` };
    case 'banners':
      return {
        ...event,
        text: `${army(event.side)} ${event.banners < 0 ? 'loses' : 'gains'} ${counted(Math.abs(event.banners), 'banner')}.`,
      };
    case 'draw':
      return { type: 'draw', side: event.side, text: `${army(event.side)} draws a card.` };
    case 'shuffle':
      return { ...event, text: 'The discards are shuffled into the draw pile.' };
    case 'rule': {
      const { rule, what, piece } = event;
      const text = `Special rule ${rule}${what === rule ? '' : `: ${what}`}${concerning(piece)}.`;
      return { type: 'rule', ...about(piece), rule, what, text };
    }
    case 'end':
      return { ...event, text: event.result === 'draw' ? 'The battle is drawn.' : `${army(event.result)} wins.` };
  }
}
