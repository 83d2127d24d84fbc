import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test, vi } from 'vitest';
import { allRules, compileBattle, createGame, drawText, registerRule } from '../../env/index.ts';
import { checkScenario, loadPlugins, loadScenario, parseScenario } from '../../scenarios/index.ts';
import { acies, folderOf } from './support.ts';

const EXAMPLE = 'examples/last-stand.mjs';

test('a plug-in is loaded once, however often it is named', async () => {
  const paths = await Promise.all([loadPlugins([EXAMPLE, `./${EXAMPLE}`]), loadPlugins([resolve(EXAMPLE)])]);
  expect(paths).toEqual([[resolve(EXAMPLE)], [resolve(EXAMPLE)]]);
  expect((await loadScenario('akragas', { with: ['last-stand'] })).rules).toEqual([{ rule: 'last-stand' }]);
});

test.each([
  ['brace', 3, 1],
  ['decline', 5, 2],
])('the example: after "%s", %i dice are rolled and %i uses are left', async (answer, dice, left) => {
  await loadPlugins([EXAMPLE]);
  const army = (hex) => ({
    name: hex,
    hand: 1,
    banners: 1,
    cards: ['order-heavy-troops'],
    units: [{ hex, type: 'HI' }],
  });
  const scenario = parseScenario({
    name: 'Duel',
    first: 'south',
    south: army('E7'),
    north: army('F7'),
    rules: ['last-stand'],
  });
  const game = createGame(scenario, { dice: new Array(10).fill('green'), askAlways: true });
  for (const action of [
    'card order-heavy-troops',
    'order E7',
    'done',
    'done',
    'select E7',
    'attack F7',
    answer,
    'stand',
  ])
    if (game.legalActions().some((legal) => game.describe(legal) === action)) game.step(action);
  expect(game.events().find(({ type }) => type === 'roll').faces).toHaveLength(dice);
  expect(drawText(game.view('south'))).toContain(`last-stand uses: ${left}`);
});

test('a rule, a list, and a function given zod all work, and their parameters are checked', async () => {
  const rule = (name, parameters = '{}') => `({ name: '${name}', summary: '', parameters: ${parameters}, apply() {} })`;
  const folder = folderOf({
    'one.mjs': `export default ${rule('one')}`,
    'two.mjs': `export default [${rule('two')}, ${rule('three')}]`,
    'four.mjs': `export default async ({ z }) => ${rule('four', "{ mood: z.enum(['calm']), odd: z.int().refine((n) => n % 2, 'Be odd.') }")}`,
  });
  await loadPlugins(['one.mjs', 'two.mjs', 'four.mjs'].map((name) => join(folder, name)));
  const check = (entry) => checkScenario(`extends: akragas\nrules:\n- one\n- three\n- { rule: four, ${entry} }`);
  expect(check('mood: CALM, odd: 1').scenario.rules[2]).toEqual({ rule: 'four', mood: 'calm', odd: 1 });
  expect(check('mood: clam, odd: 2').problems).toMatchObject([
    { line: 5, suggestion: 'Did you mean "calm"?' },
    { line: 5, suggestion: 'Be odd.' },
  ]);
});

test.each([
  ['export const rule = 1', 'default export'],
  ['export default { name: "parry", parameters: {}, apply() {} }', 'already a rule named "parry"'],
  ['throw new Error("Oops.")', 'Oops.'],
  ['export default { name: "a", parameters: { dice: 1 }, apply() {} }', '"dice" must be a schema'],
])('a broken plug-in is bad input: %s', async (code, message) => {
  const loading = loadPlugins([join(folderOf({ 'bad.mjs': code }), 'bad.mjs')]);
  await expect(loading).rejects.toMatchObject({ name: 'InputError', message: expect.stringContaining(message) });
});

test.each([
  [
    'a phase with no rank',
    (kit) =>
      kit.phase(
        kit.question(
          'ask',
          () => 0,
          () => {},
        ),
      ),
    'kit.phase takes a rank',
  ],
  ["a side's name for its number", (kit) => kit.counter('uses', 'south', 1, 1), 'use parseSide'],
])('a rule that gives the kit %s is refused before any game', async (name, misuse, cause) => {
  const rule = name.replace(/\W+/g, '-');
  registerRule({ name: rule, summary: name, parameters: {}, apply: (_, kit) => misuse(kit) });
  await expect(loadScenario('akragas', { with: [rule] })).rejects.toThrow(cause);
});

// Through the command, since vitest loads modules in a way of its own.
test.each([
  ['\nthrow new Error("Oops.")', 'line 2: Oops.'],
  ['export default {\n  name: "a"\n  parameters: {} }', 'line 3: Unexpected identifier'],
  ['export default () =>\n  defineRule({})', 'line 2: defineRule is not defined'],
])('a fault in a plug-in is given its line: %j', (code, message) => {
  const { status, stderr } = acies(folderOf({ 'my rule.mjs': code }), 'show', 'zama', '--plugin', 'my rule.mjs');
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test('the manual names every hook', async () => {
  const page = readFileSync('docs/plugins.md', 'utf8');
  const { hooks } = compileBattle(await loadScenario('akragas'));
  expect(Object.keys(hooks).filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

test('an exception in a rule is a problem of the battle that names the rule', async () => {
  registerRule({ name: 'broken', summary: '', parameters: {}, apply: (_, kit) => kit.nothing() });
  await expect(loadScenario('akragas', { with: ['broken'] })).rejects.toThrow(
    /rule "broken" failed: kit.nothing is not a function/,
  );
});

test('a fault in a built-in rule is not blamed on the battle', async ({ onTestFinished }) => {
  const rule = allRules().find(({ name }) => name === 'turn-limit');
  const apply = vi.spyOn(rule, 'apply').mockImplementation((_, kit) => kit.nothing());
  onTestFinished(() => apply.mockRestore());
  const scenario = { ...(await loadScenario('akragas')), rules: [{ rule: 'turn-limit', turns: 9 }] };
  expect(() => compileBattle(scenario)).toThrow(TypeError);
});
