import { compileBattle } from '../battle/compile.ts';
import { perBattle } from '../battle/per-battle.ts';
import { NONE, parseSide, SIDE_NAMES, type Side } from '../board/side.ts';
import { InputError } from '../errors.ts';
import { choiceOf } from '../game/legal.ts';
import { type Agent, View } from '../game/view.ts';
import { choose, imagineRest, startGame } from '../play/machine.ts';
import { dependsOnHand } from '../play/tells.ts';
import { deriveSeed, Rng } from '../random.ts';
import type { Scenario } from '../scenario.ts';
import { type Action, type Choice, turnedFor } from '../state/actions.ts';
import { State } from '../state/state.ts';
import { type Battles, DEFAULT_MAX_TURNS, type EnvOptions } from './options.ts';

const MOST_FALSE_STARTS = 1000;

function pickBattle(battles: Battles, turn: number, seed: number): Scenario {
  if (typeof battles === 'function') return battles(seed);
  return 'length' in battles ? battles[turn % battles.length] : battles;
}

// One view of each battle serves every table, since a view is read and done with before the next is made.
const viewFor = perBattle((battle) => new View(battle));

/** How far a slot has got, beside the position of its game. */
export interface Progress {
  /** Of the slot's series of games. */
  seed: number;
  gamesBegun: number;
  gameSeed: number;
  seat: Side;
  opponent: number;
  /** The caller's actions in this game. */
  steps: number;
  /** The positions of the opponent's stream, and of that of the agents which are asked. */
  streams: [opponent: number, asked: number];
}

/** All that a slot needs to carry on. It has no state before its first game. */
export interface SlotSnapshot extends Progress {
  state?: State;
}

function refuseUnbegun(): never {
  throw new InputError('Call reset() before anything else.');
}

/** One slot of an environment: game after game, with the opponent's moves made for it. */
export class Table {
  state: State | undefined = undefined;
  /** The caller's side: against an opponent its own, and in self-play the one that acts or acted last. */
  seat: Side = NONE;
  /** The place in the list of this game's opponent, or -1 in self-play. */
  opponent: number = NONE;
  gameSeed = 0;
  /** By the rules or by a limit. */
  hasEnded = false;
  private view: View | undefined = undefined;
  private opponentRng = new Rng(0);
  private askedRng = new Rng(0);
  private seed = 0;
  private gamesBegun = 0;
  private steps = 0;
  private readonly slot: number;
  private readonly battles: Battles;
  private readonly opponents: readonly Agent[];
  private readonly side: EnvOptions<unknown>['side'];
  private readonly maxTurns: number;
  private readonly maxSteps: number;
  private readonly hidesForcedMoves: boolean;

  constructor(slot: number, battles: Battles, options: Omit<EnvOptions<unknown>, 'encoding'>) {
    this.slot = slot;
    this.battles = battles;
    this.opponents = [options.opponent ?? []].flat();
    this.side = options.side;
    this.maxTurns = options.maxTurns ?? DEFAULT_MAX_TURNS;
    this.maxSteps = options.maxSteps ?? Infinity;
    this.hidesForcedMoves = options.hideForcedMoves ?? false;
    this.reseed(options.seed ?? 0);
  }

  /** A slot's games depend on the seed and its number alone, not on how many slots there are. */
  reseed(seed: number): void {
    this.seed = deriveSeed(seed, 'slot', this.slot);
    this.gamesBegun = 0;
  }

  get game(): State {
    return this.state ?? refuseUnbegun();
  }

  get isTruncated(): boolean {
    return !this.game.isOver && this.hasEnded;
  }

  /** Begins the next game in which the caller has a decision to make. */
  begin(): void {
    const count = this.opponents.length;
    for (let tries = 0; tries < MOST_FALSE_STARTS; tries++) {
      const number = this.gamesBegun++;
      const turn = this.slot + number;
      this.gameSeed = deriveSeed(this.seed, 'game', number);
      // Against an opponent each battle comes twice running, so that alternating sides sees both.
      const battle = compileBattle(pickBattle(this.battles, count > 0 ? turn >> 1 : turn, this.gameSeed));
      if (this.state?.battle !== battle) this.hold(new State(battle));
      this.seat = !this.side || this.side === 'alternate' ? turn & 1 : parseSide(this.side);
      this.opponent = count > 0 ? deriveSeed(this.gameSeed, 'which opponent') % count : NONE;
      this.steps = 0;
      this.openStreams([0, 0]);
      startGame(this.game, this.gameSeed);
      this.playOn();
      if (!this.hasEnded) return;
    }
    throw new InputError(`${MOST_FALSE_STARTS} games in a row ended before the first decision. Is maxTurns too low?`);
  }

