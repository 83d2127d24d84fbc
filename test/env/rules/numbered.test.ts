import { describe, expect, test } from 'vitest';
import { play } from '../../support/table.ts';
import { cannae } from './battles/cannae.ts';
import { greatPlains } from './battles/great-plains.ts';
import { grumentum } from './battles/grumentum.ts';
import { baecula, crimissos, rulebookOptions, ticinus } from './battles/published.ts';
import { castulo, lakeTrasimenus, secondBeneventum, trebbia } from './battles/unseen.ts';
import { zama } from './battles/zama.ts';
import { zamaLegion } from './battles/zama-legion.ts';
import { zela } from './battles/zela.ts';
import { numberOf, playCase, setUpOf } from './sheet.ts';

const SHEETS = [
  ticinus,
  crimissos,
  baecula,
  cannae,
  greatPlains,
  grumentum,
  zela,
  zama,
  zamaLegion,
  trebbia,
  lakeTrasimenus,
  secondBeneventum,
  castulo,
  rulebookOptions,
];
const COUNTS = {
  'TIC-': 1,
  'CRI-': 3,
  'BAE-': 1,
  'CAN-': 24,
  'GP-': 9,
  'GRU-': 17,
  'ZEL-': 30,
  'ZAM-': 15,
  'ZLG-': 9,
  'TRE-': 4,
  'TRA-': 1,
  'BEN-': 1,
  'CAS-': 3,
  'OPT-': 3,
};

for (const sheet of SHEETS) {
  describe(sheet.battle.name, () => {
    for (const ruleCase of sheet.effects ?? []) {
      test(ruleCase[0], () => {
        expect(playCase(sheet, ruleCase), 'the firings').toBeGreaterThan(0);
        const without = setUpOf(sheet, ruleCase, false);
        expect(() => play(without, ruleCase[2]), 'the same case without the rule').toThrow(/^At "|^expected /);
      });
    }
    for (const ruleCase of sheet.bounds ?? []) test(ruleCase[0], () => void playCase(sheet, ruleCase));
    for (const ruleCase of sheet.data ?? []) test(ruleCase[0], () => void play(setUpOf(sheet, ruleCase), ruleCase[2]));
  });
}

test('every numbered rule has a case that fails without it, or is plain data with a case of its own', () => {
  const numbers = Object.entries(COUNTS).flatMap(([prefix, count]) =>
    Array.from({ length: count }, (_, at) => `${prefix}${at + 1}`),
  );
  const withEntry = SHEETS.flatMap(({ battle }) => battle.rules?.flatMap(({ ref = [] }) => ref) ?? []);
  const proved = SHEETS.flatMap(({ effects = [] }) => effects.map(numberOf));
  const plain = SHEETS.flatMap(({ data = [] }) => data.map(numberOf)).filter((number) => !withEntry.includes(number));
  expect(new Set([...proved, ...plain])).toEqual(new Set(numbers));
});
