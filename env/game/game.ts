import { compileBattle } from '../battle/compile.ts';
import { parseSide, SIDE_NAMES, type SideName } from '../board/side.ts';
import { InputError } from '../errors.ts';
import { type ChanceNode, chooseUntilRoll, resolve } from '../play/chance.ts';
import { codeDice, codeResult, type DieResult, decodeDice, ownResult, type WantedRoll } from '../play/dice.ts';
import { choose, refreshChance, startGame } from '../play/machine.ts';
import type { RollOutcome } from '../play/throws.ts';
import { resultOf, rewardOf } from '../play/victory.ts';
import { deriveSeed, Rng } from '../random.ts';
import type { Scenario } from '../scenario.ts';
import { type Action, turnedFor } from '../state/actions.ts';
import { type Chain, chainToArray, type GameEvent, Log, type Result } from '../state/events.ts';
import { NO_DICE, State } from '../state/state.ts';
import { ENVIRONMENT_VERSION } from '../version.ts';
import { describeAction, legalActionsOf, legalChoice, refuseAtRoll } from './legal.ts';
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
  // Only look-ahead sets these two, so ordinary games do not carry them.
  declare private node?: ChanceNode;
  declare private hasChosenDice?: boolean;

  constructor(state: State, seed?: number, actions?: Chain<Action>) {
    this.state = state;
    this.seed = seed;
    this.actions = actions;
  }

  get scenario(): Scenario {
    return this.state.battle.scenario;
  }

  /** Undefined once the game is over, and while it is stopped before a roll. */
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

  /** Like `step`, but stops before any roll that follows. Cards are drawn without a stop. */
  stepUntilRoll(action: Action | string): void {
    const { state } = this;
    const choice = legalChoice(state, action);
    if (state.log) this.actions = { item: turnedFor(state.chooser, choice), earlier: this.actions };
    this.node = chooseUntilRoll(state, choice);
  }

  /** The roll that the game is stopped before, if any. */
  get roll(): Readonly<WantedRoll> | undefined {
    return this.node?.roll;
  }

  /** That roll's distinct outcomes. Throws that are known to have the same effect are one outcome. */
  outcomes(): readonly RollOutcome[] {
    return this.nodeOrRefusal().outcomes;
  }

  /** Settles that roll by one of its outcomes, or by any dice that it could show, and stops before the next roll too. */
  takeOutcome(outcome: Pick<RollOutcome, 'dice'>): void {
    const node = this.nodeOrRefusal();
    if (outcome?.dice === undefined) throw new InputError('takeOutcome takes one of game.outcomes(), or { dice }.');
    const result = codeResult(node.roll, outcome.dice);
    this.hasChosenDice = true;
    this.node = resolve(this.state, node, result);
  }

  /** Settles that roll with the game's own dice, as `step` would have, and stops before the next roll too. */
  rollDice(): void {
    const node = this.nodeOrRefusal();
    this.node = resolve(this.state, node, ownResult(this.state, node.roll));
  }

  private nodeOrRefusal(): ChanceNode {
    if (!this.node) throw new InputError('The game is not stopped before a roll. Check game.roll after stepUntilRoll.');
    return this.node;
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

  /**
   * An independent game with the same past and the same dice and draws to come, so look-ahead in it sees the future:
   * use `fork` for that. `onEvent` does not carry over.
   */
  clone(): Game {
    const state = this.state.clone();
    if (this.state.log) state.log = new Log(this.state.log.events);
    const copy = new Game(state, this.seed, this.actions);
    if (this.node) copy.node = this.node;
    if (this.hasChosenDice) copy.hasChosenDice = true;
    return copy;
  }

  /** The fair copy: the same position and both hands, with fresh dice and draws from a stream or a seed. It has no record. */
  fork(chance: Rng | number, { log = true } = {}): Game {
    const rng = typeof chance === 'number' ? new Rng(deriveSeed(chance, 'fork')) : chance;
    if (typeof rng?.bits !== 'function') throw new InputError('fork takes an Rng or a seed, for its dice and draws.');
    const state = this.state.clone();
    refreshChance(state, rng);
    state.scriptedDice = NO_DICE;
    if (log && this.state.log) state.log = new Log(this.state.log.events);
    const copy = new Game(state);
    if (this.node) copy.node = this.node;
    return copy;
  }

  /** The position, secrets and chance included, but not the past. `restoreGame` reads it. */
  save(): Uint8Array {
    refuseAtRoll(this.state, 'it cannot be saved');
    return saveState(this.state);
  }

  /** What `replay` needs to play this game again. */
  record(): GameRecord {
    if (this.seed === undefined || !this.state.log)
      throw new InputError('Only a game that was created from a seed, with its log on, has a record. A fork has none.');
    refuseAtRoll(this.state, 'it has no record yet');
    return {
      format: RECORD_FORMAT,
      environment: ENVIRONMENT_VERSION,
      scenario: this.scenario,
      seed: this.seed,
      dice: decodeDice(this.hasChosenDice ? codeDice(this.diceAsRolled()) : this.state.scriptedDice),
      askAlways: this.state.askAlways,
      actions: chainToArray(this.actions),
      result: this.result ?? null,
    };
  }

  /** Every die so far, then the scripted ones still to come. */
  private diceAsRolled(): DieResult[] {
    const rolled = this.events().flatMap((event): DieResult[] =>
      event.type === 'roll' ? event.faces : event.type === 'number' ? [event.value] : [],
    );
    return [...rolled, ...decodeDice(this.state.scriptedDice.slice(rolled.length))];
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
