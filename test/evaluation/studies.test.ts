import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { replay } from '../../env/index.ts';
import { deathPlot } from '../../evaluation/plots/deaths.ts';
import { elephantPlot } from '../../evaluation/plots/elephants.ts';
import { balanceText } from '../../evaluation/text/balance.ts';
import { loadScenario } from '../../scenarios/index.ts';
import { loadRecords, studyBalance, studyElephants } from '../../training/index.ts';
import { acies, folder, sharedPool } from './support.ts';

const pool = sharedPool();
const sum = (values) => values.reduce((total, value) => total + value, 0);
const useOf = (report, label) => report.rules.find((use) => use.label === label);

describe('balance', () => {
  test('agrees with its games played again', async () => {
    const record = folder();
    const [report] = await studyBalance('zela', { pool, agent: 'aggressor', games: 12, record });
    const games = (await loadRecords(record)).map((each) => replay(each));
    const events = games.flatMap((game) => game.events());
    const { units } = replay(games[0].record(), { steps: 0 }).view('south');
    const deaths = {};
    for (const { type, piece, hex } of events) {
      const unit = type === 'eliminated' && units.find(({ id }) => id === piece);
      if (!unit) continue;
      deaths[hex] ??= { south: 0, north: 0 };
      deaths[hex][unit.side]++;
    }
    const banners = games.map((game) => game.view('south').banners);
    expect(new Set(games.map(({ seed }) => seed)).size).toBe(12);
    expect(report.south.wins).toBe(games.filter(({ result }) => result === 'south').length);
    expect(report.turns.mean).toBeCloseTo(sum(games.map(({ turn }) => turn)) / 12);
    expect(report.margin.mean).toBeCloseTo(sum(banners.map(({ south, north }) => south - north)) / 12);
    expect(report.deaths).toEqual(deaths);
    expect(useOf(report, 'pilum').fired).toBe(events.filter(({ rule }) => rule === 'pilum').length);
    expect(useOf(report, 'opening-ban')).toMatchObject({ ref: ['ZEL-1'], fired: 12, gamesFired: 12, offered: 0 });
  });

  test('counts a special action as offered once a turn, and names it if it is never taken', async () => {
    const offers = new Set();
    let game = 0;
    let lastTurn = Infinity;
    const refuser = {
      name: 'refuser',
      act(view, rng) {
        const { turn, legal } = view.toJSON();
        if (turn < lastTurn) game++;
        lastTurn = turn;
        if (legal.some(({ text }) => text === 'punic-trick')) offers.add(`${game} ${turn}`);
        return rng.pick(legal.filter(({ text }) => text !== 'punic-trick')).action;
      },
    };
    const [report] = await studyBalance('cannae', { agent: refuser, games: 6, with: 'optional' });
    expect(offers.size).toBeGreaterThan(0);
    expect(useOf(report, 'punic-trick')).toMatchObject({ offered: offers.size, taken: 0, fired: 0 });
    expect(balanceText(report)).toMatch(/Never fired: .*punic-trick \(CAN-/);
  });

  test('counts a special action as taken once, however many decisions carry it out', async () => {
    const [report] = await studyBalance('cannae', { pool, agent: 'random', games: 4 });
    const { taken, fired } = useOf(report, 'cavalry-sweep');
    expect([taken, fired]).toEqual([8, 8]);
  });

  test("counts a plug-in's question as offered and taken", async () => {
    const rules = { plugins: [resolve('examples/last-stand.mjs')], with: 'last-stand' };
    const [report] = await studyBalance('akragas', { pool, agent: 'aggressor', games: 10, ...rules });
    const { offered, taken, fired } = useOf(report, 'last-stand');
    expect(taken).toBe(fired);
    expect(taken).toBeGreaterThan(0);
    expect(offered).toBeGreaterThan(taken);
  });

  test('compares two battles on the same seeds', async () => {
    const options = { pool, agent: 'aggressor', games: 60 };
    const [same] = await studyBalance('akragas', { ...options, against: 'akragas' });
    expect([same.difference.south.mean, same.difference.turns.mean]).toEqual([0, 0]);

    const akragas = await loadScenario('akragas');
    const easier = { ...akragas, south: { ...akragas.south, banners: 1 } };
    const [{ difference, south, against }] = await studyBalance(easier, { ...options, against: 'akragas' });
    expect(difference.south.mean).toBeCloseTo(south.winRate.mean - against.south.winRate.mean);
    expect(difference.south.low).toBeGreaterThan(0);
    expect(difference.turns.high).toBeLessThan(0);
  });

  test('takes generated battles together', async () => {
    const [report] = await studyBalance('generated', { pool, agent: 'aggressor', games: 20 });
    expect(report.rules.some(({ games }) => games < 20)).toBe(true);
    expect(deathPlot(report)).not.toMatch(/NaN|undefined/);
  });

  test('switches the rules of each battle apart', () => {
    const words = ['--with', 'outflanked', '--against', 'akragas', '--games', '2', '--json'];
    const { rules, against, agent } = JSON.parse(acies('balance', 'akragas', ...words).stdout);
    expect([agent, rules.map(({ rule }) => rule), against.rules]).toEqual(['tactician', ['outflanked'], []]);
  });
});

test("between tacticians each of the article's counts is a usual one", async () => {
  const { fates } = await studyElephants({ pool, games: 100 });
  for (const { fate, article, range90 } of fates.filter(({ article }) => article > 0))
    expect(article >= range90[0] && article <= range90[1], `${fate}: ${range90}`).toBe(true);
});

test('the elephant experiment stops after eight turns and gives each elephant its first fitting fate', async () => {
  const record = folder();
  const report = await studyElephants({ pool, agent: 'aggressor', games: 60, record });
  const totals = { panicked: 0, killed: 0, rampaging: 0, veered: 0, other: 0 };
  for (const saved of await loadRecords(record)) {
    const game = replay(saved);
    expect(game.turn).toBeLessThanOrEqual(16);
    for (let id = 0; id < game.state.battle.profiles.length; id++) {
      if (game.state.profile(id).type !== 'EL') continue;
      const own = game.events().filter(({ piece }) => piece === id);
      const roll = own.find(({ purpose }) => purpose === 'trumpets')?.value;
      const temper = own.findLast(({ what }) => what === 'rampage' || what === 'panic')?.what;
      const fits = {
        panicked: roll === 1,
        killed: own.some(({ type }) => type === 'eliminated'),
        rampaging: temper === 'rampage',
        veered: roll === 2,
        other: true,
      };
      totals[Object.keys(fits).find((fate) => fits[fate])]++;
    }
  }
  expect(Object.fromEntries(report.fates.map(({ fate, mean }) => [fate, Math.round(60 * mean)]))).toEqual(totals);
  expect(sum(Object.values(totals))).toBe(16 * 60);
  expect(report.fates.map(({ article }) => article)).toEqual([3, 7, 5, 1, 0]);
  expect(report.fates.map(({ histogram }) => sum(histogram))).toEqual([60, 60, 60, 60, 60]);
  expect(elephantPlot(report)).not.toMatch(/NaN|undefined/);
});
