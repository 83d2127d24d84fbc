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
