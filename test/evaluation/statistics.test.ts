import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Rng } from '../../env/random.ts';
import { estimate, estimateDifference, estimateMean, Sample, studentsT } from '../../evaluation/statistics/interval.ts';
import { rate } from '../../evaluation/statistics/ratings.ts';
import { anytimeEstimate, verdictOf } from '../../evaluation/statistics/sequential.ts';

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

test.for([
  [1, 12.706],
  [2, 4.303],
  [9, 2.262],
  [1e6, 1.961],
])("Student's t with %d degrees of freedom is %d", ([freedom, tabled]) => {
  expect(studentsT(freedom)).toBeCloseTo(tabled, 3);
});

describe("the 95% interval of a game's length", () => {
  test.for([1, 2, 3, 10, 100])('covers the mean over %i games', (games) => {
    const rng = new Rng(games);
    const length = () => 12 + rng.below(8) + rng.below(12);
    expect(shareOf(1000, () => covers(estimateMean(times(games, length), [1, 200]), 21))).toBeGreaterThan(0.93);
  });

  test('keeps within its bounds', () => {
    expect(estimateMean([10, 60], [1, 200])).toEqual({ mean: 35, low: 1, high: 200 });
  });
});

describe('ratings', () => {
  /** In a share `luck` of its games, the earlier player's fortune on that seed is the same against everyone. */
  function simulate(strengths, pairs, rng, luck = 0) {
    const fortunes = strengths.map(() => times(2 * pairs, () => rng.float()));
    const pairings = strengths.flatMap((_, b) =>
      times(b, (a) => {
        const chance = 1 / (1 + 10 ** ((strengths[b] - strengths[a]) / 400));
        const won = (game) => Number((rng.float() < luck ? fortunes[a][game] : rng.float()) < chance);
        return { a, b, points: times(pairs, (seed) => won(2 * seed) + won(2 * seed + 1)) };
      }),
    );
    return rate(strengths.length, pairings, strengths.indexOf(0));
  }
  const spread = (players, top) => times(players, (player) => (top * player) / (players - 1));

  test('recover known strengths', () => {
    const strengths = [-500, 0, 60, 250, 600];
    for (const [player, { mean }] of simulate(strengths, 3000, new Rng(1)).entries())
      expect(Math.abs(mean - strengths[player])).toBeLessThan(15);
  });

  test.for([
    { field: '12 players', strengths: spread(12, 800), runs: 300 },
    { field: '32 players', strengths: spread(32, 800), runs: 60 },
    { field: '2 equal players', strengths: [0, 0], runs: 500 },
    { field: '5 players on one seed', strengths: spread(5, 600), pairs: 1, runs: 300 },
    { field: '3 players over 80 games', strengths: [0, -150, 200], pairs: 40, runs: 500 },
    { field: '3 players far apart', strengths: [0, -800, 400], runs: 500 },
    { field: 'a weak anchor', strengths: [0, ...spread(11, 300).map((elo) => elo + 700)], runs: 200 },
    { field: 'pairings that share luck', strengths: spread(12, 800), luck: 0.3, runs: 300 },
  ])('have intervals that cover the strengths of $field', ({ strengths, pairs = 5, luck = 0, runs }) => {
    const rng = new Rng(2);
    const hits = times(runs, () =>
      simulate(strengths, pairs, rng, luck)
        .map((rating, player) => covers(rating, strengths[player]))
        .slice(1),
    ).flat();
    expect(hits.filter(Boolean).length / hits.length).toBeGreaterThan(0.93);
    expect(hits.filter(Boolean).length / hits.length).toBeLessThan(0.99);
  });

  test('are finite for an unbeaten player, whose interval is open above', () => {
    const sweep = [{ a: 0, b: 1, points: times(50, () => 2) }];
    const [unbeaten, anchor] = rate(2, sweep, 1);
    expect(anchor).toEqual({ mean: 0, low: 0, high: 0 });
    expect(unbeaten.mean).toBeCloseTo(400 * Math.log10(100.5 / 0.5), 3);
    const logLikelihood = (elo) => -100.5 * Math.log1p(10 ** (-elo / 400)) - 0.5 * Math.log1p(10 ** (elo / 400));
    for (const end of [unbeaten.low, unbeaten.high])
      expect(2 * (logLikelihood(unbeaten.mean) - logLikelihood(end))).toBeCloseTo(3.8415, 3);
    expect([unbeaten.openEnd, rate(2, sweep, 0)[1].openEnd]).toEqual(['high', 'low']);
  });

  test('have finite intervals when all that parts a wide field from clean sweeps is one seed', () => {
    const pairings = times(40, (b) => times(b, (a) => ({ a, b, points: times(50, (seed) => Number(seed === 0)) })));
    const { mean, high } = rate(40, pairings.flat(), 0)[39];
    expect(high).toBeGreaterThan(mean + 1000);
    expect(high).toBeLessThan(mean + 5000);
  });

  test('lie within finite intervals, whatever the results', () => {
    const results = fc.array(fc.constantFrom(0, 0, 0, 0, 1, 2), { minLength: 28 * 3, maxLength: 28 * 3 });
    const sizes = [fc.integer({ min: 2, max: 8 }), fc.integer({ min: 1, max: 3 })] as const;
    const property = fc.property(results, ...sizes, (points, players, pairs) => {
      const left = [...points];
      const pairings = times(players, (b) => times(b, (a) => ({ a, b, points: left.splice(0, pairs) }))).flat();
      for (const { low, mean, high } of rate(players, pairings, 0).slice(1))
        expect([low < mean, mean < high, Number.isFinite(high - low)]).toEqual([true, true, true]);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
