// AdamW over the rows that recent batches used, and the packed weights that follow from it.
import { NEED_ROWS, ROW_COUNT, TABLE_ROWS, TABLE_SCALE, WEIGHT_COUNT } from '../layout.ts';
import { AVERAGE, AWAKE, GRADIENT, MEAN, PACKED, VARIANCE, WEIGHTS } from '../memory.ts';
import { denseRow, forget } from './forward.ts';
import { ROW_BYTES } from './scratch.ts';

/** By then a row's momentum is spent. */
export const WAKING_STEPS = 32;
const MEAN_DECAY: f32 = 0.9;
export const VARIANCE_DECAY: f32 = 0.998;
const EPSILON: f32 = 1e-6;
/** The head and the dense layers are used by every position, and learn at this part of the rate. */
const SHARED_RATE: f32 = 0.35;
/** Keeps the moments of a dead unit from becoming subnormal, which is slow on some processors. */
const TRICKLE: f32 = 1e-15;

function wholeOf(at: i32): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(v128.load(at, WEIGHTS), f32x4.splat(f32(TABLE_SCALE)))));
}

function packRow(row: i32): void {
  const start = row * ROW_BYTES;
  if (row >= TABLE_ROWS) memory.copy(denseRow(row), WEIGHTS + start, ROW_BYTES);
  else
    for (let at = start; at < start + ROW_BYTES; at += 32)
      v128.store(at >> 1, i16x8.narrow_i32x4_s(wholeOf(at), wholeOf(at + 16)), PACKED);
}

export function pack(): void {
  for (let row = 0; row < ROW_COUNT; row++) packRow(row);
  forget();
}

function blend(old: v128, fresh: v128, kept: f32): v128 {
  return f32x4.add(f32x4.mul(old, f32x4.splat(kept)), f32x4.mul(fresh, f32x4.splat(1 - kept)));
}

function stepRow(row: i32, rate: f32, decay: f32, correction: f32): void {
  for (let at = row * ROW_BYTES, end = at + ROW_BYTES; at < end; at += 16) {
    const gradient = f32x4.add(v128.load(at, GRADIENT), f32x4.splat(TRICKLE));
    const mean = blend(v128.load(at, MEAN), gradient, MEAN_DECAY);
    const variance = blend(v128.load(at, VARIANCE), f32x4.mul(gradient, gradient), VARIANCE_DECAY);
    const spread = f32x4.add(f32x4.sqrt(f32x4.mul(variance, f32x4.splat(correction))), f32x4.splat(EPSILON));
    const weight = f32x4.mul(v128.load(at, WEIGHTS), f32x4.splat(1 - rate * decay));
    v128.store(at, f32x4.sub(weight, f32x4.mul(f32x4.div(mean, spread), f32x4.splat(rate))), WEIGHTS);
    v128.store(at, mean, MEAN);
    v128.store(at, variance, VARIANCE);
    v128.store(at, f32x4.splat(0), GRADIENT);
  }
  packRow(row);
}

/** Spends the gradient. `correction` undoes the variance's start at zero. */
export function step(rate: f32, decay: f32, correction: f32): void {
  for (let row = 0; row < ROW_COUNT; row++) {
    const awake = row >= TABLE_ROWS ? 1 : i32(load<u8>(row, AWAKE));
    if (awake === 0) continue;
    store<u8>(row, awake - 1, AWAKE);
    stepRow(row, row >= NEED_ROWS ? SHARED_RATE * rate : rate, decay, correction);
  }
  forget();
}

/** Moves the running mean of the weights this part of the way to them. */
export function average(share: f32): void {
  for (let at = 0; at < 4 * WEIGHT_COUNT; at += 16)
    v128.store(at, blend(v128.load(at, AVERAGE), v128.load(at, WEIGHTS), 1 - share), AVERAGE);
}
