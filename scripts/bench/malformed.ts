// Requests that no server could accept, for the benchmark and for tests.
import type { Rng } from '../../env/random.ts';

const OPEN = { type: 'open', scenario: 'akragas', bot: 'north', position: { hand: ['rally'] } };

/** Each has a fault of its own, so that no mutation can mend it. */
const SEEDS = [
  OPEN,
  { ...OPEN, scenario: '../battle.yaml' },
  { ...OPEN, with: ['outflanked', 'nothing'], level: 3, seed: 1 },
  { ...OPEN, scenario: { extends: 'battle.yaml', south: { hand: 2, units: [{ hex: 'C7', type: 'HI' }] }, rules: [] } },
  { ...OPEN, position: { hand: [], turns: { south: 1, north: 2 }, units: [{ side: 'south', hex: 'Z9', type: 'HI' }] } },
  { type: 'move', from: 'Z9', to: 'C99', path: ['C7', 'D7'] },
  { type: 'attack', from: 'C0', to: 'J1', volley: true },
  { type: 'dice', faces: ['sword', 'ace', 0], unknown: 1 },
  { type: 'card', card: 'joker', commander: 'Z9' },
];

const ODDITIES = ['null', 'true', '-1', '1e999', '0.5', '""', '"\\ud800"', '"__proto__"', '[]', '{}', '[[[[{}]]]]'];
const NOISE = [
  '{"__proto__":{"ok":true}}',
  '{"constructor":{"prototype":1}}',
  '['.repeat(5000),
  `"${'x'.repeat(5000)}"`,
];

/** One line of text. */
export function malformedMessage(rng: Rng): string {
  const text = JSON.stringify(rng.pick(SEEDS));
  const cut = 1 + rng.below(text.length - 1);
  const values = [...text.matchAll(/(?<=[:[,])("[^"]*"|\d+|true)(?!:)/g)].slice(1);
  const { 0: value, index } = rng.pick(values);
  const replaced = (oddity: string) => text.slice(0, index) + oddity + text.slice(index + value.length);
  return rng.pick([
    text,
    text.slice(0, cut),
    `${text.slice(0, cut)}\u0000${text.slice(cut)}`,
    replaced(rng.pick(ODDITIES)),
    replaced(rng.pick(ODDITIES)),
    replaced(rng.pick(NOISE)),
    rng.pick([...ODDITIES, ...NOISE]),
  ]);
}
