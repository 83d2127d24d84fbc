// Play that stops before each roll. Dice are plain calls in mid-step, so a step that meets a roll is put back to how it
// stood at that moment, and is run again from its start once the result is known.
import { perBattle } from '../battle/per-battle.ts';
import { NOBODY, NONE } from '../board/side.ts';
import type { Choice } from '../state/actions.ts';
import type { Log } from '../state/events.ts';
import { NO_DICE, State } from '../state/state.ts';
import type { DiceSupplier, WantedRoll } from './dice.ts';
import { applyChoice, runStep } from './machine.ts';
import type { RollOutcome } from './throws.ts';

/** A game's wait for a roll. It never changes, so copies of the game share it. */
export interface ChanceNode {
  readonly roll: Readonly<WantedRoll>;
  readonly outcomes: readonly RollOutcome[];
  /** The position before the step that rolls, and the choice that set the step off, if one did. */
  readonly start: State;
  readonly choice: Choice;
  /** The results of that step's earlier rolls, coded by `codeDice`. */
  readonly earlier: readonly (readonly number[])[];
}

const NO_RESULTS: ChanceNode['earlier'] = [];

/** Holds the position at a roll. No listener is called between its writing and its reading. */
const momentFor = perBattle((battle) => new State(battle));

class Advance implements DiceSupplier {
  private readonly state: State;
  private readonly log: Log | undefined;
  private readonly moment: State;
  private readonly start: State;
  private choice: Choice = NONE;
  private results = NO_RESULTS;
  private used = 0;
  private node: ChanceNode | undefined = undefined;

  constructor(state: State) {
    this.state = state;
    this.log = state.log;
    this.moment = momentFor(state.battle);
    this.start = new State(state.battle);
  }

  supply(roll: WantedRoll, outcomes: () => readonly RollOutcome[]): readonly number[] | undefined {
    const { state, results, start, choice } = this;
    if (this.node || roll.count === 0) return undefined;
    if (this.used < results.length) {
      if (this.used === results.length - 1) {
        // The step has caught up with what was logged. A fork may have changed the chance to come meanwhile.
        state.copyCardsAndChance(this.moment);
        state.log = this.log;
      }
      return results[this.used++];
    }
    this.node = { roll: Object.freeze(roll), outcomes: outcomes(), start, choice, earlier: results };
    this.moment.copyFrom(state);
    // The rest of the step runs unheard and is thrown away, which is quicker than an exception.
    state.log = undefined;
    state.scriptedDice = NO_DICE;
    return undefined;
  }

  /** Goes back to the start of a node's step, to run it with one more result. */
  rewind({ start, earlier }: ChanceNode, result: readonly number[]): this {
    const { state } = this;
    const { scriptedDice } = state;
    this.moment.copyFrom(state);
    state.copyFrom(start);
    state.scriptedDice = scriptedDice;
    state.log = undefined;
    this.results = [...earlier, result];
    return this;
  }

  /** Makes the choice, or with `NONE` runs the top step, and plays on to a roll, a decision or the end. */
  play(first: Choice): ChanceNode | undefined {
    const { state } = this;
    state.supplier = this;
    try {
      this.choice = first;
      for (;;) {
        this.start.copyFrom(state);
        if (this.choice === NONE) runStep(state);
        else applyChoice(state, this.choice);
        if (this.node) break;
        const options = this.choice === NONE ? state.optionCount : 0;
        if (state.isOver || options > (state.askAlways ? 0 : 1)) return undefined;
        this.choice = options === 0 ? NONE : state.option(0);
        this.results = NO_RESULTS;
        this.used = 0;
      }
    } finally {
      state.supplier = undefined;
      state.log = this.log;
    }
    state.copyFrom(this.moment).clearOptions();
    state.chooser = NOBODY;
    return this.node;
  }
}

/** Like `choose`, but it stops before any roll. The state is then in mid-step: only `resolve` can play it on. */
export function chooseUntilRoll(state: State, choice: Choice): ChanceNode | undefined {
  return new Advance(state).play(choice);
}

/** Gives a node's roll its result, coded by `codeDice`, and plays on to the next roll, a decision or the end. */
export function resolve(state: State, node: ChanceNode, result: readonly number[]): ChanceNode | undefined {
  return new Advance(state).rewind(node, result).play(node.choice);
}
