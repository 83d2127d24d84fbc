import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { UNIT_TYPES } from '../../env/index.ts';
import {
  BUILT_IN_IDS,
  checkScenario,
  loadScenario,
  loadScenarioSet,
  makeScenarioYaml,
  parseScenario,
} from '../../scenarios/index.ts';
import { playOut } from './support.ts';

// biome-ignore format: the id, its numbered rules, and the units and then the leaders of South and of North
const STATED = [
  ['akragas', '', 0, '1 LI, 2 LB, 3 AX, 4 HI, 1 LC, 1 MC; 2', '1 LI, 1 LB, 4 AX, 2 MI, 1 HI, 1 LC, 2 HCH; 2'],
  ['ticinus', 'TIC', 1, '6 LI, 6 MC; 1', '8 LC, 4 HC; 3'],
  ['crimissos-river', 'CRI', 3, '1 LI, 1 LS, 2 AX, 4 HI, 1 MC; 2', '2 LI, 1 LS, 2 AX, 2 WA, 2 MI, 2 HI, 1 MC, 1 HCH; 1'],
  ['baecula', 'BAE', 1, '6 LI, 3 AX, 8 MI; 3', '4 LI, 2 LS, 3 AX, 3 HI, 2 LC; 1'],
  ['zama', 'ZAM', 15, '4 LI, 3 AX, 6 MI, 3 HI, 3 LC, 2 MC; 3', '1 LI, 1 LS, 5 AX, 2 WA, 2 MI, 2 HI, 2 LC, 1 MC, 3 EL; 2'],
  ['great-plains', 'GP', 9, '2 LI, 1 AX, 5 MI, 2 HI, 3 LC, 2 MC; 3', '2 LI, 5 AX, 1 MI, 2 HI, 2 LC, 2 MC; 2'],
  ['grumentum', 'GRU', 17, '2 LI, 3 AX, 5 MI, 2 HI, 2 MC; 2', '2 LS, 2 AX, 1 WA, 3 MI, 2 HI, 2 LC, 1 MC, 1 EL; 2'],
  ['cannae', 'CAN', 24, '2 LI, 2 AX, 7 MI, 2 HI, 3 MC; 3', '2 LS, 2 AX, 2 WA, 4 HI, 3 LC, 2 HC; 4'],
  ['zela', 'ZEL', 30, '1 LI, 6 MI, 1 HI, 2 MC; 1', '2 LB, 5 AX, 2 MI, 2 HI, 2 LC, 2 HC, 3 HCH; 2'],
  ['zama-legion', 'ZLG', 9, '5 LI, 10 MI, 5 HI; 1', '1 LI, 1 LB, 1 LS, 6 AX, 4 WA, 4 MI, 16 EL; 1'],
  ['bagradas', '', 0, '4 LI, 4 AX, 4 MI, 2 HI, 2 LC, 2 MC; 2', '4 LI, 2 WA, 4 HI, 4 LC, 2 MC, 3 EL; 3'],
  ['trebbia', 'TRE', 4, '3 LI, 4 AX, 2 WA, 3 MI, 1 HI, 2 MC; 1', '3 LS, 2 AX, 2 WA, 2 MI, 2 HI, 2 LC, 3 MC, 2 EL; 3'],
  ['lake-trasimenus', 'TRA', 1, '3 LI, 6 AX, 4 MI, 2 HI, 1 MC; 2', '2 LS, 4 AX, 3 WA, 2 MI, 2 HI, 4 LC, 2 MC; 3'],
  ['cannae-published', '', 0, '2 LI, 6 AX, 4 MI, 2 HI, 2 MC; 3', '3 LS, 2 AX, 2 WA, 4 HI, 3 LC, 1 MC, 1 HC; 3'],
  ['dertosa', '', 0, '2 LI, 2 AX, 7 MI, 2 HI, 2 MC; 2', '2 LS, 5 AX, 2 HI, 3 LC, 1 MC, 1 EL; 1'],
  ['second-beneventum', 'BEN', 1, '3 LI, 2 AX, 2 WA, 5 MI, 2 HI, 1 MC; 2', '3 LI, 1 LB, 2 WA, 3 MI, 2 HI, 2 LC, 1 EL; 2'],
  ['castulo', 'CAS', 3, '3 LI, 3 AX, 1 WA, 4 MI, 2 HI, 3 MC; 1', '1 LI, 1 LS, 4 AX, 2 WA, 2 MI, 2 HI, 4 LC, 2 MC; 3'],
  ['metaurus', '', 0, '3 LI, 3 AX, 6 MI, 3 HI, 3 MC; 3', '3 LS, 2 WA, 3 MI, 2 HI, 2 LC, 1 MC, 1 EL; 1'],
  ['ilipa', '', 0, '4 LI, 4 AX, 4 MI, 2 HI, 2 LC, 2 MC; 2', '4 LI, 4 AX, 2 WA, 3 HI, 2 LC, 2 MC, 2 EL; 1'],
  ['great-plains-published', '', 0, '4 LI, 5 MI, 2 HI, 3 LC, 2 MC; 3', '1 LI, 3 LS, 3 AX, 3 MI, 1 HI, 1 HC; 3'],
];

