import { expect, test } from 'vitest';
import { ATTACK, EVADED, FIRE } from '../../../env/combat/kinds.ts';
import { helmetChance, oddsOf } from '../../../env/combat/odds.ts';
import { planRoll } from '../../../env/combat/roll.ts';
import { FACE_NAMES, parseHex } from '../../../env/index.ts';
import { codeDice } from '../../../env/play/dice.ts';
import { DICE_STREAM } from '../../../env/state/table-state.ts';
import { play, type SetUp } from '../../support/table.ts';

/** Longer runs of swords are rare enough to leave unfinished. */
const MOST_DICE = 10;

/** Plays the roll with every sequence of faces, and adds up the chance of each number of blocks lost and flags to answer. */
function playOut(game, action: string, target: number, faces = [], chances = new Map<string, number>()) {
  const trial = game.clone();
  trial.state.scriptedDice = codeDice(faces);
  trial.step(action);
  if (trial.state.streamPosition(DICE_STREAM) > faces.length && faces.length < MOST_DICE) {
    for (const face of FACE_NAMES) playOut(game, action, target, [...faces, face], chances);
    return chances;
  }
  const lost = 9 - trial.state.blocks(target);
  if (trial.describe(trial.legalActions()[0]) === 'ignore 0') trial.step('ignore 0');
  const outcome = `${lost} ${trial.events().find((event) => event.type === 'flags')?.rolled ?? 0}`;
  return chances.set(outcome, (chances.get(outcome) ?? 0) + 6 ** -faces.length);
}

const RAW = [{ rule: 'reroll', units: { side: 'south' } }];

// biome-ignore format: a table
const CASES: [attacker: string, target: string, action: string, setUp?: SetUp][] = [
  ['A7 LB+leader', 'MI', 'attack C7'],
  ['A7 LC', 'EL', 'attack C7'],
  ['B7 LI', 'MI', 'stand'],
  ['B7 LI+leader', 'MI', 'stand'],
  ['B7 AX', 'HI', 'stand'],
  ['B7 MI+leader', 'CAT', 'stand'],
  ['B7 MI+leader', 'LI', 'evade'],
  ['B7 AX', 'MI', 'stand', { terrain: { camp: 'C7' } }],
  ['B7 MC', 'EL', 'stand'],
  ['B7 MC', 'CCM', 'stand'],
  ['B7 HC', 'CAM', 'evade'],
  ['B7 EL', 'LI', 'stand'],
  ['B7 EL', 'LI', 'evade'],
  ['B7 EL', 'HCH', 'stand'],
  ['B7 EL', 'EL', 'stand'],
  ['B7 LI+leader', 'MI', 'stand', { rules: RAW }],
  ['B7 EL', 'LI', 'evade', { rules: RAW }],
];

test.each(CASES)('the odds of %s against %s (%s) are those of playing every roll', (attacker, type, action, setUp) => {
  const from = attacker.slice(0, 2);
  const isFire = from === 'A7';
  const script = isFire ? `orders A7; battles; select A7` : 'B7 attacks C7';
  const game = play({ south: attacker, north: `C7 ${type} 9/9`, ...setUp }, script);
  const [roller, target] = [from, 'C7'].map((hex) => game.state.unitAt(parseHex(hex)));
  const odds = oddsOf(planRoll(game.state, roller, target, isFire ? FIRE : ATTACK, action === 'evade' ? EVADED : 0));
  const played = playOut(game, action, target);
  const outcomes = [...played].map(([outcome, chance]) => [...outcome.split(' ').map(Number), chance]);
  const mean = (value) => outcomes.reduce((sum, [hits, flags, chance]) => sum + chance * Number(value(hits, flags)), 0);

  expect(odds.outcomes.reduce((sum, { chance }) => sum + chance, 0)).toBeCloseTo(1, 12);
  for (const { hits, flags, chance } of odds.outcomes)
    expect(played.get(`${hits} ${flags}`) ?? 0).toBeCloseTo(chance, 4);
  for (let count = 0; count <= 5; count++) {
    expect(odds.hitsAtLeast[count]).toBeCloseTo(
      mean((hits) => hits >= count),
      4,
    );
    expect(odds.flagsAtLeast[count]).toBeCloseTo(
      mean((_, flags) => flags >= count),
      4,
    );
    expect(odds.expectedLoss[count]).toBeCloseTo(
      mean((hits) => Math.min(hits, count)),
      4,
    );
  }
});

test('two dice find a lone leader 11 times in 36', () => {
  expect(helmetChance(2)).toBeCloseTo(11 / 36, 12);
});
