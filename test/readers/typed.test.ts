// Scenarios, configs and records as people type and save them.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createGame } from '../../env/index.ts';
import { checkNamed } from '../../scenarios/file/disk.node.ts';
import { checkScenario, loadScenario, parseScenario } from '../../scenarios/index.ts';
import { loadRecords, parseAssignment, parseSettings, readConfigFile } from '../../training/index.ts';
import { readRecord, readScenario } from '../../web/files.ts';
import { folderOf, SKIRMISH } from '../scenarios/support.ts';

const saved = (content, name = 'file.yaml') => join(folderOf({ [name]: content }), name);
const settingsOf = async (content) => parseSettings(await readConfigFile(saved(content)));
const recordsOf = (content) => loadRecords(folderOf({ 'game-1.json': content }));

const BATTLE = SKIRMISH.replace('A skirmish', 'Crémone');
const RECORD = createGame(parseScenario(BATTLE), { seed: 1 }).record();

describe.each([
  ['UTF-8 with a mark', (text) => Buffer.from(`\uFEFF${text}`)],
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['big-endian UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
])('saved as %s', (_, encode) => {
  test('a scenario reads whole, on disk and in the page', async () => {
    const clean = parseScenario(BATTLE, { id: 'file' });
    expect(await loadScenario(saved(encode(BATTLE)))).toEqual(clean);
    expect(await readScenario(new File([encode(BATTLE)], 'file.yaml'))).toEqual(clean);
  });

  test('a record reads whole, on disk and in the page', async () => {
    const bytes = encode(JSON.stringify(RECORD));
    expect(await recordsOf(bytes)).toEqual([RECORD]);
    expect(await readRecord(new File([bytes], 'game.json'))).toEqual(RECORD);
  });

  test('a config reads whole', async () => {
    expect(await settingsOf(encode('width: 8\r\nfrom: crémone\r\n'))).toMatchObject({ width: 8, from: 'crémone' });
  });
});

describe('in another encoding', () => {
  const latin = (text) => Buffer.from(text, 'latin1');

  test('a comment is no matter', async () => {
    expect(await settingsOf(latin('# café\nwidth: 8'))).toMatchObject({ width: 8 });
    expect(checkNamed(saved(latin(`# café\n${SKIRMISH}`))).problems).toEqual([]);
  });

  test('a battle with a lost letter opens, and its line is reported', async () => {
    expect(checkNamed(saved(latin(BATTLE)))).toMatchObject({
      scenario: { name: 'Cr\uFFFDmone' },
      problems: [{ line: 1, message: expect.stringContaining('not UTF-8') }],
    });
    expect(await recordsOf(latin(JSON.stringify(RECORD)))).toMatchObject([{ seed: 1 }]);
  });

  test('a file that cannot be read says why', async () => {
    const unmarked = (text) => Buffer.from(text, 'utf16le');
    await expect(settingsOf(latin('from: crémone'))).rejects.toThrow('not UTF-8');
    await expect(settingsOf(unmarked('width: 8\ndepth: 1\n'))).rejects.toThrow('not UTF-8');
    await expect(loadScenario(saved(unmarked(SKIRMISH)))).rejects.toThrow('not UTF-8');
    await expect(recordsOf(unmarked(JSON.stringify(RECORD)))).rejects.toThrow('not UTF-8');
  });
});

test.each([
  ['luck: no\nbothWays: Yes\nevenStakes: TRUE', { luck: false, bothWays: true, evenStakes: true }],
  ['steps: 1_000_000', { steps: 1_000_000 }],
  ['steps: 1,000,000', { steps: 1_000_000 }],
  ['steps: "2000"\nformat: "1"', { steps: 2000 }],
  ['clip: .50\nseed: 0x10\nwidth: 08', { clip: 0.5, seed: 16, width: 8 }],
  ['scenario: cannae, zela', { scenario: ['cannae', 'zela'] }],
  ['scenario: ["a, b.yaml", 216]\nwith: 007', { scenario: ['a, b.yaml', '216'], with: ['007'] }],
  ['opponents: self, past', { opponents: { self: 1, past: 1 } }],
  ['opponents: { self: "2", past:0.50 }', { opponents: { self: 2, past: 0.5 } }],
  ['opponents: search:ms=5,name=quick', { opponents: { 'search:ms=5,name=quick': 1 } }],
  ['from: cre\u0301mone', { from: 'cre\u0301mone' }],
])('a config may say %j', async (text, expected) => expect(await settingsOf(text)).toMatchObject(expected));

test('a file whose name has a comma is one battle', () => {
  const file = saved(SKIRMISH, 'Cannae, again.yaml');
  expect(parseAssignment(`scenario=${file}`)).toEqual({ scenario: [file] });
});

test.each([
  ['minutes: 1,500', 'minutes: expected number such as 2000 or 0.5, not "1,500"'],
  ['luck: maybe', 'luck: expected yes or no'],
  ['width: 8\nwidth: 9', 'line 2: "width" is given twice'],
])('a config may not say %j', (text, cause) => expect(settingsOf(text)).rejects.toThrow(cause));

test.each(['no', 'No', 'none', 'None', 'false', '"-"', 'n/a'])('"leader: %s" gives a unit no leader', (word) => {
  expect(parseScenario(SKIRMISH.replace('Scipio', word)).south.units[0]).toEqual({ hex: 'C7', type: 'HI' });
});

test('a leader can still be called No, and a list can be "none"', () => {
  const { south } = parseScenario(SKIRMISH.replace('Scipio', '{ name: No }').replace('[line-command]', 'none'));
  expect(south.units[0].leader).toEqual({ name: 'No' });
  expect(south.cards).toEqual([]);
});

test.each([
  ['tag: veterans', 'Give "tags: [veterans]" to the pieces'],
  ['leader: Hanno', 'Give "leader: Hanno" to the unit'],
  ['tag: ', 'Give it a value'],
])('the advice on the selector { %s } does not widen the rule', (selector, advice) => {
  const army = (hex) => `{ name: An army, hand: 4, banners: 1, units: [{ hex: ${hex}, type: HI }] }`;
  const rules = `[{ rule: extra-dice, units: { ${selector} } }]`;
  const [{ suggestion }] = checkScenario(
    `{ name: Plain, first: south, south: ${army('C7')}, north: ${army('G7')}, rules: ${rules} }`,
  ).problems;
  expect(suggestion).toContain(advice);
  expect(suggestion).not.toMatch(/remove/i);
});
