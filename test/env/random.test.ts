import { expect, test } from 'vitest';
import { deriveSeed, Rng } from '../../env/index.ts';

test('neighbouring seeds, purposes and game numbers share no derived seed', () => {
  const seeds = new Set();
  for (let seed = 0; seed < 50; seed++)
    for (const purpose of ['train', 'eval', 'dice', 'deck'])
      for (let game = 0; game < 500; game++) seeds.add(deriveSeed(seed, purpose, game));
  expect(seeds.size).toBe(50 * 4 * 500);
});

test('successive dice are uniform and independent', () => {
  const rng = new Rng(1);
  const pairs = new Array(36).fill(0);
  for (let roll = 0; roll < 360_000; roll++) pairs[rng.below(6) * 6 + rng.below(6)]++;
  const chiSquare = pairs.reduce((sum, count) => sum + (count - 10_000) ** 2 / 10_000, 0);
  // The 99.9% point for 35 degrees of freedom.
  expect(chiSquare).toBeLessThan(66.6);
});

test('a stream carries on from its seed and position', () => {
  const rng = new Rng(7);
  rng.float();
  expect(new Rng(rng.seed, rng.position).bits()).toBe(rng.bits());
});
