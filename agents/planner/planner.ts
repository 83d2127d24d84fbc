// A value network with planning. It keeps no plan between decisions, so its move depends only on the view and the stream.

import { SIDE_NAMES } from '../../env/board/side.ts';
import type { View } from '../../env/game/view.ts';
import type { Rng } from '../../env/random.ts';
import { type Choice, turnedFor } from '../../env/state/actions.ts';
import type { Model } from '../../models/model.ts';
import { networkWith } from '../../models/value/network.ts';
import { countActions } from '../scripted/player.ts';
import type { SearchAgent } from '../search/analysis.ts';
import { affordable, type Budget } from '../search/budget.ts';
import { TurnClock } from '../search/clock.ts';
import { LEAST_RACE } from '../search/race.ts';
import { greedyChoice } from './greedy.ts';
import { type Imagined, imaginationOf } from './imagination.ts';
import { alongPlan } from './line.ts';
import { type Effort, playoutsOf, resultOf } from './race.ts';
import { searchPlans, workIn } from './search.ts';

/** The playouts for a decision, unless a budget is given. A crowded board gets fewer. */
export const PLANNER_SIMULATIONS = 256;
const SHARES = { card: 0.3, other: 0.2, defence: 0.06 };
/** Roughly the playouts that fit in a millisecond, times the pieces. It decides only how wide a timed search begins. */
const PIECE_PLAYOUTS_A_MS = 300;

export function plannerAgent(model: Model, name: string, budget: Budget, usual = PLANNER_SIMULATIONS): SearchAgent {
  const { ms = Infinity, maxMs = Infinity } = budget;
  const imagine = imaginationOf(networkWith(model.weights));
  const clocks = SIDE_NAMES.map(() => new TurnClock(SHARES));

  /** Runs `think` on the seat's clock. */
  function timed<Result>(view: View, rng: Rng, think: (imagined: Imagined, effort: Effort) => Result): Result {
    const clock = clocks[view.seat];
    clock.start(view, rng.seed);
    const { state } = view;
    const simulations = workIn(state, budget.simulations ?? (ms === Infinity ? affordable(usual, state) : Infinity));
    const inTime = (clock.allowance(ms) * PIECE_PLAYOUTS_A_MS) / state.battle.profiles.length;
    const used = (done: number) => Math.max(done / simulations, clock.progress(ms, maxMs));
    const result = think(imagine(view, rng), { work: Math.min(simulations, inTime), used });
    clock.stop(ms);
    return result;
  }

  /** Even the narrowest beam takes time, so a turn that has next to none left goes on without planning. */
  function choiceOf(imagined: Imagined, effort: Effort): Choice {
    const isLate = effort.used(0) >= 1 || effort.work < Math.min(budget.simulations ?? Infinity, LEAST_RACE);
    return isLate ? greedyChoice(imagined) : searchPlans(imagined, effort)[0].choice;
  }

  function plansOf(imagined: Imagined, effort: Effort) {
    return searchPlans(imagined, effort).map((runner) => ({
      actions: alongPlan(imagined.root, runner.plan, (_, choice) => turnedFor(imagined.seat, choice)),
      value: resultOf(runner),
      playouts: playoutsOf(runner),
    }));
  }

  return {
    name,
    act: (view, rng) =>
      countActions(name, view) === 1 ? view.action(0) : turnedFor(view.seat, timed(view, rng, choiceOf)),
    analyse(view, rng) {
      const plans = countActions(name, view) === 1 ? [] : timed(view, rng, plansOf);
      const options = view.legalActions().map((action) => {
        const own = plans.filter(({ actions }) => actions[0] === action);
        return { action, value: own[0]?.value ?? null, playouts: own.reduce((sum, { playouts }) => sum + playouts, 0) };
      });
      return { action: plans[0]?.actions[0] ?? view.action(0), options, plans };
    },
  };
}
