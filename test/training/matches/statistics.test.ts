import { describe, expect, test } from 'vitest';
import { Rng } from '../../../env/random.ts';
import { estimate, estimateDifference, Sample } from '../../../training/matches/statistics/interval.ts';
import { rate } from '../../../training/matches/statistics/ratings.ts';
import { anytimeEstimate, verdictOf } from '../../../training/matches/statistics/sequential.ts';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const shareOf = (count, holds) => times(count, holds).filter(Boolean).length / count;
const covers = ({ low, high }, truth) => low <= truth && truth <= high;

/** A pair of games. With chance `luck` the seed decides both at once. */
function pair(rng, { south, north, luck = 0, drawn = 0 }) {
  const first = rng.float();
  const second = rng.float() < luck ? first : rng.float();
  const game = (roll, chance) => (rng.float() < drawn ? 0.5 : Number(roll < chance));
  return (game(first, south) + game(second, north)) / 2;
}

const scoreOf = ({ south, north, drawn = 0 }) => drawn / 2 + ((1 - drawn) * (south + north)) / 2;

const MATCHES = [
  { south: 0.5, north: 0.5 },
  { south: 0.9, north: 0.3 },
  { south: 0.7, north: 0.7, luck: 1 },
  { south: 0.6, north: 0.6, drawn: 0.3 },
  { south: 0.97, north: 0.97 },
  { south: 0.002, north: 0.01 },
];

describe('the 95% interval of a score', () => {
  const coverage = (match, pairs) => {
    const rng = new Rng(pairs);
    const known = new Map();
    return shareOf(1000, () => {
      const sample = Sample.of(times(pairs, () => pair(rng, match)));
      const key = [...sample.counts].sort().join();
      if (!known.has(key)) known.set(key, covers(estimate(sample), scoreOf(match)));
      return known.get(key);
    });
  };

  test.each(MATCHES)('covers about 95% of the time in a long match: %o', (match) => {
    const share = coverage(match, 500);
    expect(share).toBeGreaterThan(0.93);
    expect(share).toBeLessThan(0.985);
  });

  test.each(MATCHES)('does not overstate a short one: %o', (match) => {
    for (const pairs of [1, 5, 25]) expect(coverage(match, pairs)).toBeGreaterThan(0.92);
  });

  test("is Wilson's for a clean sweep, and has width when every pair is split", () => {
    expect(estimate(Sample.of(times(20, () => 1)))).toEqual({ mean: 1, low: expect.closeTo(0.8389, 4), high: 1 });
    expect(estimate(Sample.of(times(20, () => 0)))).toEqual({ mean: 0, low: 0, high: expect.closeTo(0.1611, 4) });
    const split = estimate(Sample.of(times(20, () => 0.5)));
    expect([split.low, split.high]).toEqual([expect.closeTo(0.4194, 4), expect.closeTo(0.5806, 4)]);
  });

  test('of a paired difference covers it', () => {
    const rng = new Rng(3);
    const gap = (roll) => Number(roll < 0.6) - Number(roll < 0.5);
    const share = shareOf(1000, () => covers(estimateDifference(times(200, () => gap(rng.float()))), 0.1));
    expect(share).toBeGreaterThan(0.93);
    expect(share).toBeLessThan(0.985);
  });
});

describe('the sequential test', () => {
  function run(rng, score, margin, mostPairs) {
    const sample = new Sample();
    let verdict = 'undecided';
    while (verdict === 'undecided' && sample.size < mostPairs) {
      sample.add(pair(rng, { south: score, north: score }));
      verdict = verdictOf(sample, margin);
    }
    return { verdict, sample };
  }

  test('seldom parts equal players, though it looks after every pair', () => {
    const rng = new Rng(1);
    const verdicts = times(300, () => run(rng, 0.5, 0.05, 3000).verdict);
    expect(verdicts.filter((verdict) => verdict === 'even').length / 300).toBeGreaterThanOrEqual(0.95);
  });

  test('finds the better player soon, with an interval that holds where it stops', () => {
    const rng = new Rng(2);
    const runs = times(200, () => run(rng, 0.35, 0.02, 1000));
    expect(new Set(runs.map(({ verdict }) => verdict))).toEqual(new Set(['weaker']));
    expect(Sample.of(runs.map(({ sample }) => sample.size)).mean).toBeLessThan(80);
    expect(shareOf(200, (index) => covers(anytimeEstimate(runs[index].sample), 0.35))).toBeGreaterThanOrEqual(0.95);
  });
});

describe('ratings', () => {
  function simulate(strengths, pairs, rng) {
    const pairings = strengths.flatMap((_, b) =>
      times(b, (a) => {
        const chance = 1 / (1 + 10 ** ((strengths[b] - strengths[a]) / 400));
        return { a, b, points: times(pairs, () => 2 * pair(rng, { south: chance, north: chance })) };
      }),
    );
    return rate(strengths.length, pairings, strengths.indexOf(0), rng);
  }

  test('recover known strengths', () => {
    const strengths = [-500, 0, 60, 250, 600];
    for (const [player, { mean }] of simulate(strengths, 3000, new Rng(1)).entries())
      expect(Math.abs(mean - strengths[player])).toBeLessThan(15);
  });

  test('have intervals that cover those strengths', () => {
    const rng = new Rng(2);
    const hits = times(100, () => simulate([0, -150, 200], 40, rng)).flatMap(([, weak, strong]) => [
      covers(weak, -150),
      covers(strong, 200),
    ]);
    expect(hits.filter(Boolean).length / hits.length).toBeGreaterThan(0.9);
    expect(hits.filter(Boolean).length / hits.length).toBeLessThan(0.99);
  });

  test('are finite for an unbeaten player, whose interval is wide', () => {
    const [unbeaten, anchor] = rate(2, [{ a: 0, b: 1, points: times(50, () => 2) }], 1, new Rng(1));
    expect(anchor).toEqual({ mean: 0, low: 0, high: 0 });
    expect(unbeaten.mean).toBeCloseTo(400 * Math.log10(100.5 / 0.5), 3);
    expect(unbeaten.low).toBeLessThan(unbeaten.mean - 200);
    expect(unbeaten.high).toBeGreaterThan(unbeaten.mean + 200);
    expect(unbeaten.high).toBeLessThan(3000);
  });
});
