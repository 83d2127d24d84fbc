// Plans race by halving: each is played on with the same dice, and the worse half drops out after each round.
// The fewer are left, the further their playouts go.
import type { Choice } from '../../env/state/actions.ts';
import { clamp } from '../../env/sums.ts';
import type { Plan } from './beam.ts';

/**
 * The legs of a playout: the rest of this turn, the next turn and the one after.
 * - `work` is the cost of a playout that ends there.
 * - A round plays a leg if it has `from` work for each runner. Before that, more samples of the earlier legs tell more.
 * - The network expects a leg to change nothing, and that counts as `trust` playouts. Later legs are noisier.
 */
export const LEGS = [
  { work: 1, from: 0, trust: 4 },
  { work: 4, from: 24, trust: 14 },
  { work: 7, from: 96, trust: 34 },
];

export interface Effort {
  /** The work to expect, in playouts of one leg. It decides how wide and how far the search goes. */
  work: number;
  /** How much of the budget has gone after so much work. 1 is all of it. */
  used(work: number): number;
}

export interface Runner {
  plan: Plan;
  /** Its first choice in the real game. */
  choice: Choice;
  /** For each leg so far: the playouts that played it, and the sum of what it changed in their values. */
  legs: { playouts: number; change: number }[];
}

export const playoutsOf = ({ legs }: Runner) => legs[0]?.playouts ?? 0;

/** The result that the seat can expect, from -1 to 1. */
export function resultOf({ plan, legs }: Runner): number {
  const result = legs.reduce(
    (sum, { playouts, change }, leg) => sum + change / (playouts + LEGS[leg].trust),
    Math.tanh(plan.value),
  );
  return clamp(result, -1, 1);
}

export const byScore = (one: Runner, other: Runner) =>
  resultOf(other) + other.plan.bonus - resultOf(one) - one.plan.bonus;

function record({ plan, legs }: Runner, values: number[]): void {
  for (const [leg, value] of values.entries()) {
    legs[leg] ??= { playouts: 0, change: 0 };
    legs[leg].playouts++;
    legs[leg].change += value - (leg === 0 ? Math.tanh(plan.value) : values[leg - 1]);
  }
}

/** Leaves the runners in their finishing order. The race ends early once those that are left begin alike. */
export function race(
  runners: Runner[],
  play: (plan: Plan, sample: number, legs: number) => number[],
  { work, used }: Effort,
): void {
  const rounds = Math.ceil(Math.log2(runners.length));
  const start = used(0);
  let done = 0;
  let sample = 0;
  for (let round = 1, left = runners.length; round <= rounds; round++, left = Math.ceil(left / 2)) {
    const field = runners.slice(0, left);
    if (field.every(({ choice }) => choice === field[0].choice)) return;
    const legs = LEGS.filter(({ from }) => work / (rounds * left) >= from).length;
    // Samples come in pairs, whose dice fall in opposite halves.
    const pairs = 2 * left * LEGS[legs - 1].work;
    while (used(done) < start + ((1 - start) * round) / rounds && used(done + pairs) <= 1) {
      const results: number[][][] = [];
      for (const { plan } of field)
        if (used(done) < 1) results.push([play(plan, sample, legs), play(plan, sample + 1, legs)]);
      if (results.length < left) break;
      for (const [place, runner] of field.entries()) for (const values of results[place]) record(runner, values);
      done += pairs;
      sample += 2;
    }
    runners.splice(0, left, ...field.sort(byScore));
  }
}
