import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evenQuantile, PlayoutDice } from '../../../agents/search/dice.ts';
import { hitsOf, throwAt } from '../../../agents/search/throws.ts';
import { countOf, FLAG } from '../../../env/board/faces.ts';
import { ATTACK } from '../../../env/combat/kinds.ts';
import { oddsOf } from '../../../env/combat/odds.ts';
import { planRoll, Roll } from '../../../env/combat/roll.ts';
import { createGame } from '../../../env/index.ts';
import { loadScenario } from '../../../scenarios/index.ts';

const range = (length) => [...Array(length).keys()];

test('any run of 2, 4 or 16 samples has one roll in each part of the range', () => {
  const property = fc.property(
    fc.integer(),
    fc.nat(),
    fc.constantFrom(2, 4, 16),
    fc.nat(20),
    (key, roll, size, run) => {
      const parts = range(size).map((sample) => Math.floor(size * evenQuantile(key, roll, run * size + sample)));
      expect(parts.sort((one, other) => one - other)).toEqual(range(size));
    },
  );
  fc.assert(property, { seed: 1 });
});

test('within one sample, rolls are fair and independent', () => {
  const cells = new Array(16).fill(0);
  const quarter = (key, roll) => Math.floor(4 * evenQuantile(key, roll, 3));
  for (let key = 0; key < 16_000; key++) cells[4 * quarter(key, 256) + quarter(key, 257)]++;
  for (const count of cells) expect(Math.abs(count - 1000)).toBeLessThan(120);
});

test('throws come with the exact odds of the roll', () => {
  const terms = fc.record({
    dice: fc.integer({ min: 1, max: 4 }),
    colour: fc.nat(2),
    colourIgnored: fc.nat(1),
    swordsHit: fc.boolean(),
    swordsIgnored: fc.nat(2),
    helmetLimit: fc.nat(2),
    rerolledFaces: fc.constantFrom(0, 0, 1, 8, 16),
  });
  const STEPS = 6000;
  const property = fc.property(terms, (given) => {
    const roll = Object.assign(new Roll(), given, { flagsCount: true });
    const throws = range(STEPS).map((step) => throwAt(roll, (step + 0.5) / STEPS));
    for (const { hits, flags, chance } of oddsOf(roll).outcomes) {
      const found = throws.filter((thrown) => hitsOf(roll, thrown) === hits && countOf(thrown, FLAG) === flags);
      expect(found.length / STEPS).toBeCloseTo(chance, 3);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('luck is nothing on average, whatever the two units', async () => {
  const { state } = createGame(await loadScenario('zama'));
  const { firstPiece } = state.battle;
  const dice = new PlayoutDice();
  let spread = 0;
  for (let unit = 0; unit < 18; unit += 3)
    for (const [roller, target] of [
      [unit, firstPiece[1] + unit],
      [firstPiece[1] + unit, unit],
    ]) {
      const lucks = range(1024).map((sample) => {
        dice.begin(unit, sample);
        dice.thrower(state, planRoll(state, roller, target, ATTACK));
        return dice.luck;
      });
      expect(Math.abs(lucks.reduce((sum, luck) => sum + luck) / 1024)).toBeLessThan(0.01);
      spread = Math.max(spread, ...lucks);
    }
  expect(spread).toBeGreaterThan(0.5);
});
