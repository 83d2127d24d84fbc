// A value network with planning. It keeps no plan between decisions, so its move depends only on the view and the stream.
import { SIDE_NAMES } from '../../env/board/side.ts';
import type { View } from '../../env/game/view.ts';
import type { Rng } from '../../env/random.ts';
import { turnedFor } from '../../env/state/actions.ts';
import type { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import type { Model } from '../../models/model.ts';
import { countActions } from '../scripted/player.ts';
import type { SearchAgent } from '../search/analysis.ts';
import type { Budget } from '../search/budget.ts';
import { TurnClock } from '../search/clock.ts';
import { Beam, lineOf, type Plan } from './beam.ts';
import { isInCombat, NOTHING, STAY } from './driver.ts';
import { imaginationOf } from './imagination.ts';
import { byScore, type Runner, race, resultOf } from './race.ts';

/** The playouts for a decision, unless a budget is given. */
export const PLANNER_SIMULATIONS = 256;
/** The parts of a turn's remaining time that its card, and any other decision, may take. */
const SHARES = { card: 0.3, other: 0.16 };
/** Roughly the playouts that fit in a millisecond, times the pieces. It decides only how wide a timed search begins. */
const PIECE_PLAYOUTS_A_MS = 300;
/** With this many playouts for a decision, they go on through the enemy's reply, which costs several times as much. */
const REPLY_FROM = 1000;
/** The part of a plan's estimate that is its card's own, since the best of many lines is overrated. */
const CARD_WEIGHT = 0.25;
/** A plan this many logits behind the best does not race, unless the question is a special rule's, which the network may never have met. */
const WINDOW = 0.15;

const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, Math.round(value)));
const realLine = (plan: Plan) => lineOf(plan).filter(({ second }) => second !== STAY);

/** `used` tells how much of the time has gone. */
function plansFrom(beam: Beam, root: State, width: number, used: () => number): Runner[] {
  const options = beam.branches(root);
  const isCard = root.step === STEP.card;
  // Each card has a beam of its own, since lines are not comparable until their orders are given.
  const groups = isCard ? options.map((option) => [option]) : [options];
  const plans = groups.flatMap((starts, group) =>
    isInCombat(root) ? starts : beam.grow(starts, () => (used() < (0.5 * (group + 1)) / groups.length ? width : 1)),
  );
  return plans.map((plan) => {
    const estimate = isCard ? plan.value + CARD_WEIGHT * (lineOf(plan)[0].value - plan.value) : plan.value;
    return { plan, choice: realLine(plan)[0].first, estimate, total: 0, playouts: 0 };
  });
}

export function plannerAgent(model: Model, name: string, budget: Budget): SearchAgent {
  const { ms = Infinity, maxMs = Infinity } = budget;
  const { simulations = ms === Infinity ? PLANNER_SIMULATIONS : Infinity } = budget;
  const imagine = imaginationOf(model);
  const clocks = SIDE_NAMES.map(() => new TurnClock(SHARES));

  function think(view: View, rng: Rng): Runner[] {
    const { seat } = view;
    const clock = clocks[seat];
    clock.start(view, rng.seed);
    const timeUsed = () => clock.progress(ms, maxMs);
    const { root, afterstates, playouts, spare, key } = imagine(view, rng);
    const work = Math.min(simulations, (clock.allowance(ms) * PIECE_PLAYOUTS_A_MS) / root.battle.profiles.length);
    const toCard = root.active !== seat || (work >= REPLY_FROM && !isInCombat(root));
    const beam = new Beam(afterstates, seat, key, spare);
    const ranked = plansFrom(beam, root, clamp(Math.sqrt(work) * 0.75, 1, 24), timeUsed).sort(byScore);
    const isNear = ({ estimate, plan }: Runner) =>
      root.step > STEP.endTurn || estimate + plan.bonus > ranked[0].estimate + ranked[0].plan.bonus - WINDOW;
    const runners = ranked.slice(0, clamp(Math.sqrt(work), 2, 32)).filter(isNear);
    const play = (plan: Plan, sample: number) => playouts.play(plan, seat, key, sample, toCard);
    race(runners, play, (done) => Math.max(done / simulations, timeUsed()));
    clock.stop();
    return [...runners, ...ranked.filter((runner) => !runners.includes(runner))];
  }

  return {
    name,
    act: (view, rng) =>
      countActions(name, view) === 1 ? view.action(0) : turnedFor(view.seat, think(view, rng)[0].choice),
    analyse(view, rng) {
      const runners = countActions(name, view) === 1 ? [] : think(view, rng);
      const plans = runners.map((runner) => ({
        actions: realLine(runner.plan)
          .flatMap(({ first, second }) => (second === NOTHING ? [first] : [first, second]))
          .map((choice) => turnedFor(view.seat, choice)),
        value: resultOf(runner),
        playouts: runner.playouts,
      }));
      const options = view.legalActions().map((action) => {
        const own = plans.filter(({ actions }) => actions[0] === action);
        return { action, value: own[0]?.value ?? null, playouts: own.reduce((sum, { playouts }) => sum + playouts, 0) };
      });
      return { action: plans[0]?.actions[0] ?? view.action(0), options, plans };
    },
  };
}
