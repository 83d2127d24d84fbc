// Plays a plan on with no planning. A playout goes in legs, each to the seat's next card or to the end of its turn.
import type { Side } from '../../env/board/side.ts';
import { imagineRest, runStep } from '../../env/play/machine.ts';
import { Rng } from '../../env/random.ts';
import type { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import { EvenDice } from '../search/dice.ts';
import type { Afterstates } from './afterstates.ts';
import type { Plan } from './beam.ts';
import { playOption } from './driver.ts';

/** A leg that meets no turn of the seat's own stops after this many turns. */
const MOST_TURNS = 3;

export class Playouts {
  private readonly afterstates: Afterstates;
  private readonly state: State;
  private readonly dice = new EvenDice();

  constructor(afterstates: Afterstates, state: State) {
    this.afterstates = afterstates;
    this.state = state;
    state.thrower = this.dice.thrower;
  }

  /** The seat's value after each leg, from -1 to 1. Each sample guesses the enemy's hand afresh. */
  play(
    plan: Pick<Plan, 'before' | 'first' | 'second'>,
    seat: Side,
    key: number,
    sample: number,
    legs: number,
  ): number[] {
    const { state } = this;
    state.copyFrom(plan.before).keepOnlyKnownTo(seat);
    imagineRest(state, seat, new Rng(key, sample << 6));
    this.dice.begin(key, sample);
    const defends = Number(state.active !== seat);
    playOption(state, plan.first, plan.second);
    const values: number[] = [];
    for (let leg = 0; leg < legs; leg++) {
      this.playTo((leg + defends) % 2 === 0 ? STEP.endTurn : STEP.card, seat, key ^ sample);
      values.push(Math.tanh(this.afterstates.network.value(state, seat)));
    }
    return values;
  }

  private playTo(step: number, seat: Side, key: number): void {
    const { state, afterstates } = this;
    const limit = state.turn + MOST_TURNS;
    while (!state.isOver && state.turn < limit && !(state.step === step && state.active === seat)) {
      if (state.optionCount === 0) runStep(state);
      else {
        afterstates.list(state, key);
        const { first, second } = afterstates.pick();
        playOption(state, first, second);
      }
    }
  }
}
