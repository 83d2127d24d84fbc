import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { createGame } from '../../env/index.ts';
import {
  checkScenario,
  FILE_LIMITS,
  loadScenario,
  makeScenarioYaml,
  parseScenario,
  ScenarioError,
} from '../../scenarios/index.ts';
import { SKIRMISH } from './support.ts';

function edited(from, to) {
  const text = SKIRMISH.replace(from, to);
  expect(text).not.toBe(SKIRMISH);
  return text;
}

const report = (input) =>
  checkScenario(input).problems.map(({ line, message, suggestion }) => `${line}: ${message} ${suggestion}`);

test('a clean file reads as it is written', () => expect(parseScenario(SKIRMISH)).toEqual(parse(SKIRMISH)));

describe('reads like the clean file', () => {
  test.each([
    ['a byte-order mark', /^/, '\uFEFF'],
    ['CRLF', /\n/g, '\r\n'],
    ['CR', /\n/g, '\r'],
    ['blank lines and trailing spaces', /\n/g, '  \n\n'],
    ['spaces that do not break', / /g, '\u00A0'],
    ['document markers', /^(.*)$/s, '---\n$1---\n'],
    ['lower case', 'C7, type: HI', 'c7, type: hi'],
    ['a padded hex', 'C7', '" C07 "'],
    ['a type by its title', 'type: HI', 'type: Heavy Infantry'],
    ['keys in capitals', /\w+:/g, (key) => key.toUpperCase()],
    ['a key in snake case', 'minBlocks', 'min_blocks'],
    ['a rule in words', 'extra-dice', 'Extra Dice'],
    ['a card as printed, and not in a list', '[line-command]', 'Line Command'],
    ['one tag', '[velites]', 'velites'],
    ['one unit', '[{ hex: G7, type: EL }]', '{ hex: G7, type: EL }'],
    ['hexes as text', '{ hill: [E5, E6] }', '\n  hill: e5, e6'],
    ['hexes with no commas', '[E5, E6]', '[E5 E6]'],
    ['no space after a colon', 'hex: C8, type: LI, blocks: 3', 'hex:C8, type:LI, blocks:3'],
    ['a number in quotes', 'hand: 5', 'hand: "5"'],
    ['yes', 'optional: true', 'optional: Yes'],
    ['an empty key and an empty item', 'rules:', 'notes:\nrules:\n  -'],
    ['a format', /^/, 'format: 1\n'],
    ['a merge', 'name: Carthage, hand: 4', '<<: { name: Carthage, hand: 4 }'],
  ])('%s', (_, from, to) => expect(parseScenario(edited(from, to))).toEqual(parse(SKIRMISH)));

  test('JSON with tabs, and data', () => {
    expect(parseScenario(JSON.stringify(parse(SKIRMISH), null, '\t'))).toEqual(parse(SKIRMISH));
    expect(parseScenario(parse(SKIRMISH))).toEqual(parse(SKIRMISH));
  });
});

test.each(['1066', '007', '1.10', '1e3', '0x1F', 'No', 'true', 'True'])('the name %s stays as it was typed', (name) => {
  expect(parseScenario(edited('Rome', name)).south.name).toBe(name);
});

test('cards may be named with digits and British spelling', () => {
  const { south } = parseScenario(edited('[line-command]', '[Order 2 Units Centre, Outflanked, Move–Fire–Move]'));
  expect(south.cards).toEqual(['order-two-units-center', 'out-flanked', 'move-fire-move']);
});

describe('reports once, with the line and a suggestion,', () => {
  test.each([
    ['first:', 'frist:', /^2: Unknown key "frist". Did you mean "first"/],
    ['first: south', 'first: east', /^2: "first" cannot be "east". Use one of: south, north/],
    ['first: south\n', '', /^1: "first" is missing/],
    ['hand: 5', 'hand: 0', /^6: "hand" cannot be "0". Give a whole number, 1 to 12/],
    ['hand: 5', 'hand: 4.5', /^6: "hand" cannot be/],
    ['hand: 5', 'hand: 5\n  hand: 6', /^7: "hand" is given twice/],
    ['hand: 5', 'hand: 5\n  Hand: 6', /^7: "hand" is given twice/],
    ['  hand: 5', '\thand: 5', /^6: .*Indent with spaces/],
    ['type: HI', 'type: heavy infantery', /^10: Unknown unit type .* Did you mean "HI"/],
    ['line-command', 'line-comand', /^8: Unknown card .* Did you mean "line-command"/],
    ['[line-command]', '[rally, rally]', /^8: More "rally" cards are dealt than the 1 in the deck/],
    ['C8', 'B13', /^11: "B13" is not a hex of the board. Rows/],
    ['C8', 'c7', /^11: Hex C7 is used twice/],
    ['G7', 'C8', /^13: Hex C8 is used twice/],
    ['B7', 'C8', /^12: Hex C8 is used twice.*To attach a leader/],
    ['E6] }', 'E6], forest: E6 }', /^3: Hex E6 is used twice: as hill and as forest/],
    ['E6] }', 'E6], lake: C7 }', /^10: The HI on C7 stands on lake/],
    ['E6] }', 'E6], wall: G7 }', /^13: The EL on G7 stands on wall/],
    ['E6] }', 'E6], rampart: [C7] }', /^3: "rampart" needs a mapping.*hex: …, sides: …/],
    ['[{ hex: G7, type: EL }]', '[]', /^13: "units" has 0 items/],
    ['extra-dice', 'extra-dise', /^15: Unknown rule .* Did you mean "extra-dice"/],
    ['minBlocks: 2', 'minBlock: 2', /^15: Unknown key .* Did you mean "minBlocks"/],
    ['units: { tag: velites }, ', '', /^15: "units" is missing/],
    ['tag: velites', 'tag: [velites, velties]', /^15: .*"velties" matches no piece. Did you mean "velites"/],
    ['tag: velites', 'except: { leader: Scippio }', /^15: .*Did you mean "Scipio"/],
    ['tag: velites', 'tag: ', /^15: "tag" is empty/],
    ['tag: velites', 'type: LB', /^15: With the optional rules on: .* matches no unit. South has HI, LI/],
    ['rules:', 'rules:\n  - spike', /^15: .*needs the rule "tempers"/],
    ['rules:', 'rules:\n  - { rule: deck, cards: { line-command: 0 } }', /^8: More "line-command" cards/],
    ['rules:', 'rules:\n  - { rule: tempers, veerHours: [9, 9, 9, -1, 1, 1] }', /^15: "veerHours" cannot be "-1"/],
    [/^/, 'format: 2\nfuture: 1\n', /^1: The file is of format 2/],
    [/$/, '---\nname: Another', /^16: A second document/],
    [/^.*$/s, '# nothing', /^1: The file is empty/],
  ])('%s changed to %s', (from, to, expected) =>
    expect(report(edited(from, to))).toEqual([expect.stringMatching(expected)]),
  );
});

