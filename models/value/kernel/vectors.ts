// Arithmetic on rows of 32. Each is written out by vector, so that a row stays in registers.
import { PACKED } from '../memory.ts';

/** `into` becomes `from`, plus or minus the table's rows that a list names. */
export function sumRows(into: i32, from: i32, list: i32, end: i32, subtract: bool): void {
  let a = v128.load(from);
  let b = v128.load(from, 16);
  let c = v128.load(from, 32);
  let d = v128.load(from, 48);
  for (let at = list; at < end; at += 2) {
    const row = i32(load<u16>(at)) << 6;
    const e = v128.load(row, PACKED);
    const f = v128.load(row, PACKED + 16);
    const g = v128.load(row, PACKED + 32);
    const h = v128.load(row, PACKED + 48);
    if (subtract) {
      a = i16x8.sub(a, e);
      b = i16x8.sub(b, f);
      c = i16x8.sub(c, g);
      d = i16x8.sub(d, h);
    } else {
      a = i16x8.add(a, e);
      b = i16x8.add(b, f);
      c = i16x8.add(c, g);
      d = i16x8.add(d, h);
    }
  }
  v128.store(into, a);
  v128.store(into, b, 16);
  v128.store(into, c, 32);
  v128.store(into, d, 48);
}

/** Address 0 holds a row of zeros. */
export const ZEROS = 0;

/** Eight whole numbers of a sum, as floats. */
export function storeFloats(into: i32, sum: v128, scale: f32): void {
  const factor = f32x4.splat(scale);
  v128.store(into, f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(sum)), factor));
  v128.store(into, f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_s(sum)), factor), 16);
}

function addProduct(sum: v128, factor: v128, value: v128): v128 {
  return f32x4.add(sum, f32x4.mul(factor, value));
}

/** `into` becomes `bias`, plus each row of the matrix times its input, and no less than `floor`. `used` has a bit for each row. */
export function dense(into: i32, bias: i32, matrix: i32, inputs: i32, used: i32, floor: f32): void {
  let a = v128.load(bias);
  let b = v128.load(bias, 16);
  let c = v128.load(bias, 32);
  let d = v128.load(bias, 48);
  let e = v128.load(bias, 64);
  let f = v128.load(bias, 80);
  let g = v128.load(bias, 96);
  let h = v128.load(bias, 112);
  for (let left = used; left !== 0; left &= left - 1) {
    const input = ctz(left);
    const factor = v128.load32_splat(inputs + (input << 2));
    const row = matrix + (input << 7);
    h = addProduct(h, factor, v128.load(row, 112));
    a = addProduct(a, factor, v128.load(row));
    b = addProduct(b, factor, v128.load(row, 16));
    c = addProduct(c, factor, v128.load(row, 32));
    d = addProduct(d, factor, v128.load(row, 48));
    e = addProduct(e, factor, v128.load(row, 64));
    f = addProduct(f, factor, v128.load(row, 80));
    g = addProduct(g, factor, v128.load(row, 96));
  }
  const least = f32x4.splat(floor);
  v128.store(into, f32x4.max(h, least), 112);
  v128.store(into, f32x4.max(a, least));
  v128.store(into, f32x4.max(b, least), 16);
  v128.store(into, f32x4.max(c, least), 32);
  v128.store(into, f32x4.max(d, least), 48);
  v128.store(into, f32x4.max(e, least), 64);
  v128.store(into, f32x4.max(f, least), 80);
  v128.store(into, f32x4.max(g, least), 96);
}

/** Adds `row` times `scale` to `into`. */
export function addScaled(into: i32, row: i32, scale: f32): void {
  const factor = f32x4.splat(scale);
  v128.store(into, addProduct(v128.load(into, 112), factor, v128.load(row, 112)), 112);
  v128.store(into, addProduct(v128.load(into), factor, v128.load(row)));
  v128.store(into, addProduct(v128.load(into, 16), factor, v128.load(row, 16)), 16);
  v128.store(into, addProduct(v128.load(into, 32), factor, v128.load(row, 32)), 32);
  v128.store(into, addProduct(v128.load(into, 48), factor, v128.load(row, 48)), 48);
  v128.store(into, addProduct(v128.load(into, 64), factor, v128.load(row, 64)), 64);
  v128.store(into, addProduct(v128.load(into, 80), factor, v128.load(row, 80)), 80);
  v128.store(into, addProduct(v128.load(into, 96), factor, v128.load(row, 96)), 96);
}

export function dot(one: i32, other: i32): f32 {
  let even = f32x4.mul(v128.load(one, 112), v128.load(other, 112));
  let odd = f32x4.mul(v128.load(one), v128.load(other));
  even = addProduct(even, v128.load(one, 16), v128.load(other, 16));
  odd = addProduct(odd, v128.load(one, 32), v128.load(other, 32));
  even = addProduct(even, v128.load(one, 48), v128.load(other, 48));
  odd = addProduct(odd, v128.load(one, 64), v128.load(other, 64));
  even = addProduct(even, v128.load(one, 80), v128.load(other, 80));
  odd = addProduct(odd, v128.load(one, 96), v128.load(other, 96));
  const sum = f32x4.add(even, odd);
  const low = f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1);
  return low + (f32x4.extract_lane(sum, 2) + f32x4.extract_lane(sum, 3));
}

/** `into` becomes `slope` where `output` is above zero, and zero elsewhere. */
export function throughRelu(into: i32, slope: i32, output: i32): void {
  for (let at = 0; at < 128; at += 16)
    v128.store(into + at, v128.and(v128.load(slope + at), f32x4.gt(v128.load(output + at), f32x4.splat(0))));
}
