import { InputError } from './errors.ts';

/** A 32-bit avalanche: every input bit changes about half of the output bits. */
function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return bits ^ (bits >>> 15);
}

/** The 32 bits at one position of the stream with a 64-bit key. A stream is its key and a position, nothing more. */
export function randomBits(keyHigh: number, keyLow: number, position: number): number {
  return scramble(scramble((keyLow + Math.imul(position, 0x9e3779b9)) | 0) ^ keyHigh);
}

/** A whole number from 0 to `bound - 1`. */
export function scaleBits(bits: number, bound: number): number {
  return (((bits >>> 0) / 2 ** 32) * bound) | 0;
}

/** A seed for one purpose and one game (or shard, or update), unrelated to those of neighbouring inputs. */
export function deriveSeed(seed: number, purpose: string, index = 0): number {
  if (!Number.isSafeInteger(seed))
    throw new InputError(
      `A seed must be a whole number, not ${typeof seed === 'number' ? seed : `the ${typeof seed} ${String(seed)}`}.`,
    );
  let high = scramble((seed / 2 ** 32) ^ 0x68e31da4);
  let low = scramble(seed ^ high);
  for (let at = 0; at <= purpose.length + 1; at++) {
    high = scramble((high + (at < purpose.length ? purpose.charCodeAt(at) : index)) ^ low);
    low = scramble((low + high + 0x1b56c4e9) | 0);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** A seeded stream. `new Rng(rng.seed, rng.position)` carries on where `rng` stands. */
export class Rng {
  readonly seed: number;
  position: number;
  private readonly keyHigh: number;
  private readonly keyLow: number;

  constructor(seed: number, position = 0) {
    this.seed = seed;
    this.position = position;
    this.keyHigh = scramble((seed / 2 ** 32) ^ scramble(seed ^ 0x2545f491));
    this.keyLow = scramble(seed | 0);
  }

  /** 32 random bits, as a signed integer. */
  bits(): number {
    return randomBits(this.keyHigh, this.keyLow, this.position++);
  }

  /** From 0 up to, but not including, 1. */
  float(): number {
    return (this.bits() >>> 0) / 2 ** 32;
  }

  /** A whole number from 0 to `bound - 1`. */
  below(bound: number): number {
    return scaleBits(this.bits(), bound);
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.below(items.length)];
  }

  /** Shuffles in place. */
  shuffle<Items extends { length: number; [index: number]: unknown }>(items: Items): Items {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [items[last], items[other]] = [items[other], items[last]];
    }
    return items;
  }
}