test('problems of every kind are reported together', () => {
  const text = SKIRMISH.replace('first', 'frist')
    .replace('[line-command]', '[rally, rally, sword]')
    .replace('C7', 'Z1')
    .replace('type: EL', 'type: 12')
    .replace('B7', 'C8')
    .replace('tag: velites }, minBlocks: 2', 'tag: hastati }, minBlocks: 0');
  expect(checkScenario(text).problems.map(({ line }) => line)).toEqual([2, 8, 8, 10, 12, 13, 15, 15]);
  expect(() => parseScenario(text, { file: 'mine.yaml' })).toThrow(/mine.yaml has 8 problems.\nmine.yaml:2: /);
});

test('an entry that is off and matches nothing is reported, but does not stop play', () => {
  const { scenario, problems } = checkScenario(edited('tag: velites', 'type: LB'));
  expect(problems).toMatchObject([{ dormant: true }]);
  expect(createGame(scenario).toAct).toBe('south');
});

const chain = (link, length) =>
  `a0: &a0 { x: 1 }\n${Array.from({ length }, (_, at) => `a${at + 1}: &a${at + 1} ${link(`*a${at}`)}`).join('\n')}`;

test.each([
  ['size', `#${'-'.repeat(FILE_LIMITS.bytes)}`, /larger than the limit/],
  ['brackets', '['.repeat(100_000), /nesting/],
  ['dashes', '- '.repeat(50_000), /nesting/],
  ['aliases', `a: &a 1\nb: [${'*a, '.repeat(101)}]`, /more aliases/],
  ['aliases of aliases', chain((alias) => `[${alias}, ${alias}]`, 45), /alias/],
  ['merges of merges', chain((alias) => `{ <<: [${alias}, ${alias}] }`, 45), /alias/],
  ['an alias inside itself', 'a: &a [*a]', /nesting/],
  ['values', { notes: new Array(20_000).fill(1) }, /more values/],
])('too much is refused: %s', (_, input, expected) => expect(report(input)).toEqual([expect.stringMatching(expected)]));

test('the list of problems has an end', () => {
  const { problems } = checkScenario(edited('[E5, E6]', `[${'Z1, '.repeat(600)}]`));
  expect(problems.slice(FILE_LIMITS.problems)).toMatchObject([{ message: '100 more are not listed.' }]);
});

test('whatever replaces a value, the result is a playable battle or a ScenarioError', async () => {
  const battles = await Promise.all(['zela', 'grumentum'].map((id) => loadScenario(id)));
  const slots = (node) =>
    Object.entries(node).flatMap(([key, value]) => [[node, key], ...(typeof value === 'object' ? slots(value) : [])]);
  const values = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom('A1', 'south', 'parry', 'EL', [], {}, [{}], null),
  );
  fc.assert(
    fc.property(fc.constantFrom(...battles), fc.nat(), values, (battle, choice, value) => {
      const data = structuredClone(battle);
      const places = slots(data);
      const [node, key] = places[choice % places.length];
      node[key] = value;
      try {
        expect(createGame(parseScenario(data)).turn).toBeGreaterThan(0);
      } catch (error) {
        if (!(error instanceof ScenarioError)) throw error;
      }
    }),
    { seed: 1, numRuns: 250 },
  );
});

test('any name survives the editable copy', () => {
  const names = fc.oneof(
    fc.string({ unit: 'grapheme-ascii', maxLength: 20 }),
    fc.constantFrom('null', '~', '007', 'a: b', 'a, b', '*a', 'Ἀκράγας'),
  );
  fc.assert(
    fc.property(
      names.filter((name) => name !== '' && name === name.trim()),
      (name) => {
        const scenario = { ...parse(SKIRMISH), name };
        Object.assign(scenario.south.units[0], { leader: name, tags: [name] });
        expect(parseScenario(makeScenarioYaml(scenario))).toEqual(scenario);
      },
    ),
    { seed: 1 },
  );
});
