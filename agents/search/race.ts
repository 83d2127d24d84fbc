// Sequential halving: the options run the same samples, and those that fall behind drop out.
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
function score(runners: Runner[], samples: number, { trust, caution }: SearchStyle): number {
  const slope = worthOfLuck(runners, samples);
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

/** The option that does best. If there is no time to compare any, that is the guide's. */
export function race(logits: ArrayLike<number>, style: SearchStyle, play: Play, progress: Progress): number {
  let runners = shortlist(logits, style);
  let field = runners.length;
  let playouts = 0;
  for (let samples = 1; runners.length > 1; samples++) {
    for (const runner of runners) {
      if (progress(playouts++) >= 1) return runners[0].option;
      const { value, luck, plan } = play(runner.option, samples - 1);
      runner.values.push(value);
      runner.lucks.push(luck);
      runner.plan = plan;
    }
    if (samples === 1) {
      runners = runners.filter(({ plan }, place) => runners.findIndex((other) => other.plan === plan) === place);
      field = runners.length;
    }
    if (samples % LAP !== 0) continue;
    const error = score(runners, samples, style);
    runners.sort((one, other) => other.score - one.score);
    // The field shrinks by equal factors in equal parts of the budget.
    const room = Math.max(2, Math.round(field ** (1 - progress(playouts))));
    const floor = runners[0].score - CLEAR_LEAD * error;
    runners = runners.filter(({ score }, place) => place === 0 || (place < room && score > floor));
  }
  return runners[0].option;
}
