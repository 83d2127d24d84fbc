import { expect, test } from 'vitest';
import { Rng } from '../../env/index.ts';
import { estimateAdjusted, withoutLuck } from '../../evaluation/statistics/control-variate.ts';
import { matchText } from '../../evaluation/text/match.ts';
import { tournamentText } from '../../evaluation/text/tournament.ts';
import { playMatch, playTournament } from '../../training/index.ts';

/** Pairs whose true score is `truth`, of which the luck explains `share` of what strays. */
function pairs(rng, count, truth, share) {
  const luck = Array.from({ length: count }, () => 0.3 * (rng.float() < 0.2 ? 1 : -0.25));
  return [luck.map((own) => truth + share * own + 0.2 * (rng.float() - 0.5)), luck];
}

test.each([1, 0.1])('an adjusted score has no bias and its interval covers, when luck counts %s', (share) => {
  const rng = new Rng(1);
  const estimates = Array.from({ length: 2000 }, () => estimateAdjusted(withoutLuck(...pairs(rng, 20, 0.6, share))));
  expect(estimates.reduce((sum, { mean }) => sum + mean, 0) / 2000).toBeCloseTo(0.6, 2);
  expect(estimates.filter(({ low, high }) => low < 0.6 && 0.6 < high).length).toBeGreaterThan(1880);
});

test('battles that differ do not widen the interval, and it still covers', () => {
  const rng = new Rng(3);
  const truths = [0.3, 0.5, 0.7];
  const matches = Array.from({ length: 2000 }, () => {
    const [scores, luck] = pairs(rng, 30, 0, 1);
    return withoutLuck(
      scores.map((score, place) => score + truths[place % 3]),
      luck,
    );
  });
  const estimates = matches.map((values) => estimateAdjusted(values, 3));
  expect(estimates.filter(({ low, high }) => low < 0.5 && 0.5 < high).length).toBeGreaterThan(1880);
  const pooled = estimateAdjusted(matches[0]);
  expect(estimates[0].mean).toBe(pooled.mean);
  expect(estimates[0].high - estimates[0].low).toBeLessThan(0.7 * (pooled.high - pooled.low));
  expect(estimateAdjusted(matches[0].slice(0, 4), 3)).toEqual(estimateAdjusted(matches[0].slice(0, 4)));
});

test('luck that does not move the score is left alone, and one pair tells nothing', () => {
  const [, luck] = pairs(new Rng(2), 5000, 0, 0);
  const { low, high } = estimateAdjusted(withoutLuck(Array(5000).fill(0.9), luck));
  expect(high - low).toBeLessThan(0.001);
  expect(estimateAdjusted(withoutLuck([1], [0.3]))).toEqual({ mean: 0.7, low: 0, high: 1 });
});

test('a match keeps its games, and gains a narrower interval that swaps with the players', async () => {
  // Between weak players luck explains less, and in so few games the raw interval may by chance be the narrower.
  const [one, other] = ['consul:search=false', 'tactician'];
  const terms = { scenario: 'ticinus', games: 80, seed: 2, workers: 1 };
  const raw = await playMatch(one, other, terms);
  const match = await playMatch(one, other, { ...terms, adjust: true });
  const { adjusted, battles, ...rest } = match;
  expect({ ...raw, battles }).toEqual({ ...rest, battles });
  expect(raw).not.toHaveProperty('adjusted');
  expect(battles[0].adjusted).toEqual(adjusted);
  expect(adjusted.high - adjusted.low).toBeLessThan(raw.high - raw.low);
  expect(matchText(match)).toContain(`With the luck taken out, it scores ${adjusted.score.toFixed(3)}`);

  const tournament = await playTournament([other, one], { ...terms, adjust: true, anchor: other });
  expect(tournament.matches[0].adjusted.score).toBeCloseTo(1 - adjusted.score, 9);
  const { low, high, adjusted: rating } = tournament.ratings.find(({ name }) => name === one);
  expect(Math.abs(rating.rating - 400 * Math.log10(adjusted.score / (1 - adjusted.score)))).toBeLessThan(40);
  expect(rating.high - rating.low).toBeLessThan(high - low);
  expect(tournamentText(tournament)).toMatch(/Elo +95% interval +adjusted +95% interval/);
});

test('it is refused beside a sequential test', async () => {
  await expect(playMatch('random', 'random', { adjust: true, untilDecided: true })).rejects.toThrow('fixed number');
});
