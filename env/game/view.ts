import type { Battle } from '../battle/battle.ts';
import { SIDE_NAMES, type Side, type SideName, SOUTH } from '../board/side.ts';
import type { Rng } from '../random.ts';
import type { Action } from '../state/actions.ts';
import { type Chain, chainToArray, type GameEvent } from '../state/events.ts';
import { State } from '../state/state.ts';
import { actionAt, describeAction, legalActionsOf } from './legal.ts';
import { type ViewJson, viewToJson } from './view-json.ts';

/** All that one side may know at one moment. It holds a copy of the game with the secrets wiped, and never the game. */
export class View {
  seat: Side = SOUTH;
  /** To be read through its accessors. Changing it changes nothing in the game. */
  readonly state: State;
  #events: Chain<GameEvent> | undefined;

  constructor(battle: Battle) {
    this.state = new State(battle);
  }

  /** Becomes the seat's view of a game of the same battle. */
  observe(game: State, seat: Side): this {
    this.seat = seat;
    this.state.copyFrom(game).keepOnlyKnownTo(seat);
    this.#events = game.log?.events;
    return this;
  }

  get side(): SideName {
    return SIDE_NAMES[this.seat];
  }

  /** 0 unless this side is to act. */
  get actionCount(): number {
    return this.state.optionCount;
  }

  action(index: number): Action {
    return actionAt(this.state, index);
  }

  legalActions(): Action[] {
    return legalActionsOf(this.state);
  }

  describe(action: Action): string {
    return describeAction(this.state, action);
  }

  /** What this side has seen happen. Empty if the game keeps no log. */
  history(): GameEvent[] {
    return chainToArray(this.#events).map((event) =>
      event.type === 'draw' && event.side !== this.side ? { type: 'draw', side: event.side } : event,
    );
  }

  toJSON(): ViewJson {
    return viewToJson(this.state, this.seat);
  }
}

/** Observes a game, reusing a view if it is of the same battle. */
export function observe(game: State, seat: Side, reuse?: View): View {
  return (reuse?.state.battle === game.battle ? reuse : new View(game.battle)).observe(game, seat);
}

/** A player. The view is reused after `act` is done, so keep nothing of it but copies. */
export interface Agent {
  name: string;
  /** Gives a legal action, as its number or its text. Any chance must come from `rng`. */
  act(view: View, rng: Rng): Action | string | Promise<Action | string>;
}
