import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkScenario, loadScenario, makeScenarioYaml, parseScenario } from '../../scenarios/index.ts';
import { folderOf, inForce, SKIRMISH } from './support.ts';

test('a file replaces only what it gives', async () => {
  const { id: _, ...cannae } = await loadScenario('cannae');
  expect(parseScenario('extends: cannae\nsouth: { hand: 6 }')).toEqual({
    ...cannae,
    south: { ...cannae.south, hand: 6 },
  });
});

test('terrain is replaced kind by kind, and a hex loses its old kind', () => {
  const terrainOf = (terrain) => parseScenario({ extends: 'crimissos', terrain }).terrain;
  expect(terrainOf({ hill: ['E1'], bridge: ['G8'], clear: ['G9'], river: [] })).toEqual({
    hill: ['E1'],
    bridge: ['G8'],
    ford: ['F9', 'F10', 'B12'],
  });
  expect(terrainOf({})).toEqual({});
  expect(terrainOf({ forest: null })).toEqual(terrainOf(undefined));
});

test('rules replace, moreRules add, and switches switch', () => {
  expect(inForce(parseScenario('extends: baecula\nrules: [parry]'))).toEqual(['parry']);
  expect(inForce(parseScenario('extends: baecula\nmoreRules: [parry]'))).toEqual(['camps', 'parry']);
  expect(inForce(parseScenario('extends: baecula\nwithout: BAE-1\nwith: outflanked'))).toEqual(['outflanked']);
});

test('an inherited rule that a new map breaks is named, and can be switched off', () => {
  const text = 'name: Mine\nextends: crimissos\nnorth: { units: [{ hex: G1, type: HI }] }\n';
  expect(checkScenario(text).problems).toMatchObject([
    { line: 2, message: expect.stringContaining('"CRI-2" no longer fits') },
    { line: 2, suggestion: expect.stringContaining('without: [CRI-3]') },
  ]);
  const { scenario, problems } = checkScenario(`${text}without: [CRI-2, CRI-3]`);
  expect(problems).toEqual([]);
  expect(parseScenario(makeScenarioYaml(scenario))).toEqual(scenario);
});

test('a problem in moreRules has its own line', () => {
  const text = 'extends: cannae\nmoreRules:\n  - parry\n  - { rule: no-fire, units: { type: WM } }';
  expect(checkScenario(text).problems).toMatchObject([{ line: 4, path: ['moreRules', 1, 'units'] }]);
});

test('a path is taken from the folder of the file that names it', async () => {
  const folder = folderOf({
    'maps/base.yaml': SKIRMISH,
    'maps/mid.json': '{ "extends": "base.yaml", "first": "north" }',
    'top.yml': 'extends: maps/mid.json',
  });
  expect(await loadScenario(join(folder, 'top.yml'))).toEqual({
    ...parseScenario(SKIRMISH),
    id: 'top',
    first: 'north',
  });
});

test('cycles, long chains and missing or unreadable files are refused', async () => {
  const links = Array.from({ length: 10 }, (_, at) => [`${at}.yaml`, `extends: ${at + 1}.yaml`]);
  const files = {
    'a.yaml': 'extends: b.yaml',
    'b.yaml': 'extends: ./a.yaml',
    'latin.yaml': Buffer.from('name: é', 'latin1'),
  };
  const folder = folderOf({ ...files, ...Object.fromEntries(links) });
  const load = (name) => expect(loadScenario(join(folder, name))).rejects;
  await load('a.yaml').toThrow('circle');
  await load('0.yaml').toThrow('longer than the limit');
  await load('9.yaml').toThrow(/9.yaml:1: There is no file .*10.yaml/);
  await load('latin.yaml').toThrow('not UTF-8');
});

test('parseScenario reads no file', () => {
  expect(() => parseScenario('extends: scenarios/battles/zama.yaml')).toThrow('Only a built-in battle');
});

test('moreTags tags inherited units and leaders, for rules to pick', () => {
  const { south, north, rules } = parseScenario(`
    extends: trebbia
    moreTags:
      - { tags: legion, units: { side: south, type: [MI, HI] } }
      - { tags: [guard], units: { tag: legion, leader: Sempronius }, leaders: { leader: [Hannibal, Mago] } }
    moreRules: [{ rule: pilum, units: { tag: legion } }]`);
  const tagged = ({ units }) => units.filter(({ tags }) => tags).map(({ hex, tags }) => `${hex} ${tags}`);
  expect([tagged(south), tagged(north)]).toEqual([['C6 legion', 'C7 legion,guard', 'C8 legion', 'B7 legion'], []]);
  expect(north.units.flatMap(({ leader }) => leader ?? [])).toEqual(['Hanno', { name: 'Hannibal', tags: ['guard'] }]);
  expect([north.leaders, rules.length]).toEqual([[{ hex: 'off', name: 'Mago', tags: ['guard'] }], 2]);
});

test.each([
  ['moreTags: [{ tags: old, units: { type: EL } }]', 'matches no unit'],
  ['moreTags: [{ tags: old, leaders: { leader: [Scipio, Lelius] } }]', '"Lelius" matches no piece'],
  ['moreTags: [{ tags: old }]', 'given to nobody'],
  ['moreTags: [{ units: {} }]', '"tags" is missing'],
  ['moreTags: [{ tags: old, units: {} }]\nsouth: { units: [{ hex: Z9, type: MI }] }', 'not a hex'],
])('%s is one problem', (text, message) => {
  const { problems } = checkScenario(`extends: baecula\n${text}`);
  expect(problems).toMatchObject([{ message: expect.stringContaining(message) }]);
});
