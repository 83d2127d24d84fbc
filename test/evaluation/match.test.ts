import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { aggressor, random } from '../../agents/index.ts';
import {
  ACTION_COUNT,
  CANDIDATE_LAYOUT,
  candidates,
  deriveSeed,
  PLANES_LAYOUT,
  planes,
  replay,
  VectorEnv,
} from '../../env/index.ts';
import { loadScenario } from '../../scenarios/index.ts';
import {
  createInlinePool,
  createLearner,
  loadRecords,
  parseSettings,
  playMatch,
  playTournament,
  recordsToArrays,
} from '../../training/index.ts';
import { acies, folder, sharedPool } from './support.ts';

const pool = sharedPool();

async function recorded(a, b, options) {
  const record = folder();
  const result = await playMatch(a, b, { pool, record, ...options });
  return { result, records: await loadRecords(record) };
}

test('each seed is played twice with sides swapped, and the figures agree with the records', async () => {
  const { result, records } = await recorded('tactician', 'aggressor', { games: 24, scenario: ['akragas', 'cannae'] });
  const points = records.map((record) => Number(record.players[replay(record).result] === 'tactician'));
  const mean = (keep) => points.filter(keep).reduce((sum, point, _, kept) => sum + point / kept.length, 0);
  expect(new Set(records.map(({ seed }) => seed)).size).toBe(12);
  records.forEach(({ seed, scenario, players }, game) => {
    expect([seed, scenario]).toEqual([records[game ^ 1].seed, records[game ^ 1].scenario]);
    expect(players.south).toBe(game % 2 === 0 ? 'tactician' : 'aggressor');
  });
  expect(result).toMatchObject({ games: 24, truncated: 0, score: expect.closeTo(mean(() => true)) });
  expect(result.sides.north.score).toBeCloseTo(mean((_, game) => game % 2 === 1));
  expect(result.battles.map(({ id }) => id)).toEqual(['akragas', 'cannae']);
  expect(result.battles[1].score).toBeCloseTo(mean((_, game) => records[game].scenario.id === 'cannae'));
});

test('matches that run at once equal the same matches run alone', async () => {
  const slow = { name: 'slow', act: async (view, rng) => random.act(view, rng) };
  const play = (seed) => playMatch(slow, 'random', { games: 4, seed });
  expect(await Promise.all([play(1), play(2)])).toEqual([await play(1), await play(2)]);
});

test('adjacent seeds share no game, with each other or with training', async () => {
  const scenario = await loadScenario('akragas');
  const seeds = [];
  for (const seed of [0, 1, 2]) {
    const { records } = await recorded('random', 'random', { games: 40, seed, maxTurns: 1 });
    seeds.push(...records.filter((_, game) => game % 2 === 0).map((record) => record.seed));
    const env = new VectorEnv(scenario, { count: 20, seed }).reset();
    const { tables } = createLearner(parseSettings({ seed }), CANDIDATE_LAYOUT);
    for (let game = 0; game < 20; game++)
      seeds.push(env.gameSeed(game), ...tables.map((table) => deriveSeed(table.seed, 'game', game)));
  }
  expect(new Set(seeds).size).toBe(seeds.length);
});

test("a player's use of chance changes neither the deals nor its opponent's stream", async () => {
  const spendthrift = {
    name: 'random',
    act(view, rng) {
      rng.bits();
      return aggressor.act(view, rng);
    },
  };
  const frugal = await recorded('aggressor', 'random', { games: 4 });
  const lavish = await recorded(spendthrift, 'random', { games: 4 });
  expect(lavish.records.map(({ actions }) => actions)).toEqual(frugal.records.map(({ actions }) => actions));

  const hands = ({ records }) => records.map((record) => replay(record, { steps: 0 }).view('north').hand);
  expect(hands(await recorded('random', 'tactician', { games: 4 }))).toEqual(hands(frugal));
});

test('the result does not depend on the workers, with a plug-in and generated battles too', async () => {
  const rules = { plugins: [resolve('examples/last-stand.mjs')], with: ['last-stand'] };
  const options = { games: 60, scenario: ['zela', 'generated'], ...rules };
  const alone = await playMatch('aggressor', 'random', { ...options, pool: createInlinePool() });
  expect(await playMatch('aggressor', 'random', { ...options, pool })).toEqual(alone);
  expect(alone.battles.map(({ id, games }) => [id, games])).toEqual([
    ['zela', 30],
    ['generated', 30],
  ]);
});

test('B against A is the mirror of A against B', async () => {
  const [there, back] = [
    await playMatch('random', 'aggressor', { pool, games: 40, scenario: 'zama-legion' }),
    await playMatch('aggressor', 'random', { pool, games: 40, scenario: 'zama-legion' }),
  ];
  expect([back.wins, back.turns, back.low]).toEqual([there.losses, there.turns, expect.closeTo(1 - there.high)]);
});