/** Rules that the terrain, the armies or the base rules express. */
const WITHOUT_ENTRY = ['TIC-1', 'CRI-1', 'CAN-1', 'CAN-2', 'ZLG-6'];

function totals({ units, leaders = [] }) {
  const counts = UNIT_TYPES.map((type) => `${units.filter((unit) => unit.type === type).length} ${type}`);
  return `${counts.filter((count) => !count.startsWith('0')).join(', ')}; ${units.filter((unit) => unit.leader).length + leaders.length}`;
}

test('every built-in battle is in the table', () => expect(STATED.map(([id]) => id)).toEqual(BUILT_IN_IDS));

describe.each(STATED)('%s', (id, prefix, count, south, north) => {
  const numbers = Array.from({ length: count }, (_, index) => `${prefix}-${index + 1}`);

  test('has the stated armies', async () => {
    const scenario = await loadScenario(id);
    const sorted = (text) => text.split(/[,;] /).sort();
    expect([totals(scenario.south), totals(scenario.north)].map(sorted)).toEqual([south, north].map(sorted));
  });

  test('has an entry for each numbered rule', async () => {
    const refs = ((await loadScenario(id)).rules ?? []).flatMap((entry) => entry.ref);
    expect(numbers.filter((number) => !refs.includes(number))).toEqual(
      numbers.filter((number) => WITHOUT_ENTRY.includes(number)),
    );
  });

  test('has a page that gives its figures, and each rule with its entry', async () => {
    const page = readFileSync(`docs/battles/${id}.md`, 'utf8');
    const scenario = await loadScenario(id);
    for (const { name, units, hand, banners } of [scenario.south, scenario.north])
      expect(page).toMatch(new RegExp(`${name}: ${units.length} units, .*hand of ${hand}, ${banners} banners`));
    for (const number of numbers) {
      const heading = page.split('\n').find((line) => line.startsWith(`**${number} `));
      expect(heading, number).toBeDefined();
      for (const { rule, ref } of scenario.rules ?? [])
        if (ref.includes(number)) expect(heading).toContain(`#${rule})`);
    }
    expect(page.includes('A reconstruction')).toBe(scenario.notes.includes('reconstruction'));
  });

  test('is shipped as the reader would read it, with no problem', async () => {
    const checked = checkScenario(readFileSync(`scenarios/battles/${id}.yaml`, 'utf8'), { id });
    expect(checked).toEqual({ scenario: await loadScenario(id), problems: [] });
  });

  test('has an editable copy that plays the same game', async () => {
    const scenario = await loadScenario(id, { with: ['optional'] });
    const copy = parseScenario(makeScenarioYaml(scenario), { id });
    expect(copy).toEqual(scenario);
    expect(playOut(copy, 1, 10).events()).toEqual(playOut(scenario, 1, 10).events());
  });
});

test('the rules with no entry are in the data', async () => {
  const [cannae, ticinus, crimissos] = await Promise.all(
    ['cannae', 'ticinus', 'crimissos'].map((id) => loadScenario(id)),
  );
  expect(cannae).toMatchObject({
    south: { cards: ['line-command', 'line-command'], banners: 10 },
    north: { banners: 12 },
  });
  expect(Object.keys(ticinus.terrain)).toEqual(['river']);
  expect(crimissos.terrain.ford).toEqual(['G8', 'G9', 'F9', 'F10', 'B12']);
});

test('a name may be in any case, or the start of one', async () => {
  expect((await loadScenario(' Great Plains')).id).toBe('great-plains');
  expect((await loadScenario('ZAMA')).id).toBe('zama');
  await expect(loadScenario('gr')).rejects.toThrow('great-plains, grumentum');
  expect((await loadScenario('great')).id).toBe('great-plains');
  await expect(loadScenario('canae')).rejects.toThrow('Did you mean "cannae"?');
});

test('a loaded battle is a copy', async () => {
  (await loadScenario('akragas')).south.units.length = 0;
  expect((await loadScenario('akragas')).south.units).toHaveLength(12);
});

test('the fixed sets never change', async () => {
  const idsOf = async (name) => (await loadScenarioSet([name])).scenarios.map(({ id }) => id).join(' ');
  expect(await idsOf('seen-v1')).toBe(
    'akragas ticinus crimissos-river baecula zama great-plains grumentum cannae zela',
  );
  expect(await idsOf(' Unseen-V1')).toBe(
    'bagradas trebbia lake-trasimenus cannae-published dertosa second-beneventum castulo metaurus ilipa great-plains-published',
  );
  await expect(loadScenario('seen-v1')).rejects.toThrow('is a set of battles');
  await expect(idsOf('unseen')).rejects.toThrow('Did you mean "unseen-v1"?');
});
