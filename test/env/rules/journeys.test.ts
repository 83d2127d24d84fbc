// The log of a journey that may be cut short.
import { expect, test } from 'vitest';
import { play } from '../../support/table.ts';

const ESCAPE = { south: 'D7 HI, F7 MI', north: 'E7 leader' };
const FLIGHT = 'D7 attacks E7 [green*5]; evade G8';
const OBJECTIVE = { rule: 'objective-hexes', units: { side: 'south' }, hexes: 'E8' };

function logOf(setUp, script) {
  return play(setUp, script)
    .events()
    .flatMap(({ type, from, path, hex, purpose }) => {
      if (type === 'travel') return [[from, ...path].join(' ')];
      if (type === 'eliminated' || type === 'left') return [`${type} ${hex}`];
      return ['escape', 'marsh', 'trumpets'].includes(purpose) ? [purpose] : [];
    });
}

// biome-ignore format: a table
test.each([
  ['a leader who is caught falls in the hex of the unit that caught him', ESCAPE, `${FLIGHT} [helmet green*3]`, ['E7 F7', 'escape', 'eliminated F7']],
  ['one who escapes goes on', ESCAPE, `${FLIGHT} [green*4]`, ['E7 F7', 'escape', 'F7 G8']],
  ['a leader who moves into a marsh falls there', { south: 'D7 leader', terrain: { marsh: 'E7' } }, 'D7 moves E7 [helmet]', ['D7 E7', 'marsh', 'eliminated E7']],
  ['a leader leaves the board from his last hex', { south: 'G7 HI', north: 'H7 leader' }, 'G7 attacks H7 [green*5]; leave', ['H7 I8 off', 'left I8']],
  ['so does a beast', { first: 'north', south: 'F7 HI', north: 'H7 EL', rules: [{ rule: 'tempers' }] }, '[1] [6]', ['trumpets', 'H7 I7 off', 'left I7']],
  ['a unit that drowns on the way gets no further', { south: 'D7 HI', north: 'E7 LI 1', terrain: { marsh: 'F7' } }, 'D7 attacks E7 [flag red*4]; retreat G8 [green]', ['E7 F7', 'marsh', 'eliminated F7']],
  ['a unit that cannot drown on the way makes one journey', { south: 'D7 HI', north: 'E7 LI', terrain: { marsh: 'F7' } }, 'D7 attacks E7 [flag red*4]; retreat G8 [green]', ['E7 F7 G8', 'marsh']],
  ['a move that wins in passing ends there', { south: 'E7 LI', rules: [OBJECTIVE], banners: { south: 1 } }, 'E7 moves E9', ['E7 E8']],
  ['a beast that balks is not said to arrive', { first: 'north', south: 'D7 HI', north: 'G7 EL', rules: [{ rule: 'tempers' }] }, 'G7 moves E7; via F7 [3]', ['G7 F7', 'trumpets']],
])('%s', (_title, setUp, script, log) => {
  expect(logOf(setUp, script)).toEqual(log);
});