test('a game is cut off after 200 player-turns and scores a half', async () => {
  const idler = { name: 'idler', act: (view) => view.legalActions().at(-1) };
  const armies = await loadScenario('akragas');
  const only = (side, hex) => ({ ...armies[side], leaders: [], units: [{ hex, type: 'HI' }] });
  const scenario = { ...armies, south: only('south', 'A1'), north: only('north', 'I13') };
  const result = await playMatch(idler, idler, { games: 2, scenario });
  expect(result).toMatchObject({ score: 0.5, truncated: 2, draws: 0, turns: 200 });
});

test('a sequential match stops at the same game on any pool, and records no more', async () => {
  const { result, records } = await recorded('aggressor', 'tactician', { untilDecided: true });
  expect(result.verdict).toBe('weaker');
  expect(result.high).toBeLessThan(0.5);
  expect(records.length).toBe(result.games);
  expect(await playMatch('aggressor', 'tactician', { untilDecided: true, pool: createInlinePool() })).toEqual(result);
  const short = await playMatch('aggressor', 'tactician', { untilDecided: true, games: 4, pool });
  expect(short).toMatchObject({ verdict: 'undecided', games: 4 });
});

test('a folder of records is never overwritten', async () => {
  const record = folder();
  await playMatch('random', 'random', { pool, games: 2, record });
  await expect(playMatch('random', 'random', { pool, games: 2, record })).rejects.toThrow('already holds records');
  expect(readdirSync(record)).toEqual(['game-1.json', 'game-2.json']);
});

test('records become arrays of what each side saw, did and got', async () => {
  const records = [
    ...(await recorded('aggressor', 'random', { games: 2 })).records,
    ...(await recorded('aggressor', 'random', { games: 2, maxTurns: 2, scenario: 'cannae' })).records,
  ];
  const arrays = recordsToArrays(records);
  const ragged = recordsToArrays(records, { encoding: candidates }).observations;
  const slice = (array, size, slot) => Array.from(array.subarray(slot * size, (slot + 1) * size));
  let slot = 0;
  for (const [place, record] of records.entries()) {
    const game = replay(record, { steps: 0 });
    for (const action of record.actions) {
      const outcome = record.result === null ? 0 : record.result === game.toAct ? 1 : -1;
      const found = ['actions', 'outcomes', 'truncated', 'games', 'sides'].map((name) => arrays[name][slot]);
      expect(found).toEqual([action, outcome, Number(place >= 2), place, Number(game.toAct === 'north')]);
      const allowed = slice(arrays.masks, ACTION_COUNT, slot).flatMap((bit, legal) => (bit ? [legal] : []));
      expect(allowed).toEqual(game.legalActions().sort((one, other) => one - other));
      expect(ragged.counts[slot]).toBe(allowed.length);
      if (slot % 50 === 0) {
        const fresh = planes.allocate(1);
        planes.encode(game.look(), fresh, 0);
        expect(slice(arrays.observations.data, PLANES_LAYOUT.size, slot)).toEqual(Array.from(fresh.data));
      }
      game.step(action);
      slot++;
    }
  }
  expect(arrays.count).toBe(slot);
  expect(() => recordsToArrays([records[0], { ...records[0], seed: 5 }])).toThrow(/^Record 2: /);
});

test('a tournament is anchored at aggressor, and its pairings are the matches of eval', async () => {
  const result = await playTournament(['random', 'tactician'], { pool, games: 40 });
  expect(result.ratings.map(({ name }) => name)).toEqual(['tactician', 'aggressor', 'random']);
  expect(result.ratings[1]).toMatchObject({ rating: 0, low: 0, high: 0 });
  const { score } = await playMatch('tactician', 'aggressor', { pool, games: 40 });
  expect(result.crossTable[0].slice(0, 2)).toEqual([null, score]);
  expect(result.crossTable[1][0]).toBeCloseTo(1 - score);
  await expect(playTournament(['random', 'Random'])).rejects.toThrow('Two players are called random');
});

test("the tournament's plot keeps a name as text", () => {
  const svg = join(folder(), 'plots', 'ratings.svg');
  const { stdout } = acies('tournament', 'random:name=<b>&', '--games', '2', '--svg', svg, '--json');
  expect(JSON.parse(stdout).ratings.map(({ name }) => name)).toEqual(['aggressor', '<b>&']);
  expect(readFileSync(svg, 'utf8')).toContain('>&#60;b&#62;&#38;<');
});

test('the command line names bad input and exits with 2', () => {
  const { status, stdout, stderr } = acies('eval', 'random', 'aggressor', '--games', '7');
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/^error: .* must be even, not 7\.\n$/);
});
