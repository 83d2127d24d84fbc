/** The decisions of one game, or of the part of it that a rollout saw, in order. */
export interface Segment {
  /** Positions in the arrays of seats, values and advantages. */
  steps: number[];
  /**
   * What seat 0 has at the end: its result if the rules ended the game. After a truncation or at the end of the
   * rollout, the value of the position then reached, negated if seat 1 is to act there.
   */
  outcome: number;
}

/**
 * Generalised advantage estimation for each seat over its own decisions. The result is the only reward and there is no
 * discount. Every value and advantage is seen by the seat that made that decision.
 */
export function estimateAdvantages(
  { steps, outcome }: Segment,
  seats: ArrayLike<number>,
  values: ArrayLike<number>,
  lambda: number,
  advantages: Float32Array,
): void {
  const nextValue = [outcome, -outcome];
  const nextAdvantage = [0, 0];
  for (let index = steps.length - 1; index >= 0; index--) {
    const step = steps[index];
    const seat = seats[step];
    advantages[step] = nextValue[seat] - values[step] + lambda * nextAdvantage[seat];
    nextValue[seat] = values[step];
    nextAdvantage[seat] = advantages[step];
  }
}

const BANDS = 10;
/** Each band's variance starts from the overall one, as if from this many decisions. */
const PRIOR_DECISIONS = 16;
const MOST_GAIN = 4;

/**
 * Gives the advantages one spread, however decided the game was. Little is at stake in a game that is all but won or
 * lost, so the entropy bonus would otherwise outweigh it, and the policy would play such games carelessly.
 */
export function evenStakes(advantages: Float32Array, values: Float32Array): Float32Array {
  const variance = advantages.reduce((sum, advantage) => sum + advantage ** 2, 1e-12) / advantages.length;
  const bandOf = (step: number) => Math.min(BANDS - 1, Math.floor(BANDS * Math.abs(values[step])));
  const counts = new Float64Array(BANDS).fill(PRIOR_DECISIONS);
  const squares = counts.map((count) => count * variance);
  advantages.forEach((advantage, step) => {
    counts[bandOf(step)]++;
    squares[bandOf(step)] += advantage ** 2;
  });
  const gains = squares.map((sum, band) => Math.min(MOST_GAIN, Math.sqrt((variance * counts[band]) / sum)));
  return advantages.map((advantage, step) => advantage * gains[bandOf(step)]);
}
