import type { Rng } from '../../env/random.ts';

/** A whole number from `min` to `max`, both included. */
export function between(rng: Rng, min: number, max: number): number {
  return min + rng.below(max - min + 1);
}

export function chance(rng: Rng, probability: number): boolean {
  return rng.float() < probability;
}

/** So many different items, or all if there are fewer. */
export function sample<Item>(rng: Rng, items: readonly Item[], count: number): Item[] {
  return rng.shuffle([...items]).slice(0, count);
}
