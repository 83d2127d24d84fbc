import { expect, test } from 'vitest';
import { estimateAdvantages, evenStakes } from '../../training/learners/ppo/advantages.ts';

function advantagesOf(segments, seats, values, lambda) {
  const advantages = new Float32Array(seats.length);
  for (const segment of segments) estimateAdvantages(segment, seats, values, lambda, advantages);
  return [...advantages].map((advantage) => Number(advantage.toFixed(4)));
}

const SEATS = [0, 0, 1, 0];
const VALUES = [0.1, 0.3, -0.2, 0.6];
const steps = [0, 1, 2, 3];

test('a win, with seats in the order A, A, B, A', () => {
  // A: 1 - 0.6 = 0.4; 0.6 - 0.3 + 0.4 / 2 = 0.5; 0.3 - 0.1 + 0.5 / 2 = 0.45. B: -1 + 0.2.
  expect(advantagesOf([{ steps, outcome: 1 }], SEATS, VALUES, 0.5)).toEqual([0.45, 0.5, -0.8, 0.4]);
});

test('the seat that decided last can be the loser, as when a battle back wins the game', () => {
  // A: -1 - 0.6 = -1.6; 0.3 - 1.6 / 2 = -0.5; 0.2 - 0.5 / 2 = -0.05. B: 1 + 0.2.
  expect(advantagesOf([{ steps, outcome: -1 }], SEATS, VALUES, 0.5)).toEqual([-0.05, -0.5, 1.2, -1.6]);
});

test('after a truncation or a cut, both seats lean on the last value', () => {
  // A: 0.4 - 0.6 = -0.2; 0.3 - 0.2 / 2 = 0.2; 0.2 + 0.2 / 2 = 0.3. B: -0.4 + 0.2.
  expect(advantagesOf([{ steps, outcome: 0.4 }], SEATS, VALUES, 0.5)).toEqual([0.3, 0.2, -0.2, -0.2]);
});

test('nothing leaks between games, even interleaved ones', () => {
  const segments = [
    { steps: [0, 3], outcome: 1 },
    { steps: [1, 2], outcome: -1 },
  ];
  expect(advantagesOf(segments, SEATS, VALUES, 1)).toEqual([0.9, -1.3, 1.2, 0.4]);
});

test('even stakes give open and decided games one spread, with a gain of at most 4', () => {
  const band = (value, size) =>
    Array.from({ length: 20_000 }, (_, at) => [at % 4 < 2 ? value : -value, at % 2 ? size : -size]);
  const steps = [...band(0.05, 0.2), ...band(0.85, 0.05), ...band(1.3, 0.001)];
  const advantages = Float32Array.from(steps, ([, advantage]) => advantage);
  const evened = evenStakes(
    advantages,
    Float32Array.from(steps, ([value]) => value),
  );
  const spread = Math.sqrt((0.2 ** 2 + 0.05 ** 2 + 0.001 ** 2) / 3);
  expect(evened[0]).toBeCloseTo(-spread, 3);
  expect(evened[20_001]).toBeCloseTo(spread, 3);
  expect(evened[40_001]).toBeCloseTo(0.004, 6);
  expect(evenStakes(new Float32Array(2), new Float32Array(2))).toEqual(new Float32Array(2));
});
