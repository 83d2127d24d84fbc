// What the table shows at one moment, which during an animation lies between two positions of the game.

import { type EventOf, profileOf } from '../../env/event-text.ts';
import type { GameEvent, ViewJson } from '../../env/index.ts';
import { leaderAt, sideOf, unitAt } from '../words/names.ts';

export interface Scene {
  view: ViewJson;
  /** All that has been shown so far. */
  events: GameEvent[];
}

function changePiece(
  view: ViewJson,
  id: number,
  change: { hex?: string; ordered?: boolean; blocks?: number },
): ViewJson {
  const changed = <Piece extends { id: number }>(pieces: Piece[]) =>
    pieces.map((piece) => (piece.id === id ? { ...piece, ...change } : piece));
  return { ...view, units: changed(view.units), leaders: changed(view.leaders) };
}

function withEntered(view: ViewJson, { piece: id, hex }: EventOf<'entered'>): ViewJson {
  const { type, blocks, leaderName: name, tags } = profileOf(view.scenario, id);
  const side = sideOf(view.scenario, id);
  const piece = { id, hex, side, tags: [...tags], marks: [], ordered: false, moved: true, mayMove: false };
  const waiting = view.waiting.filter((each) => each.id !== id);
  if (type === 'leader') return { ...view, waiting, leaders: [...view.leaders, { ...piece, name, attached: true }] };
  const unit = { ...piece, type, blocks, fullBlocks: blocks, mayAttack: false, resting: false, leader: null };
  return { ...view, waiting, units: [...view.units, unit] };
}

function viewAfter(view: ViewJson, event: GameEvent): ViewJson {
  const blocksOf = (id: number) => view.units.find((unit) => unit.id === id)?.blocks ?? 0;
  switch (event.type) {
    case 'turn':
      return { ...view, turn: event.turn, active: event.side, card: null };
    case 'card':
      return {
        ...view,
        card: event.card,
        hand: event.side === view.side ? view.hand.toSpliced(view.hand.indexOf(event.card), 1) : view.hand,
      };
    case 'order':
      return changePiece(view, event.piece, { ordered: true });
    case 'rally':
      return changePiece(view, event.piece, { blocks: blocksOf(event.piece) + 1 });
    case 'loss':
      return changePiece(view, event.piece, { blocks: blocksOf(event.piece) - event.blocks });
    case 'entered':
      return withEntered(view, event);
    case 'eliminated':
    case 'left': {
      const stays = ({ id }: { id: number }) => id !== event.piece;
      return { ...view, units: view.units.filter(stays), leaders: view.leaders.filter(stays) };
    }
    case 'banners':
      return { ...view, banners: { ...view.banners, [event.side]: view.banners[event.side] + event.banners } };
    default:
      return view;
  }
}

/** The scenes that show an event: one, or for a journey one for each hex. */
export function scenesOf({ view, events: earlier }: Scene, event: GameEvent): Scene[] {
  const events = [...earlier, event];
  if (event.type !== 'travel') return [{ view: viewAfter(view, event), events }];
  const isCarrying = event.how !== 'run' && unitAt(view, event.from)?.id === event.piece;
  const party = [event.piece, isCarrying ? leaderAt(view, event.from)?.id : undefined].filter((id) => id !== undefined);
  return event.path
    .filter((hex) => hex !== 'off')
    .map((hex) => ({ view: party.reduce((moved, id) => changePiece(moved, id, { hex }), view), events }));
}

/** The events of this turn, or of the one before while nothing has happened in this. */
export function recentEvents(events: GameEvent[]): GameEvent[] {
  return events.slice(
    Math.max(
      0,
      events.findLastIndex(({ type }, place) => type === 'turn' && place < events.length - 1),
    ),
  );
}
