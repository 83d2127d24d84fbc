import { describe, expect, test } from 'vitest';
import { unitFigures } from '../../env/figure-text.ts';
import {
  createGame,
  defineRule,
  describeRule,
  drawing,
  explainRules,
  flag,
  Rng,
  registerRule,
  selector,
  whole,
} from '../../env/index.ts';
import { BUILT_IN_RULES } from '../../env/rules/registry.ts';
import { mixedRules } from '../../scenarios/generate/mixed-rules.ts';
import { builtIn, loadScenario } from '../../scenarios/index.ts';
import { choicesOf, definitionOf, rangeOf, unwrap } from '../../scenarios/shapes.ts';
import { makeScenario } from '../support/set-up.ts';
import { play } from '../support/table.ts';

const ARMIES = makeScenario({
  south: 'C3 LI, C4 MI+Scipio #veteran, C5 HI #raw, C6 LS #reserve, C7 LC #allies, C8 EL, B7 leader',
  north: 'G3 AX, G4 HI+Mago #veteran, G5 LS, G6 EL, G7 LC, G8 MC+Hanno',
});
const FIELD = { ...ARMIES, south: { ...ARMIES.south, name: 'Rome' }, north: { ...ARMIES.north, name: 'Carthage' } };
const textOf = (entry, scenario = FIELD) => describeRule(scenario, entry).text;

/** Values of a parameter that mean different things. */
function valuesOf(schema, key) {
  const inner = unwrap(schema);
  const { type, options, element, shape } = definitionOf(inner);
  const { min } = rangeOf(inner);
  if (type === 'boolean') return [true, false];
  if (type === 'number') return [min + 1, min + 2];
  if (type === 'string') return ['one', 'other'];
  if (type === 'union') return valuesOf(options[0], key);
  if (type === 'array') return valuesOf(element, key).map((value) => new Array(min).fill(value));
  if (type === 'record') return [{ rally: 1 }, { rally: 2 }];
  if (type !== 'object') return choicesOf(inner).slice(0, 6);
  if (!shape.except) return [1, 2].map((turn) => ({ side: 'south', turn }));
  return key === 'leaders' ? [{ leader: 'Mago' }, { leader: 'Hanno' }] : [{ type: 'LS' }, { type: 'LC' }];
}

test.each(BUILT_IN_RULES)('$name tells a player of every parameter', ({ name, describe, example, parameters }) => {
  expect(describe).toBeDefined();
  for (const [key, schema] of Object.entries(parameters)) {
    // Some parameters matter only beside others.
    const beside = {
      count: { pieces: { side: 'north' } },
      rest: { uses: 2 },
      atBanners: { afterTurns: undefined },
      shortest: { longest: 4 },
      longest: { shortest: 1 },
    }[key];
    const texts = valuesOf(schema, key).map((value) => textOf({ rule: name, ...example, ...beside, [key]: value }));
    expect(new Set(texts).size, `${key}: ${texts[0]}`).toBe(texts.length);
  }
});

test('entries with random parameters are told in whole sentences', () => {
  for (let seed = 0; seed < 40; seed++) {
    const scenario = structuredClone(builtIn(seed % 2 ? 'zama' : 'zela'));
    for (const entry of mixedRules(new Rng(seed), scenario)) {
      if (entry.rule === 'growing-hand') entry.atBanners ??= 1;
      expect(textOf(entry, scenario)).toMatch(/^[A-Z].*\.$/);
      expect(textOf(entry, scenario)).not.toMatch(/undefined|false|NaN|object Object| {2}| [.,]|\b1 \w+s\b/);
    }
  }
});

test.each([
  [{}, "Both sides' units"],
  [{ side: 'north' }, "Carthage's units"],
  [{ type: ['EL', 'WM', 'MC'], side: 'north' }, "Carthage's elephants and medium cavalry"],
  [{ tag: 'veteran' }, "Both sides' Veteran troops"],
  [{ leader: 'Mago' }, "Carthage's units that start with Mago"],
  [{ hex: ['C3', 'C5'] }, "Rome's units that start on C3 or C5"],
  [{ side: 'south', except: { type: 'light' } }, "Rome's units (except Rome's light units)"],
])('the selector %j is “%s”', (units, text) => expect(textOf({ rule: 'no-fire', units })).toBe(`${text} cannot fire.`));

