// A test by betting. Wealth staked against a true mean is a martingale, so by Ville's inequality it ever grows
// twentyfold in at most one match in twenty, however often we look.
import { type Estimate, invert, type Sample } from './interval.ts';

const FORTUNE = 20;
/** The wealth is split evenly between these shares of the largest safe stake, on either side. */
const STAKES = [0.9, 0.5, 0.25, 0.12, 0.06, 0.03];

export type Verdict = 'stronger' | 'weaker' | 'even' | 'undecided';

function stands(sample: Sample, claim: number): boolean {
  let wealth = 0;
  for (const stake of STAKES)
    for (const bet of [stake / claim, -stake / (1 - claim)])
      wealth += Math.exp(sample.sum((value) => Math.log1p(bet * (value - claim))));
  return wealth / (2 * STAKES.length) < FORTUNE;
}

/** A 95% interval that holds whenever, and why ever, the sampling stopped. */
export function anytimeEstimate(sample: Sample): Estimate {
  return invert(sample, (claim) => stands(sample, claim));
}

/** Whether the mean is shown to be above 0.5, below it, or within `margin` of it. */
export function verdictOf(sample: Sample, margin: number): Verdict {
  if (!stands(sample, 0.5)) return sample.mean > 0.5 ? 'stronger' : 'weaker';
  return stands(sample, 0.5 - margin) || stands(sample, 0.5 + margin) ? 'undecided' : 'even';
}
