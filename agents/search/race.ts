// Sequential halving: the options run the same samples, and those that fall behind drop out.
import { clamp } from '../../env/sums.ts';
import type { SearchStyle } from './guide.ts';
import type { Play } from './playout.ts';

/** Runners are compared after each run of this many samples, over which the dice are even. */
const LAP = 4;
/** The fewest playouts that can tell two options apart. */
export const LEAST_RACE = 2 * LAP;
/** A runner drops out when it is so many standard errors behind. */
const CLEAR_LEAD = 2;

interface Runner {
  option: number;
  /** The guide's logit, less its best. */
  prior: number;
  plan: number;
  values: number[];
  lucks: number[];
  score: number;
}

export interface RaceResult {
  /** The option that does best. If there is no time to compare any, that is the guide's. */
  best: number;
  /** Each option that was played out, with its mean value less the luck of its dice. */
  tried: { option: number; value: number; playouts: number }[];
}

/** How much of the budget is gone after so many playouts. The race ends at 1. */
type Progress = (playouts: number) => number;

const mean = (numbers: number[], count: number) => {
  let sum = 0;
  for (let at = 0; at < count; at++) sum += numbers[at];
  return sum / count;
};

/** No more options enter than can all finish one lap within the budget. */
function shortlist(logits: ArrayLike<number>, { width, window, simulations }: SearchStyle): Runner[] {
  const places = Math.min(width, Math.floor(simulations / LAP));
  const sorted = Array.from(logits, (logit, option) => ({ logit, option })).sort(
    (one, other) => other.logit - one.logit || 0,
  );
  const best = sorted[0].logit;
  return sorted
    .filter(({ logit }, place) => place === 0 || (place < places && logit > best - window))
    .map(({ logit, option }) => ({ option, prior: logit - best, plan: 0, values: [], lucks: [], score: 0 }));
}

/** What a banner of luck adds to a playout's value, by least squares. */
function worthOfLuck(runners: Runner[], samples: number): number {
  let covariance = 0;
  let variance = 1e-3;
  for (const { values, lucks } of runners) {
    const [value, luck] = [mean(values, samples), mean(lucks, samples)];
    for (let sample = 0; sample < samples; sample++) {
      covariance += (values[sample] - value) * (lucks[sample] - luck);
      variance += (lucks[sample] - luck) ** 2;
    }
  }
  return covariance / variance;
}

/** Scores the runners, and gives the standard error of a difference between two of them. */
function score(runners: Runner[], samples: number, slope: number, { trust, caution }: SearchStyle): number {
  const fair = runners.map(({ values, lucks }) => values.map((value, sample) => value - slope * lucks[sample]));
  const means = fair.map((values) => mean(values, samples));
  let squares = 0;
  for (let place = 1; place < runners.length; place++)
    for (let sample = 0; sample < samples; sample++)
      squares += (fair[place][sample] - means[place] - (fair[0][sample] - means[0])) ** 2;
  const variance = squares / ((runners.length - 1) * (samples - 1) * samples);
  // Values differ less in a game that is nearly decided.
  const stakes = Math.max(0.1, 1 - means[0] ** 2);
  const pull = trust * stakes + (caution * variance) / stakes;
  for (const [place, runner] of runners.entries()) runner.score = means[place] + pull * runner.prior;
  return Math.sqrt(variance);
}

/** An option that dropped out for having another's plan has that one's value. */
function resultOf({ option: best }: Runner, entrants: Runner[], twins: Map<Runner, Runner>, slope: number): RaceResult {
  const tried = entrants
    .filter(({ values }) => values.length > 0)
    .map((runner) => {
      const { values, lucks } = twins.get(runner) ?? runner;
      const value = mean(values, values.length) - slope * mean(lucks, lucks.length);
      return { option: runner.option, value: clamp(value, -1, 1), playouts: runner.values.length };
    });
  return { best, tried };
}

export function race(logits: ArrayLike<number>, style: SearchStyle, play: Play, progress: Progress): RaceResult {
  const entrants = shortlist(logits, style);
  const twins = new Map<Runner, Runner>();
  let runners = entrants;
  let slope = 0;
  let field = runners.length;
  let playouts = 0;
  for (let samples = 1; runners.length > 1; samples++) {
    for (const runner of runners) {
      if (progress(playouts++) >= 1) return resultOf(runners[0], entrants, twins, slope);
      const { value, luck, plan } = play(runner.option, samples - 1);
      runner.values.push(value);
      runner.lucks.push(luck);
      runner.plan = plan;
    }
    if (samples === 1) {
      for (const runner of entrants) twins.set(runner, entrants.find(({ plan }) => plan === runner.plan) ?? runner);
      runners = entrants.filter((runner) => twins.get(runner) === runner);
      field = runners.length;
    }
    if (samples % LAP !== 0) continue;
    slope = worthOfLuck(runners, samples);
    const error = score(runners, samples, slope, style);
    runners.sort((one, other) => other.score - one.score);
    // The field shrinks by equal factors in equal parts of the budget.
    const room = Math.max(2, Math.round(field ** (1 - progress(playouts))));
    const floor = runners[0].score - CLEAR_LEAD * error;
    runners = runners.filter(({ score }, place) => place === 0 || (place < room && score > floor));
  }
  return resultOf(runners[0], entrants, twins, slope);
}
