// One decision's search: a beam finds plans, and the best of them race.
import type { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import { clamp } from '../../env/sums.ts';
import { meritOf } from './afterstates.ts';
import { Beam, byMerit } from './beam.ts';
import { isInCombat } from './driver.ts';
import type { Imagined } from './imagination.ts';
import { firstChoiceOf } from './line.ts';
import { byScore, type Effort, type Runner, race } from './race.ts';

/** A plan this many logits behind the best does not race, unless the question is a special rule's, which the network may never have met. */
const WINDOW = 0.15;

/** A decision in combat has few options, and gains little from more than this much work, or this part of a larger budget. */
const COMBAT_WORK = 32;
const COMBAT_SHARE = 1 / 4;

/** What a decision takes of a budget of work. */
export const workIn = (root: State, budget: number) =>
  isInCombat(root) ? Math.min(budget, Math.max(COMBAT_WORK, COMBAT_SHARE * budget)) : budget;

function plansFrom(beam: Beam, root: State, width: number, used: () => number): Runner[] {
  const options = beam.branches(root);
  const isCard = root.step === STEP.card;
  // Each card has a beam of its own, since lines are not comparable until their orders are given.
  const groups = isCard ? options.sort(byMerit).map((option) => [option]) : [options];
  const plans = groups.flatMap((starts, group) => {
    if (isInCombat(root)) return starts;
    // On the clock, the beams narrow to stay within half of the time. Once all of it is gone, the lesser cards get none.
    if (group > 0 && used() >= 1) return [];
    return beam.grow(starts, () => (used() < (0.5 * (group + 1)) / groups.length ? width : 1));
  });
  return plans.map((plan) => ({ plan, choice: firstChoiceOf(plan), legs: [] }));
}

/** The plans, the chosen one first. They last as long as the imagined states. */
export function searchPlans({ root, seat, afterstates, playouts, spare, key }: Imagined, effort: Effort): Runner[] {
  const breadth = Math.sqrt(effort.work);
  const beam = new Beam(afterstates, seat, key, spare);
  const ranked = plansFrom(beam, root, clamp(Math.round(0.75 * breadth), 1, 24), () => effort.used(0)).sort(byScore);
  const isNear = ({ plan }: Runner) => root.step > STEP.endTurn || meritOf(plan) > meritOf(ranked[0].plan) - WINDOW;
  const runners = ranked.slice(0, clamp(Math.round(breadth), 2, 32)).filter(isNear);
  race(runners, (plan, sample, legs) => playouts.play(plan, seat, key, sample, legs), effort);
  return [...runners, ...ranked.filter((runner) => !runners.includes(runner))];
}
