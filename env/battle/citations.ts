// What the engine adds to an event, so that it can be told without the board.
import { hexName } from '../board/hex.ts';
import { NONE } from '../board/side.ts';
import type { GameEvent } from '../state/events.ts';
import type { State } from '../state/state.ts';
import type { Watcher } from './battle.ts';
import { perBattle } from './per-battle.ts';
import type { Piece } from './profile.ts';

const watchersByType = perBattle(({ watchers }) => {
  const byType: Partial<Record<GameEvent['type'], Watcher[]>> = {};
  for (const watcher of watchers) byType[watcher.type] = [...(byType[watcher.type] ?? []), watcher];
  return byType;
});

/** Adds to an event that is about to be logged the rule entries that count it as their firing. */
export function withRules<Event extends GameEvent>(state: State, event: Event & { rules?: string[] }): Event {
  const watchers = state.battle.watchers.length > 0 && watchersByType(state.battle)[event.type];
  if (!watchers) return event;
  for (const { rule, test } of watchers)
    if (!event.rules?.includes(rule) && test(event, state)) event.rules = [...(event.rules ?? []), rule];
  return event;
}

interface Whereabouts {
  piece?: Piece;
  hex?: string;
  by?: Piece;
  from?: string;
}

/** The piece that an event is about and the one that acts on it, each with its hex, added to `into`. NONE is left out. */
export function whereabouts(state: State, piece: Piece, by: Piece = NONE, into: object = {}): Whereabouts {
  const fields: Whereabouts = into;
  if (piece !== NONE) fields.piece = piece;
  if (piece !== NONE && state.isOnBoard(piece)) fields.hex = hexName(state.hexOf(piece));
  if (by !== NONE) fields.by = by;
  if (by !== NONE && state.isOnBoard(by)) fields.from = hexName(state.hexOf(by));
  return fields;
}
