import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BUILT_IN_IDS, loadScenario, loadScenarioSet, scenarioOfGame } from '../../scenarios/index.ts';
import { folderOf, inForce, SKIRMISH } from './support.ts';

const MODULE = ['elephant-module', 'elephant-module'];
const load = async (name, switches) => inForce(await loadScenario(name, switches));

test.each(['punic-trick', 'Punic Trick', 'can-24', 'RUSE'])('%s names the entry', async (name) => {
  expect(await load('cannae', { with: [name] })).toEqual([...(await load('cannae')), 'punic-trick']);
});

test('an entry switched off is kept, as optional', async () => {
  expect((await loadScenario('baecula', { without: ['camps'] })).rules).toMatchObject([
    { id: 'camps', optional: true },
  ]);
});

test('entries that share an id go together, and what is needed goes along', async () => {
  expect(await load('zama', { with: ['ZAM-3'] })).toEqual(MODULE);
  expect(await load('zama', { with: ['lanes'] })).toEqual([...MODULE, 'lanes']);
  expect(await load('zama', { with: ['optional'], without: ['ZAM-13'] })).toEqual([]);
  expect(await load('zela', { without: ['pilum'] })).not.toContain('pilum-volley');
});

test('"optional" leaves the turn limit off', async () => {
  const rules = await load('zama-legion', { with: ['optional'] });
  expect(rules).toEqual(expect.arrayContaining(['mahout-spike', 'lanes']));
  expect(rules).not.toContain('eight-turns');
  expect(await load('zama-legion', { with: ['eight-turns'] })).toContain('eight-turns');
});

test('a rule that the battle lacks is added with its defaults', async () => {
  expect((await loadScenario('akragas', { with: ['outflanked'] })).rules).toEqual([{ rule: 'outflanked' }]);
  expect((await load('grumentum', { with: ['spike'] })).slice(-2)).toEqual(['spike', 'tempers']);
});

test('any entry of any battle can be switched off by itself', async () => {
  for (const id of BUILT_IN_IDS)
    for (const name of await load(id)) expect(await load(id, { without: [name] })).not.toContain(name);
});

test.each([
  ['cannae', { with: ['punic-trik'] }, 'Did you mean "punic-trick"?'],
  ['akragas', { without: ['parry'] }, 'no rule "parry" to switch off'],
  ['akragas', { with: ['pilum-volley'] }, '"pilum" needs parameters (units)'],
  ['akragas', { with: ['tempers'] }, 'matches no unit'],
  ['zama', { with: ['lanes'], without: ['elephant-module'] }, 'cannot be switched on'],
])('%s refuses %o', (name, switches, message) => expect(loadScenario(name, switches)).rejects.toThrow(message));

test('with several battles, a switch need only apply to one', async () => {
  const { scenarios } = await loadScenarioSet(['seen-v1', 'zama-legion'], { with: ['punic-trick', 'tempers'] });
  const having = (rule) =>
    scenarios.filter(({ rules }) => rules?.some((entry) => entry.rule === rule && !entry.optional)).map(({ id }) => id);
  expect(having('ruse')).toEqual(['cannae']);
  expect(having('tempers')).toEqual(['zama', 'grumentum', 'zama-legion']);
  await expect(loadScenarioSet(['all', 'generated'], { with: ['nonsense'] })).rejects.toThrow('none of the battles');
});

test('different battles never share an id', async () => {
  const { scenarios } = await loadScenarioSet(['zama', join(folderOf({ 'zama.yaml': SKIRMISH }), 'zama.yaml'), 'zama']);
  expect(scenarios.map(({ id }) => id)).toEqual(['zama', 'zama-2', 'zama']);
});

test('games take the battles in turn, and a generated one follows the seed, even after JSON', async () => {
  const loaded = await loadScenarioSet(['generated', 'zela', 'generated:5'], { with: ['outflanked'] });
  const set = JSON.parse(JSON.stringify(loaded));
  expect([0, 1, 2, 3, 5].map((index) => scenarioOfGame(set, index, 100 + index).id)).toEqual([
    'generated:100',
    'zela',
    'generated:5',
    'generated:103',
    'generated:5',
  ]);
  expect(scenarioOfGame(set, 0, 9)).toEqual(await loadScenario('generated:9', { with: ['outflanked'] }));
  expect(scenarioOfGame(set, 0, 9)).toBe(scenarioOfGame(loaded, 3, 9));
});
