import type { Rng } from '../env/random.ts';

/** Replaces the logits from `start` up to `end` by log-probabilities. Finite logits of any size stay finite. */
export function logSoftmax(logits: Float32Array, start: number, end: number, temperature = 1): void {
  const top = logits[bestOf(logits, start, end)];
  let total = 0;
  for (let at = start; at < end; at++) total += Math.exp((logits[at] - top) / temperature);
  const logTotal = Math.log(total);
  for (let at = start; at < end; at++) logits[at] = (logits[at] - top) / temperature - logTotal;
}

/** The position of the largest number from `start` up to `end`. */
export function bestOf(scores: Float32Array, start: number, end: number): number {
  let best = start;
  for (let at = start + 1; at < end; at++) if (scores[at] > scores[best]) best = at;
  return best;
}

/** A position from `start` up to `end`, drawn by its probability. */
export function sampleFrom(logProbabilities: Float32Array, start: number, end: number, rng: Rng): number {
  let left = rng.float();
  for (let at = start; at < end; at++) {
    left -= Math.exp(logProbabilities[at]);
    if (left < 0) return at;
  }
  // Rounding can leave a sliver, which must not go to an action that has no chance.
  return bestOf(logProbabilities, start, end);
}
