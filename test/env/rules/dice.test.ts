import { describe, expect, test } from 'vitest';
import { flagsWithstood } from '../../../env/analysis/retreats.ts';
import { CANDIDATE_LAYOUT, forecast, TACTICS_LAYOUT, tacticsWriter, writeCandidates } from '../../../env/index.ts';
import { play, table } from '../../support/table.ts';
import { encoderOf } from '../observations/support.ts';

const led = (south, more = {}) => ({
  south,
  north: 'E7 HI',
  rules: [
    { rule: 'leader-dice', leaders: { leader: ['Scipio', 'Laelius'].filter((name) => south.includes(name)) }, ...more },
  ],
});
const BLOW = 'D7 attacks E7';

// biome-ignore format: a table
describe("a leader's extra die", () => table([
  ['goes to his unit, in attack and in reply', led('D7 MI+Scipio'), `${BLOW} [green*5]; decline; pass; E7 attacks D7 [green*5]; battle back [green*5]`],
  ['follows him from one unit to another', led('D6 MI+Scipio, D7 MI'), `orders leader@D6 D6 D7; leader@D6 moves D7; ${BLOW} [green*5]; decline; D6 attacks E7 [green*4]`],
  ['comes from no other leader', led('D7 MI+Other, B2 Scipio'), `${BLOW} [green*4]`],
  ['goes on top of a terrain cap', { ...led('D7 MI+Scipio'), terrain: { forest: 'E7' } }, `${BLOW} [green*3]`],
  ['may reach his neighbours, and two leaders give one', led('D7 MI, C7 Scipio, D8 Laelius', { reach: 'adjacent', dice: 2 }), `${BLOW} [green*6]`],
  ["never reaches the enemy's units", { ...led('D7 MI+Scipio', { reach: 'adjacent' }) }, `${BLOW} [green*5]; battle back [green*5]`],
  ['is not for fire unless that is asked', led('C7 LI+Scipio'), 'C7 attacks E7 [green*2]'],
  ['but may be', led('C7 LI+Scipio', { rolls: 'fire' }), 'C7 attacks E7 [green*3]'],
  ['may be kept to some units', led('D7 MI+Scipio', { units: { type: 'HI' } }), `${BLOW} [green*4]`],
  ['is not for elephants', led('D7 EL+Scipio'), `${BLOW} [green*5]`],
]));

const oddsAtE7 = (setUp) => forecast(play(setUp, 'orders D7; battles; select D7').look(), 'E7');

test('the odds count it', () => {
  expect(oddsAtE7(led('D7 MI+Scipio')).roll).toMatchObject({ dice: 5, hit: expect.closeTo(1 - 0.5 ** 5) });
});

test('the odds count dice that are thrown several times, and flags that miss', () => {
  const units = { type: 'EL' };
  const rules = [
    { rule: 'dice-against', units, times: 3 },
    { rule: 'flags-miss', units },
  ];
  const { roll } = oddsAtE7({ south: 'D7 MI', north: 'E7 EL 8/8', rules });
  expect(roll).toMatchObject({ dice: 12, flag: 0, hit: expect.closeTo(1 - (5 / 6) ** 12) });
});

// biome-ignore format: a table
describe('dice that are thrown several times', () => table([
  ['stop at 31', { south: 'D7 HI', north: 'E7 MI', rules: [{ rule: 'dice-against', units: {}, times: 4 }, { rule: 'extra-dice', units: {}, dice: 4 }] }, `${BLOW} [green*31]`],
  ['include those of a trampling', { south: 'D7 HI', north: 'E7 EL', rules: [{ rule: 'dice-against', units: { type: 'HI' }, times: 2 }] }, `${BLOW} [flag green*4]; trample D7 [green*4]`],
]));

describe('a flag that is refused only in close combat', () => {
  const rules = [{ rule: 'ignore-flags', units: { hex: 'E7' }, compulsory: true, againstFire: false }];
  const game = play({ south: 'C7 LI', north: 'E7 HI', rules }, 'orders C7; battles; select C7');
  const push = (layout, write) => encoderOf(layout, write).featuresOf(game, 'attack E7').push / 2;

  test('is not counted against fire', () => {
    const { state } = game;
    expect([0, 1].map((kind) => flagsWithstood(state, state.battle.firstPiece[1], 0, kind))).toEqual([0, 1]);
    expect(push(CANDIDATE_LAYOUT, writeCandidates)).toBeCloseTo(forecast(game.look(), 'E7').roll.flag);
  });

  test('but still is in `tactics`, which is frozen', () => {
    expect(push(TACTICS_LAYOUT, tacticsWriter())).toBeCloseTo(1 / 36);
  });
});