  take(choice: Choice): void {
    choose(this.game, choice);
    this.steps++;
    this.playOn();
  }

  /** What an agent would play in the caller's place, or 0 if the game has ended. A seed stands in for the slot's stream. */
  ask(agent: Agent, seed?: number): Action {
    if (this.hasEnded) return 0;
    const rng = seed === undefined ? this.askedRng : new Rng(deriveSeed(seed, 'asked', this.slot));
    return turnedFor(this.seat, choiceOf(this.game, agent, this.look(), rng, 'agent'));
  }

  /** Draws afresh all that the caller's side cannot know. */
  resample(seed: number): void {
    if (this.hasEnded) return;
    const rng = new Rng(deriveSeed(seed, 'resample', this.slot));
    imagineRest(this.game.copyFrom(this.look().state), this.seat, rng);
    // The opponent's stream comes from this, and so would tell its moves to come.
    this.gameSeed = deriveSeed(rng.seed, 'game');
    this.openStreams([0, 0]);
  }

  snapshot(): SlotSnapshot {
    const { seed, gamesBegun, gameSeed, seat, opponent, steps, state } = this;
    const streams: Progress['streams'] = [this.opponentRng.position, this.askedRng.position];
    return { seed, gamesBegun, gameSeed, seat, opponent, steps, streams, state: state?.clone() };
  }

  /** The snapshot of this slot with another game in it, whose side to act is the caller's. */
  snapshotWith(state: State): SlotSnapshot {
    if (state.optionCount === 0) throw new InputError('The game has ended or is stopped before a roll.');
    if (state.turn > this.maxTurns) throw new InputError(`The game is past the limit of ${this.maxTurns} turns.`);
    const side = SIDE_NAMES[state.chooser];
    if (this.side && this.side !== 'alternate' && this.side !== side)
      throw new InputError(`You play ${this.side}, and ${side} is to act in that game.`);
    const opponent = this.opponents.length > 0 ? Math.max(0, this.opponent) : NONE;
    return { ...this.snapshot(), state, seat: state.chooser, opponent, steps: 0 };
  }

  restore({ state, seed, gamesBegun, gameSeed, seat, opponent, steps, streams }: SlotSnapshot): void {
    Object.assign(this, { seed, gamesBegun, gameSeed, seat, opponent, steps, state: undefined });
    if (state) this.hold(state.clone());
    this.openStreams(streams);
    this.noteEnd();
  }

  /** Good until any table looks again. */
  look(seat = this.seat): View {
    return (this.view ?? refuseUnbegun()).observe(this.game, seat);
  }

  private hold(state: State): void {
    this.state = state;
    this.view = viewFor(state.battle);
    state.askAlways = this.hidesForcedMoves;
  }

  private openStreams([opponent, asked]: Progress['streams']): void {
    this.opponentRng = new Rng(deriveSeed(this.gameSeed, 'opponent'), opponent);
    this.askedRng = new Rng(deriveSeed(this.gameSeed, 'asked'), asked);
  }

  private playOn(): void {
    const { game } = this;
    const opponent = this.opponent === NONE ? undefined : this.opponents[this.opponent];
    while (this.hasTurnsLeft(game)) {
      if (this.hidesForcedMoves && this.isPlainlyForced()) choose(game, game.option(0));
      else if (!opponent || game.chooser === this.seat) break;
      else choose(game, choiceOf(game, opponent, this.look(game.chooser), this.opponentRng));
    }
    if (!opponent && !game.isOver) this.seat = game.chooser;
    this.noteEnd();
  }

  private hasTurnsLeft(game: State): boolean {
    return !game.isOver && game.turn <= this.maxTurns;
  }

  private noteEnd(): void {
    const { state } = this;
    this.hasEnded = state !== undefined && (!this.hasTurnsLeft(state) || this.steps >= this.maxSteps);
  }

  /** Whether both sides can see that the pending decision has one option. */
  private isPlainlyForced(): boolean {
    return this.game.optionCount === 1 && !dependsOnHand(this.game, (side) => this.look(side).state);
  }
}