test('the double parry costs nothing, and a default is told like any other value', () => {
  const told = (id, label) => explainRules(builtIn(id)).find((rule) => rule.label === label);
  expect(told('cannae', 'double-parry').text).toMatch(/^Hannibal may parry .* It costs nothing/);
  expect(told('cannae', 'parry').text).toContain('cannot also let the unit ignore a flag');
  expect(told('zela', 'uphill-fire').text).toContain('cannot do so in a turn in which they have moved');
  expect(told('zela', 'caesars-pace')).toMatchObject({
    title: "Caesar's pace",
    text: 'Caesar moves up to 4 hexes when ordered alone.',
  });
  expect(told('zama-legion', 'elephant-module-2').title).toBe('Dice by strength');
});

describe("a plug-in's rule", () => {
  const parameters = {
    units: selector('Who digs.', { side: 'south' }),
    depth: whole('How deep. It is counted in feet.', 1, 9, 3),
    atNight: flag('Whether they dig at night.', false),
  };
  const rule = (name, describe) => {
    registerRule(defineRule({ name, summary: 'A unit digs in.', parameters, describe, apply() {} }));
    return { rule: name };
  };

  test('words its own entry', () => {
    const entry = rule('dig', ({ units, depth, atNight }, words) => [
      `${words.units(units)} dig ${words.count(depth, 'hex')}.`,
      atNight && 'They do so at night.',
    ]);
    expect(textOf(entry)).toBe("Rome's units dig 3 hexes.");
  });

  test('or else is told by its summary and all its parameters', () => {
    expect(textOf(rule('dig-plainly', undefined))).toBe(
      "A unit digs in. Who digs: Rome's units. How deep: 3. It is counted in feet. Whether they dig at night: no.",
    );
  });

  test('is refused with the battle if its words fail', () => {
    const rules = [rule('dig-badly', (_, words) => words.trenches())];
    expect(() => createGame({ ...FIELD, rules })).toThrow(/"dig-badly" failed: .*trenches/);
  });
});

describe("a unit's figures", () => {
  const figuresOf = (view, test) => unitFigures(view, view.units.find(test)).join(' ');
  const withBlocks = (view, blocks) => ({ ...view, units: view.units.map((unit) => ({ ...unit, blocks })) });

  test('follow its strength where a rule says so', async () => {
    const [legion, zela] = ['zama-legion', 'zela'].map((id) => drawing.positionOf(builtIn(id)));
    const isElephant = ({ type }) => type === 'EL';
    expect(figuresOf(legion, isElephant)).toBe(
      '8 of 8 blocks · moves 2 · 2 dice · each die at it counts as 3 · ignores swords · never retreats',
    );
    expect(figuresOf(withBlocks(legion, 4), isElephant)).toContain('· 1 die ·');
    const isSixth = ({ tags }) => tags.includes('sixth-legion');
    expect(figuresOf(zela, isSixth)).toContain('· 6 dice ·');
    expect(figuresOf(withBlocks(zela, 2), isSixth)).toContain('· 5 dice ·');
    expect(figuresOf(zela, ({ type }) => type === 'HCH')).toContain('4 dice, 3 back · its swords miss');
    expect(figuresOf(drawing.positionOf(await loadScenario('zama')), isElephant)).toContain('2–5 dice by its enemy');
  });

  test('give the dice that it then rolls', () => {
    const rules = [{ rule: 'extra-dice', units: { type: 'WA' } }];
    const setUp = { south: 'D7 WA', north: 'E7 HI', terrain: { forest: 'E7' }, rules };
    expect(figuresOf(play(setUp).view(), ({ hex }) => hex === 'D7')).toMatch(/· 5 dice ·.* From here: 3 dice at E7\.$/);
    play(setUp, 'D7 attacks E7 [green*3]');
  });
});
