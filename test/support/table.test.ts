import { expect, test } from 'vitest';
import { play } from './table.ts';

test.each([
  'D7 attacks E7 [red*3]',
  'D7 attacks E7 [red*5]',
  'D7 attacks E7 [red*4] [red*2]',
  'D7 attacks E7; stand',
  'D7 attacks E7; south: stand [red*4]',
  'D7 attacks E7; ? south',
  'D7 attacks E7; ? options stand',
  'D7 attacks E7; ? can stand, advance',
  'D7 attacks E7; ? cannot advance, evade',
  '? E7 LI 4',
  '? E7 LI+leader',
  '? E7 leader',
  '? E7 empty',
  '? ordered D7',
  '? banners 1-0',
  '? result south',
  '? no such check',
])('the script "%s" fails, as it should', (script) => {
  expect(() => play({ south: 'D7 MI', north: 'E7 LI 3' }, script)).toThrow(/^At "/);
});
