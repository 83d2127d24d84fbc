import { Overdue } from '../../agents/outside/deadline.ts';
import { LuckMeter } from '../../agents/review/luck.ts';
import { NORTH, SOUTH } from '../../env/board/side.ts';
import { createGame, type Game } from '../../env/game/game.ts';
import { legalChoice } from '../../env/game/legal.ts';
import { View } from '../../env/game/view.ts';
import { choose } from '../../env/play/machine.ts';
import { Rng } from '../../env/random.ts';
import { type Action, type Choice, turnedFor } from '../../env/state/actions.ts';
import type { State } from '../../env/state/state.ts';
import type { ValueNetwork } from '../../models/value/network.ts';
import { agentSeed, type Fixture, fixtureOf, isBuiltIn, type Outcome, type Plan, playerNames } from '../plan.ts';
import { type Observer, STUDIES } from '../studies/study.ts';
import { AgentError } from './fault.ts';
import type { Journal } from './journal.ts';

function checked(state: State, action: Action | string): Choice {
  try {
    return legalChoice(state, action);
  } catch (error) {
    throw new AgentError('illegal', error);
  }
}

/** What an agent threw in place of an answer, as its fault. */
export const blamed = (error: unknown) => new AgentError(error instanceof Overdue ? 'timeout' : 'error', error);

/** One game of a plan, from the referee's chair. */
export class Bout {
  readonly journal: Journal;
  private readonly plan: Plan;
  private readonly number: number;
  private readonly fixture: Fixture;
  private readonly observer: Observer | undefined;
  private readonly game: Game;
  private readonly view: View;
  private readonly streams: Rng[];
  private readonly meter: LuckMeter | undefined;
  /** The games of a pair have one deal, whose luck cancels. */
  private luck = 0;

  /** `judge` prices the luck, if the plan asks for that. */
  constructor(plan: Plan, number: number, journal: Journal, judge?: ValueNetwork) {
    this.plan = plan;
    this.number = number;
    this.journal = journal;
    this.fixture = fixtureOf(plan, number);
    const { scenario, seed } = this.fixture;
    this.observer = plan.study === undefined ? undefined : STUDIES[plan.study]();
    // Only a user's agent reads its history, and the log costs more than the rest of the game.
    const log = plan.keepRecords === true || !plan.players.every(isBuiltIn);
    this.game = createGame(scenario, { seed, log, onEvent: this.observer?.onEvent });
    this.view = new View(this.game.state.battle);
    this.streams = [SOUTH, NORTH].map((side) => new Rng(agentSeed(this.fixture, side)));
    this.meter = plan.adjust && judge ? new LuckMeter(judge, this.game.state, seed) : undefined;
    journal.beginGame(number);
  }

  get goesOn(): boolean {
    const { state } = this.game;
    return !state.isOver && state.turn <= this.plan.maxTurns;
  }

  /** Who is to decide: 0 for A and 1 for B. */
  get player(): number {
    return this.game.state.chooser ^ this.fixture.sideOfA;
  }

  /** That player's stream. */
  get rng(): Rng {
    return this.streams[this.game.state.chooser];
  }

  /** That player's view. From now until `take`, whatever goes wrong is its fault. */
  ask(): View {
    const { state } = this.game;
    this.journal.waitFor(this.player, this.rng.position);
    return this.view.observe(state, state.chooser);
  }

  take(action: Action | string): void {
    const { state } = this.game;
    const choice = checked(state, action);
    this.journal.add(turnedFor(state.chooser, choice));
    this.observer?.onChoice?.(state, choice);
    if (this.meter) this.luck += this.meter.choose(choice);
    else choose(state, choice);
  }

  outcome(): Outcome {
    const { plan, fixture, game, journal } = this;
    const { state } = game;
    return {
      game: this.number,
      battle: fixture.battle,
      sideOfA: fixture.sideOfA,
      result: game.result ?? 'truncated',
      turns: Math.min(state.turn, plan.maxTurns),
      banners: [state.banners(SOUTH), state.banners(NORTH)],
      luck: this.meter && this.luck,
      record: plan.keepRecords
        ? JSON.stringify({ ...game.record(), actions: journal.actions, players: playerNames(plan, fixture) })
        : undefined,
      notes: this.observer?.notes(state),
    };
  }
}
