import { describe, expect, test } from 'vitest';
import { allRules, TERRAIN_NAMES, UNIT_TYPES } from '../../env/index.ts';
import { checkScenario, generateScenario, loadScenario } from '../../scenarios/index.ts';
import { playOut } from './support.ts';

const batch = (rules) => Array.from({ length: 200 }, (_, seed) => generateScenario(seed, { rules }));

describe.each(['none', 'some', 'mixed'])('with rules: %s', (mode) => {
  const battles = batch(mode);

  test('the seed decides the battle', () => {
    expect(generateScenario(7, { rules: mode })).toEqual(battles[7]);
    expect(new Set(battles.map(({ south }) => JSON.stringify(south))).size).toBe(battles.length);
  });

  test('every battle is valid', () => {
    for (const scenario of battles.slice(0, 100)) expect(checkScenario(scenario)).toEqual({ scenario, problems: [] });
  });

  test('battles can be played', () => {
    for (const scenario of battles.slice(0, 20)) {
      const game = playOut(scenario, 1, 20, { log: false });
      expect(game.result !== undefined || game.turn > 20).toBe(true);
    }
  });
});

test('every unit type, terrain and rule occurs', () => {
  const seen = batch('mixed').flatMap(({ south, north, terrain, rules }) => [
    ...[...south.units, ...north.units].map(({ type }) => type),
    ...Object.keys(terrain),
    ...rules.map(({ rule }) => rule),
  ]);
  const all = [...UNIT_TYPES, ...TERRAIN_NAMES, ...allRules().map(({ name }) => name)];
  expect(all.filter((name) => !seen.includes(name))).toEqual(['clear']);
});

test('armies are of like size, each led and on its own half', () => {
  for (const { south, north } of batch('some')) {
    expect(Math.abs(south.units.length - north.units.length)).toBeLessThanOrEqual(3);
    for (const [army, rows] of [
      [south, /^[A-D]/],
      [north, /^[F-I]/],
    ]) {
      expect(army.units.every(({ hex }) => rows.test(hex)) && army.units.some(({ leader }) => leader)).toBe(true);
      expect(army.banners).toBeLessThan(army.units.length);
    }
  }
});

test('a generated battle is named by its seed', async () => {
  expect(await loadScenario('generated:12')).toEqual(generateScenario(12));
  await expect(loadScenario('generated:x')).rejects.toThrow('whole number');
});
