import type * as z from 'zod';
import type { SideName } from '../board/side.ts';
import type { eventSchema } from './event-schemas.ts';

export type Result = SideName | 'draw';

/** What happened, in plain JSON. Pieces are given by the `id` that views show, and hexes by name. */
export type GameEvent = z.output<typeof eventSchema>;

export type EventOf<Type> = Extract<GameEvent, { type: Type }>;

/** Faces of a roll that might have counted and do not, and why. */
export type Miss = NonNullable<EventOf<'roll'>['misses']>[number];

/** How a piece comes to travel. A run is one that its owner does not control. */
export type Journey = EventOf<'travel'>['how'];

/** A list that grows at its head, so that a clone shares its past instead of copying it. */
export interface Chain<Item> {
  item: Item;
  earlier: Chain<Item> | undefined;
}

export function chainToArray<Item>(chain: Chain<Item> | undefined): Item[] {
  const items: Item[] = [];
  for (let link = chain; link; link = link.earlier) items.push(link.item);
  return items.reverse();
}

export class Log {
  events: Chain<GameEvent> | undefined;
  listener: ((event: GameEvent) => void) | undefined = undefined;

  constructor(events?: Chain<GameEvent>) {
    this.events = events;
  }

  add(event: GameEvent): void {
    this.events = { item: event, earlier: this.events };
    this.listener?.(event);
  }
}
