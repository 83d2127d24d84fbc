// Compares what a player chose with the planner's choice. The unit is a stretch: the choices of one side up to a die, a draw,
// the other side's decision or the next attack.
import { SIDE_NAMES, type SideName } from '../../env/board/side.ts';
import { describeAction } from '../../env/game/legal.ts';
import { View } from '../../env/game/view.ts';
import { deriveSeed, Rng } from '../../env/random.ts';
import { type Action, type Choice, turnedFor } from '../../env/state/actions.ts';
import type { State } from '../../env/state/state.ts';
import { DECK_STREAM, DICE_STREAM } from '../../env/state/table-state.ts';
import type { ValueNetwork } from '../../models/value/network.ts';
import { isAtRest, isInCombat, NOTHING } from '../planner/driver.ts';
import { imaginationOf } from '../planner/imagination.ts';
import { alongPlan } from '../planner/line.ts';
import { LEGS } from '../planner/race.ts';
import { searchPlans, workIn } from '../planner/search.ts';

/** An action, and its text in the position where it is taken. */
export interface DescribedAction {
  action: Action;
  text: string;
}

/** A place where the planner finds better. Both lines begin at the record's action number `step`, counted from 0. */
export interface Lapse {
  side: SideName;
  step: number;
  /** The chance of winning that it gave away. */
  loss: number;
  played: DescribedAction[];
  better: DescribedAction[];
}

/** A smaller loss is counted, but not listed: it is within the noise of the playouts. */
const LEAST_LAPSE = 0.01;
/** The work for each line in the comparison, as a part of the search's. */
const COMPARISON_SHARE = 1 / 3;

function described(state: State, choice: Choice): DescribedAction {
  const action = turnedFor(state.chooser, choice);
  return { action, text: describeAction(state, action) };
}

export class Judge {
  private readonly imagine: ReturnType<typeof imaginationOf>;
  private readonly state: State;
  private readonly simulations: number;
  private readonly seed: number;
  /** The stretch so far: what its player saw at its start, its actions, and its last choice with the game before it. */
  private readonly view: View;
  private step = 0;
  private played: DescribedAction[] = [];
  private readonly before: State;
  private choice: Choice = NOTHING;

  /** `state` is the real game. */
  constructor(network: ValueNetwork, state: State, simulations: number, seed: number) {
    this.imagine = imaginationOf(network);
    this.state = state;
    this.simulations = simulations;
    this.seed = seed;
    this.view = new View(state.battle);
    this.before = state.clone();
  }

  /** To be called before each choice is made. */
  note(step: number, choice: Choice): void {
    const { state } = this;
    if (this.played.length === 0) {
      this.view.observe(state, state.chooser);
      this.step = step;
    }
    this.played.push(described(state, choice));
    this.before.copyFrom(state);
    this.choice = choice;
  }

  /** To be called after it. The loss is 0 until the stretch ends, and below 0 if the player found the better line. */
  verdict(): { loss: number; lapse?: Lapse } {
    if (this.goesOn()) return { loss: 0 };
    const { played, step, view } = this;
    this.played = [];
    const { loss, better } = this.compare(played);
    return {
      loss,
      lapse: loss < LEAST_LAPSE ? undefined : { side: SIDE_NAMES[view.seat], step, loss, played, better },
    };
  }

  private goesOn(): boolean {
    const { state, before } = this;
    if ([DICE_STREAM, DECK_STREAM].some((stream) => state.streamPosition(stream) !== before.streamPosition(stream)))
      return false;
    const isSame = !state.isOver && state.chooser === before.chooser && state.turn === before.turn;
    return isSame && !(isAtRest(state) && isInCombat(state));
  }

  private compare(played: DescribedAction[]): { loss: number; better: DescribedAction[] } {
    const imagined = this.imagine(this.view, new Rng(deriveSeed(this.seed, 'review', this.step)));
    const { root, seat, playouts, afterstates, key } = imagined;
    // The bonus for closing ends standoffs, and is no part of a plan's worth.
    afterstates.boldness = 0;
    const budget = workIn(root, this.simulations);
    const [{ plan }] = searchPlans(imagined, { work: budget, used: (done) => done / budget });
    const better = alongPlan(root, plan, described);
    if (better.length === played.length && better.every(({ action }, place) => action === played[place].action))
      return { loss: 0, better };

    // The race flatters its winner, so the two lines meet fresh dice.
    const own = { before: this.before, first: this.choice, second: NOTHING };
    const lastLeg = root.active === seat && !isInCombat(root) ? 1 : 0;
    const samples = 2 * Math.ceil((budget * COMPARISON_SHARE) / LEGS[lastLeg].work / 2);
    let lead = 0;
    for (let sample = 0; sample < samples; sample++) {
      const [best, chosen] = [plan, own].map((line) => playouts.play(line, seat, ~key, sample, lastLeg + 1)[lastLeg]);
      lead += best - chosen;
    }
    return { loss: lead / samples / 2, better };
  }
}
