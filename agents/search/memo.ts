import { perBattle } from '../../env/battle/per-battle.ts';
import type { View } from '../../env/game/view.ts';
import type { State } from '../../env/state/state.ts';

const SLOTS = 1 << 15;

/** The two halves of the last position's 64-bit hash. */
const hash = new Int32Array(2);

/** A hash of the position, and of nothing else. */
export function fingerprint({ cells }: State): number {
  let high = 0x243f6a88;
  let low = 0x13198a2e;
  for (let at = 0; at < cells.length; at += 2) {
    const word = (cells[at] << 16) | (at + 1 < cells.length ? cells[at + 1] & 0xffff : 0);
    high = Math.imul(high ^ word, 0x21f0aaad);
    high ^= high >>> 15;
    low = Math.imul(low + word, 0x735a2d97);
    low ^= low >>> 13;
  }
  hash[0] = high;
  hash[1] = low;
  return high;
}

let battles = 0;
const numberOf = perBattle(() => ++battles);

/**
 * Remembers a function's answers for recent views. Playouts repeat a turn's moves with other dice, and the next
 * decision repeats the playouts, so most questions to a guide have been asked before.
 */
export function remembered(answer: (view: View, fingerprint: number) => number): (view: View) => number {
  const keys = new Int32Array(3 * SLOTS);
  const answers = new Float64Array(SLOTS);
  return (view) => {
    const high = fingerprint(view.state);
    const low = hash[1];
    const owner = 2 * numberOf(view.state.battle) + view.seat;
    const slot = low & (SLOTS - 1);
    const at = 3 * slot;
    if (keys[at] !== high || keys[at + 1] !== low || keys[at + 2] !== owner) {
      answers[slot] = answer(view, high);
      keys[at] = high;
      keys[at + 1] = low;
      keys[at + 2] = owner;
    }
    return answers[slot];
  };
}
