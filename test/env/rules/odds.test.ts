// The odds that the battles' pages state, found by playing every result of the dice.
import { expect, test } from 'vitest';
import { FACE_NAMES, type Game, hexName, parseHex } from '../../../env/index.ts';
import { clockStep } from '../../../env/rules/elephants/clock.ts';
import { play } from '../../support/table.ts';
import { NEAR, WOUNDED, zama } from './battles/zama.ts';
import { zela } from './battles/zela.ts';
import { type Position, setUpOf } from './sheet.ts';

const D6 = [1, 2, 3, 4, 5, 6];
const D10 = [...D6, 7, 8, 9, 10];

/** The elephant after a script. */
function elephant(position: Position, script: string, number = 'ZAM-1') {
  const { units } = play(setUpOf(zama, [number, position, '']), script).view('south');
  const { hex = 'gone', marks = [] } = units.find(({ type }) => type === 'EL') ?? {};
  return { hex, temper: marks.find((mark) => /ed$|ing$/.test(mark) && mark !== 'tested') ?? 'steady' };
}

test('ZAM-3 the trumpets bring panic, a veer or a balk one time in six each', () => {
  const further = ['[1]', '[1] [1]'];
  const tempers = D6.map((die) => elephant(NEAR, `[${die}] ${further[die - 1] ?? ''}`).temper);
  expect(tempers).toEqual(['panicked', 'veering', 'balked', 'steady', 'steady', 'steady']);
});

test("ZAM-5 a veer goes to 9, 11, 1 or 3 o'clock in 2, 1, 1 and 2 sixths, and two hexes in one sixth", () => {
  expect(D6.map((die) => elephant(NEAR, `[2] [${die}] [6]`).hex)).toEqual(['E9', 'E9', 'C8', 'C6', 'E5', 'E5']);
  expect(D6.map((die) => elephant(NEAR, `[2] [1] [${die}]`).hex)).toEqual(['E8', 'E8', 'E8', 'E8', 'E8', 'E9']);
});

test('ZAM-7 a balked elephant recovers two times in three', () => {
  const tempers = D6.map((die) => elephant(NEAR, `[3]; pass 2 [${die}]`).temper);
  expect(tempers).toEqual(['balked', 'balked', 'steady', 'steady', 'steady', 'steady']);
});

test('ZAM-8 a wounded elephant panics one time in six, and rampages one in three', () => {
  const tempers = D6.map((die) => elephant(WOUNDED, `[${die}] ${die <= 3 ? '[1] [1]' : ''}`).temper);
  expect(tempers).toEqual(['panicked', 'rampaging', 'rampaging', 'steady', 'steady', 'steady']);
});

test('ZAM-9 half of all runs are of two hexes', () => {
  expect(D10.map((die) => elephant(NEAR, `[1] [${die}]`).hex).join(' ')).toBe('F7 F7 F7 F7 F7 G7 G7 G7 G7 G7');
});

test("ZAM-9 panic runs from 9 to 4 o'clock, and a rampage from 9 to 2", () => {
  expect(D6.map((die) => elephant(WOUNDED, `[1] [${die}] [10]`).hex).join(' ')).toBe('E9 F8 G8 G7 G6 F5');
  expect(D6.map((die) => elephant(WOUNDED, `[2] [${die}] [10]`).hex).join(' ')).toBe('E9 D8 C8 C7 C6 D5');
});

test('ZAM-10 half of all collisions end in a fight', () => {
  const blocked = { ...NEAR, north: 'E7 EL, F7 MI' };
  const ends = D6.map((die) => elephant(blocked, `[1] [1] [${die}] ${die <= 3 ? '[green*4] [green*3]' : ''}`).hex);
  expect(ends.join(' ')).toBe('E7 E7 E7 G7 G7 G7');
});

test('ZAM-14 the spike kills two times in three', () => {
  const ends = D6.map((die) => elephant(NEAR, `[1]; spike [${die}] ${die <= 2 ? '[1]' : ''}`, 'ZAM-14').hex);
  expect(ends.join(' ')).toBe('F7 F7 gone gone gone gone');
});

function twoSteps(side: number, from: string, hour: number): string {
  const first = clockStep(side, parseHex(from) as number, hour, 0);
  return `${hexName(first)} ${hexName(clockStep(side, first, hour, 1))}`;
}

// biome-ignore format: a table
test.each([
  [9, 'E8 E9'], [10, 'D7 D8'], [11, 'D7 C8'], [12, 'D7 C7'], [1, 'D6 C6'], [2, 'D6 D5'],
  [3, 'E6 E5'], [4, 'F6 F5'], [5, 'F6 G6'], [6, 'F7 G7'], [7, 'F7 G8'], [8, 'F7 F8'],
])("two steps at %i o'clock take a northern elephant from E7 through %s", (hour, path) => {
  expect(twoSteps(1, 'E7', hour)).toBe(path);
});

test("at 12 and 6 o'clock either side keeps its column, but goes from 13 to 12", () => {
  const paths = (side: number) => [12, 6].flatMap((hour) => ['E1', 'E13'].map((from) => twoSteps(side, from, hour)));
  expect(paths(1)).toEqual(['D1 C1', 'D12 C12', 'F1 G1', 'F12 G12']);
  expect(paths(0)).toEqual(['F1 G1', 'F12 G12', 'D1 C1', 'D12 C12']);
});

test("ZEL-18 a die of Deiotarus's hits one time in six, and is a flag one time in twelve", () => {
  const setUp = setUpOf(zela, ['ZEL-18', { south: 'D7 MI #deiotarus', north: 'E7 HI' }, '']);
  const games = FACE_NAMES.flatMap((first) =>
    FACE_NAMES.map((second) => {
      const again = ['red', 'sword', 'flag'].includes(first) ? `[${second}]` : '';
      return play(setUp, `D7 attacks E7 [${first} green*3] ${again}`);
    }),
  );
  const share = (type: string) =>
    games.filter((game: Game) => game.events().some((event) => event.type === type)).length / 36;
  expect([share('loss'), share('flags')]).toEqual([1 / 6, 1 / 12]);
});
