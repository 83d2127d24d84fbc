// One decision's search: a beam finds plans, and the best of them race.
import type { Side } from '../../env/board/side.ts';
import type { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import { Beam, byMerit, lineOf } from './beam.ts';
import { isInCombat } from './driver.ts';
import type { Imagined } from './imagination.ts';
import { firstChoiceOf } from './line.ts';
import { byScore, type Runner, race } from './race.ts';

/** The part of a plan's estimate that is its card's own, since the best of many lines is overrated. */
const CARD_WEIGHT = 0.25;
/** A plan this many logits behind the best does not race, unless the question is a special rule's, which the network may never have met. */
const WINDOW = 0.15;

export interface Effort {
  /** The playouts to expect. They decide how wide the search is. */
  playouts: number;
  /** Whether the playouts of a plan go on through the enemy's reply, which costs several times as much. */
  reply: boolean;
  /** How much of the budget has gone after so many playouts. 1 is all of it. */
  used(playouts: number): number;
}

const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, Math.round(value)));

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
  return plans.map((plan) => {
    const estimate = isCard ? plan.value + CARD_WEIGHT * (lineOf(plan)[0].value - plan.value) : plan.value;
    return { plan, choice: firstChoiceOf(plan), estimate, total: 0, playouts: 0 };
  });
}

/** Whether playouts go on to the seat's next card, and not just to the end of its turn. */
export const goesToCard = (root: State, seat: Side, reply: boolean) =>
  root.active !== seat || (reply && !isInCombat(root));

/** The plans, the chosen one first. They last as long as the imagined states. */
export function searchPlans({ root, seat, afterstates, playouts, spare, key }: Imagined, effort: Effort): Runner[] {
  const breadth = Math.sqrt(effort.playouts);
  const beam = new Beam(afterstates, seat, key, spare);
  const ranked = plansFrom(beam, root, clamp(0.75 * breadth, 1, 24), () => effort.used(0)).sort(byScore);
  const isNear = ({ estimate, plan }: Runner) =>
    root.step > STEP.endTurn || estimate + plan.bonus > ranked[0].estimate + ranked[0].plan.bonus - WINDOW;
  const runners = ranked.slice(0, clamp(breadth, 2, 32)).filter(isNear);
  const toCard = goesToCard(root, seat, effort.reply);
  race(runners, (plan, sample) => playouts.play(plan, seat, key, sample, toCard), effort.used);
  return [...runners, ...ranked.filter((runner) => !runners.includes(runner))];
}
