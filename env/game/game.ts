import { compileBattle } from '../battle/compile.ts';
import { parseSide, SIDE_NAMES, type SideName } from '../board/side.ts';
import { InputError } from '../errors.ts';
import { codeDice, type DieResult, decodeDice } from '../play/dice.ts';
import { choose, startGame } from '../play/machine.ts';
import { resultOf, rewardOf } from '../play/victory.ts';
import type { Scenario } from '../scenario.ts';
import { type Action, turnedFor } from '../state/actions.ts';
import { type Chain, chainToArray, type GameEvent, Log, type Result } from '../state/events.ts';
import { State } from '../state/state.ts';
import { ENVIRONMENT_VERSION } from '../version.ts';
import { describeAction, legalActionsOf, legalChoice } from './legal.ts';
import { type GameRecord, RECORD_FORMAT } from './record-format.ts';
import { loadState, saveState } from './saved.ts';
import { observe, type View } from './view.ts';
import type { ViewJson } from './view-json.ts';

export interface GameOptions {
  /** 0 by default. */
  seed?: number;
  /** Results used before the seeded ones. */
  dice?: readonly DieResult[];
  /** Stop at decisions with one option too. */
  askAlways?: boolean;
  /** Whether to keep the events and actions that `history` and `record` give. On by default. */
  log?: boolean;
  /** Is told of each event as it happens, draws and all. For referees and statistics, never for players. */
  onEvent?: (event: GameEvent, state: State) => void;
}

function seatOf(side: SideName | undefined) {
  if (side === undefined || !SIDE_NAMES.includes(side))
    throw new InputError(`A side is "south" or "north", not ${JSON.stringify(side)}.`);
  return parseSide(side);
}

/** One game, as the referee sees it. Players get `view` or `look`. */
export class Game {
  /** Holds both hands and all chance to come. */
  declare readonly state: State;
  /** Undefined for a game that was not begun from a seed. */
  declare readonly seed: number | undefined;
  declare private actions: Chain<Action> | undefined;

  constructor(state: State, seed?: number, actions?: Chain<Action>) {
    this.state = state;
    this.seed = seed;
    this.actions = actions;
  }

  get scenario(): Scenario {
    return this.state.battle.scenario;
  }

  /** Undefined once the game is over. */
  get toAct(): SideName | undefined {
    return this.state.isOver ? undefined : SIDE_NAMES[this.state.chooser];
  }

  /** Player-turns begun. */
  get turn(): number {
    return this.state.turn;
  }

  /** Undefined while the game goes on. */
  get result(): Result | undefined {
    return resultOf(this.state);
  }

  reward(side: SideName): number {
    return rewardOf(this.state, seatOf(side));
  }

  legalActions(): Action[] {
    return legalActionsOf(this.state);
  }

  describe(action: Action): string {
    return describeAction(this.state, action);
  }

  /** Takes an action by its number or its text. An illegal one throws and changes nothing. */
  step(action: Action | string): void {
    const { state } = this;
    const choice = legalChoice(state, action);
    if (state.log) this.actions = { item: turnedFor(state.chooser, choice), earlier: this.actions };
    choose(state, choice);
  }

  /** All that the side may know, as plain JSON. */
  view(side = this.toAct): ViewJson {
    return this.look(side).toJSON();
  }

  /** The same in the quick form that agents and encoders read. Pass an earlier one to have it reused. */
  look(side = this.toAct, reuse?: View): View {
    return observe(this.state, seatOf(side), reuse);
  }

  /** What the side has seen happen. */
  history(side: SideName): GameEvent[] {
    return this.look(side).history();
  }

  /** Everything that has happened, both sides' draws included. */
  events(): GameEvent[] {
    return chainToArray(this.state.log?.events);
  }

  /** An independent game with the same past and the same chance to come. `onEvent` does not carry over. */
  clone(): Game {
    const state = this.state.clone();
    if (this.state.log) state.log = new Log(this.state.log.events);
    return new Game(state, this.seed, this.actions);
  }

  /** The position, secrets and chance included, but not the past. `restoreGame` reads it. */
  save(): Uint8Array {
    return saveState(this.state);
  }

  /** What `replay` needs to play this game again. */
  record(): GameRecord {
    if (this.seed === undefined || !this.state.log)
      throw new InputError('Only a game that was created from a seed, with its log on, has a record.');
    return {
      format: RECORD_FORMAT,
      environment: ENVIRONMENT_VERSION,
      scenario: this.scenario,
      seed: this.seed,
      dice: decodeDice(this.state.scriptedDice),
      askAlways: this.state.askAlways,
      actions: chainToArray(this.actions),
      result: this.result ?? null,
    };
  }
}

export function createGame(scenario: Scenario, options: GameOptions = {}): Game {
  const { seed = 0, dice, askAlways = false, log = true, onEvent } = options;
  const state = new State(compileBattle(scenario));
  if (dice !== undefined) state.scriptedDice = codeDice(dice);
  state.askAlways = Boolean(askAlways);
  if (log || onEvent) state.log = new Log();
  if (state.log && onEvent) state.log.listener = (event) => onEvent(event, state);
  startGame(state, seed);
  return new Game(state, seed);
}

/** Carries on from `game.save()`, with a log that begins here. */
export function restoreGame(scenario: Scenario, saved: Uint8Array, { log = true } = {}): Game {
  const state = loadState(scenario, saved);
  if (log) state.log = new Log();
  return new Game(state);
}
