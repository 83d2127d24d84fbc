import { expect, test } from 'vitest';
import { checkGroups, rateGroups } from '../../evaluation/groups.ts';
import { suiteText } from '../../evaluation/text/suite.ts';
import { acies } from './support.ts';

// Published results stand on these numbers. If they move, so has the benchmark, and it needs a new version.
test('suite v1 plays the same games as ever', () => {
  const result = JSON.parse(acies('suite', 'aggressor', '--json').stdout);
  const { suite, seen, unseen, trainedOn } = result;
  expect([suite, trainedOn, seen.b, seen.aggressor.b]).toEqual(['v1', [], 'tactician', 'aggressor']);
  expect([seen, unseen].map(({ battles }) => battles.map(({ games }) => games))).toEqual([
    Array(9).fill(60),
    Array(10).fill(60),
  ]);
  const matches = [seen, seen.aggressor, unseen, unseen.aggressor];
  expect(
    matches.map(({ games, wins, turns }) => [games, wins, Math.round(games * turns)].join()),
  ).toMatchInlineSnapshot(`
    [
      "540,38,9064",
      "180,90,3102",
      "600,27,9018",
      "200,100,3222",
    ]
  `);
  expect(seen.low < seen.score && seen.score < seen.high).toBe(true);
  expect(suiteText({ ...result, trainedOn: ['ilipa'] })).toMatch(
    /^Suite v1: .* on unseen-v1\.\nIt was trained on ilipa/,
  );
});

test('nothing that is played can be changed', () => {
  for (const flag of ['--games', '--seed', '--scenario']) expect(acies('suite', 'random', flag, '2').status).toBe(2);
});

test("a group's interval adds the spread of its players to their own margin", () => {
  const player = (name, rating) => ({ name, rating, low: rating - 30, high: rating + 30, score: 0.5 });
  const [group, alone] = rateGroups([player('a', 110), player('d', 95), player('b', 100), player('c', 90)], {
    seeds: ['a', 'b', 'c'],
  });
  expect(group).toMatchObject({ name: 'seeds', players: ['a', 'b', 'c'], rating: 100 });
  expect(group.high - 100).toBeCloseTo(Math.hypot(30, (4.3027 * 10) / Math.sqrt(3)), 2);
  expect(alone).toEqual({ ...player('d', 95), players: ['d'] });
  expect(() => checkGroups({ seeds: ['a', 'z'] }, ['a'])).toThrow('z is in a group');
});
