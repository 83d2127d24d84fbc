// Plans race by halving: each is played on with the same dice, and the worse half drops out after each round.
import type { Side } from '../../env/board/side.ts';
import { imagineRest, runStep } from '../../env/play/machine.ts';
import { Rng } from '../../env/random.ts';
import type { Choice } from '../../env/state/actions.ts';
import type { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import { EvenDice } from '../search/dice.ts';
import type { Afterstates } from './afterstates.ts';
import type { Plan } from './beam.ts';
import { playOption } from './driver.ts';

/** The part of a plan's score that is the network's own estimate. Playouts choose greedily, and are noisy. */
const TRUST = 0.4;
/** A playout that meets no card of the seat's own stops after this many turns. */
const MOST_TURNS = 3;

export interface Runner {
  plan: Plan;
  /** Its first choice in the real game. */
  choice: Choice;
  /** The network's estimate, as a logit. */
  estimate: number;
  total: number;
  playouts: number;
}

/** The result that the seat can expect, from -1 to 1. */
export function resultOf({ estimate, total, playouts }: Runner): number {
  return playouts === 0 ? Math.tanh(estimate) : ((1 - TRUST) * total) / playouts + TRUST * Math.tanh(estimate);
}

export const byScore = (one: Runner, other: Runner) =>
  resultOf(other) + other.plan.bonus - resultOf(one) - one.plan.bonus;

export class Playouts {
  private readonly afterstates: Afterstates;
  private readonly state: State;
  private readonly dice = new EvenDice();

  constructor(afterstates: Afterstates, state: State) {
    this.afterstates = afterstates;
    this.state = state;
    state.thrower = this.dice.thrower;
  }

  /** Plays a plan on to the end of the seat's turn, or if `toCard` through the enemy's too. Each sample guesses his hand afresh. */
  play(
    plan: Pick<Plan, 'before' | 'first' | 'second'>,
    seat: Side,
    key: number,
    sample: number,
    toCard: boolean,
  ): number {
    const { state, afterstates } = this;
    state.copyFrom(plan.before).keepOnlyKnownTo(seat);
    imagineRest(state, seat, new Rng(key, sample << 6));
    this.dice.begin(key, sample);
    const { turn } = state;
    playOption(state, plan.first, plan.second);
    while (!state.isOver && state.turn < turn + MOST_TURNS) {
      const isLast = toCard ? state.step === STEP.card && state.turn > turn : state.step === STEP.endTurn;
      if (isLast && state.active === seat) break;
      if (state.optionCount === 0) runStep(state);
      else {
        afterstates.list(state, key ^ sample);
        const { first, second } = afterstates.pick();
        playOption(state, first, second);
      }
    }
    return Math.tanh(afterstates.network.value(state, seat));
  }
}

/**
 * Leaves the runners in their finishing order. `used` tells how much of the budget has gone after so many playouts, and 1 is all of it.
 * The race ends early once those that are left begin alike.
 */
export function race(
  runners: Runner[],
  play: (plan: Plan, sample: number) => number,
  used: (playouts: number) => number,
): void {
  const rounds = Math.ceil(Math.log2(runners.length));
  const start = used(0);
  let playouts = 0;
  let sample = 0;
  for (let round = 1, left = runners.length; round <= rounds; round++, left = Math.ceil(left / 2)) {
    const field = runners.slice(0, left);
    if (field.every(({ choice }) => choice === field[0].choice)) return;
    // Samples come in pairs, whose dice fall in opposite halves.
    while (used(playouts) < start + ((1 - start) * round) / rounds && used(playouts + 2 * left) <= 1) {
      const results: number[] = [];
      for (const { plan } of field) if (used(playouts) < 1) results.push(play(plan, sample) + play(plan, sample + 1));
      if (results.length < left) break;
      for (const [place, runner] of field.entries()) {
        runner.total += results[place];
        runner.playouts += 2;
      }
      playouts += 2 * left;
      sample += 2;
    }
    runners.splice(0, left, ...field.sort(byScore));
  }
}
