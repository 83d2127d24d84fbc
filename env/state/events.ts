import type { Piece } from '../battle/profile.ts';
import type { CardName } from '../board/cards.ts';
import type { FaceName } from '../board/faces.ts';
import type { SideName } from '../board/side.ts';
import type { RollName } from '../combat/kinds.ts';

/** How a piece comes to travel. A run is one that its owner does not control. */
export type Journey = 'move' | 'advance' | 'retreat' | 'evade' | 'run';

export type Result = SideName | 'draw';

/** What happened, in plain JSON. Pieces are given by the `id` that views show, and hexes by name. */
export type GameEvent =
  | { type: 'turn'; side: SideName; turn: number }
  | { type: 'card'; side: SideName; card: CardName; actsAs?: CardName }
  | { type: 'order'; piece: Piece; hex: string; order: string }
  | { type: 'rally'; piece: Piece; hex: string }
  | { type: 'travel'; piece: Piece; how: Journey; from: string; path: string[] }
  | { type: 'attack'; piece: Piece; target: Piece; kind: RollName; from: string; to: string }
  | { type: 'response'; piece: Piece; response: 'stand' | 'evade' | 'first-strike' }
  /** `purpose` is a kind of combat roll, or says what else the dice decide. `piece` is the one rolled against. */
  | { type: 'roll'; purpose: string; piece?: Piece; by?: Piece; faces: FaceName[] }
  | { type: 'number'; purpose: string; piece: Piece; sides: number; value: number }
  | { type: 'flags'; piece: Piece; rolled: number; ignored: number }
  | { type: 'loss'; piece: Piece; hex: string; blocks: number }
  | { type: 'eliminated'; piece: Piece; hex: string }
  | { type: 'entered'; piece: Piece; hex: string }
  /** Off the board without being eliminated. */
  | { type: 'left'; piece: Piece; hex: string }
  /** Negative when banners are lost. */
  | { type: 'banners'; side: SideName; banners: number }
  /** Only the side that drew sees the card. */
  | { type: 'draw'; side: SideName; card?: CardName }
  | { type: 'shuffle' }
  | { type: 'rule'; rule: string; what: string; piece?: Piece }
  | { type: 'end'; result: Result };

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
