// Dense layers in AssemblyScript. Matrices are given by their addresses, and hold 32-bit floats line by line.
// Most features and half of the hidden units are zero, so only the others are visited. Every sum runs in the order that
// TensorFlow.js uses, and so gives the same bits.

function nonZero(at: i32): v128 {
  return f32x4.ne(v128.load(at), f32x4.splat(0));
}

/** A bit for each of up to 64 numbers that is not zero. It reads up to 15 numbers past the last. */
function usedOf(numbers: i32, count: i32): u64 {
  let used: u64 = 0;
  for (let first = 0; first < count && first < 64; first += 16) {
    const at = numbers + (first << 2);
    const high = i16x8.narrow_i32x4_s(nonZero(at + 32), nonZero(at + 48));
    const low = i16x8.narrow_i32x4_s(nonZero(at), nonZero(at + 16));
    used |= u64(i8x16.bitmask(i8x16.narrow_i16x8_s(low, high))) << u64(first);
  }
  return count < 64 ? used & ((u64(1) << u64(count)) - 1) : used;
}

function plusProduct(sum: v128, factor: v128, value: v128): v128 {
  return f32x4.add(sum, f32x4.mul(factor, value));
}

/** For 32 units, which stay in registers: `y` becomes `start` plus each used input times its row, and at least `floor`. */
function sumWide(y: i32, start: i32, x: i32, used: u64, rows: i32, stride: i32, floor: v128): void {
  let h = v128.load(start, 112);
  let a = v128.load(start);
  let b = v128.load(start, 16);
  let c = v128.load(start, 32);
  let d = v128.load(start, 48);
  let e = v128.load(start, 64);
  let f = v128.load(start, 80);
  let g = v128.load(start, 96);
  for (let left = used; left !== 0; left &= left - 1) {
    const input = i32(ctz(left));
    const factor = v128.load32_splat(x + (input << 2));
    const row = rows + input * stride;
    h = plusProduct(h, factor, v128.load(row, 112));
    a = plusProduct(a, factor, v128.load(row));
    b = plusProduct(b, factor, v128.load(row, 16));
    c = plusProduct(c, factor, v128.load(row, 32));
    d = plusProduct(d, factor, v128.load(row, 48));
    e = plusProduct(e, factor, v128.load(row, 64));
    f = plusProduct(f, factor, v128.load(row, 80));
    g = plusProduct(g, factor, v128.load(row, 96));
  }
  v128.store(y, f32x4.max(h, floor), 112);
  v128.store(y, f32x4.max(a, floor));
  v128.store(y, f32x4.max(b, floor), 16);
  v128.store(y, f32x4.max(c, floor), 32);
  v128.store(y, f32x4.max(d, floor), 48);
  v128.store(y, f32x4.max(e, floor), 64);
  v128.store(y, f32x4.max(f, floor), 80);
  v128.store(y, f32x4.max(g, floor), 96);
}

/** The same for four units, which it returns. */
function sumNarrow(start: i32, x: i32, used: u64, rows: i32, stride: i32, floor: v128): v128 {
  let sum = v128.load(start);
  for (let left = used; left !== 0; left &= left - 1) {
    const input = i32(ctz(left));
    sum = plusProduct(sum, v128.load32_splat(x + (input << 2)), v128.load(rows + input * stride));
  }
  return f32x4.max(sum, floor);
}

/** `y = max(floor, x · weight + bias)`. */
export function dense(y: i32, x: i32, lines: i32, inputs: i32, weight: i32, bias: i32, units: i32, floor: f32): void {
  const stride = units << 2;
  for (let line = 0; line < lines; line++)
    for (let first = 0; first < inputs; first += 64) {
      const from = x + ((line * inputs + first) << 2);
      const to = y + line * stride;
      const used = usedOf(from, inputs - first);
      const start = first === 0 ? bias : to;
      const rows = weight + first * stride;
      const least = f32x4.splat(first + 64 < inputs ? -Infinity : floor);
      let at = 0;
      for (; at + 128 <= stride; at += 128) sumWide(to + at, start + at, from, used, rows + at, stride, least);
      for (; at + 16 <= stride; at += 16)
        v128.store(to + at, sumNarrow(start + at, from, used, rows + at, stride, least));
      for (; at < stride; at += 4)
        v128.store32_lane(to + at, sumNarrow(start + at, from, used, rows + at, stride, least), 0);
    }
}

/** Adds 32 slopes, times each used input, to that input's row. */
function spreadWide(rows: i32, stride: i32, x: i32, used: u64, dy: i32): void {
  const h = v128.load(dy, 112);
  const a = v128.load(dy);
  const b = v128.load(dy, 16);
  const c = v128.load(dy, 32);
  const d = v128.load(dy, 48);
  const e = v128.load(dy, 64);
  const f = v128.load(dy, 80);
  const g = v128.load(dy, 96);
  for (let left = used; left !== 0; left &= left - 1) {
    const input = i32(ctz(left));
    const factor = v128.load32_splat(x + (input << 2));
    const row = rows + input * stride;
    v128.store(row, plusProduct(v128.load(row, 112), factor, h), 112);
    v128.store(row, plusProduct(v128.load(row), factor, a));
    v128.store(row, plusProduct(v128.load(row, 16), factor, b), 16);
    v128.store(row, plusProduct(v128.load(row, 32), factor, c), 32);
    v128.store(row, plusProduct(v128.load(row, 48), factor, d), 48);
    v128.store(row, plusProduct(v128.load(row, 64), factor, e), 64);
    v128.store(row, plusProduct(v128.load(row, 80), factor, f), 80);
    v128.store(row, plusProduct(v128.load(row, 96), factor, g), 96);
  }
}

/** Adds `from` times `factor` to `into`. */
function addScaled(into: i32, from: i32, factor: f32, bytes: i32): void {
  let at = 0;
  for (; at + 16 <= bytes; at += 16)
    v128.store(into + at, plusProduct(v128.load(into + at), f32x4.splat(factor), v128.load(from + at)));
  for (; at < bytes; at += 4) store<f32>(into + at, load<f32>(into + at) + factor * load<f32>(from + at));
}

/** Adds a layer's gradient, which is `xᵀ · dy` and then the sum of the lines of `dy`. */
export function addGradient(gradient: i32, x: i32, lines: i32, inputs: i32, dy: i32, units: i32): void {
  const stride = units << 2;
  const wide = stride & ~127;
  for (let line = 0; line < lines; line++) {
    const slopes = dy + line * stride;
    addScaled(gradient + inputs * stride, slopes, 1, stride);
    if (units === 1) addScaled(gradient, x + ((line * inputs) << 2), load<f32>(slopes), inputs << 2);
    else
      for (let first = 0; first < inputs; first += 64) {
        const from = x + ((line * inputs + first) << 2);
        const used = usedOf(from, inputs - first);
        const rows = gradient + first * stride;
        for (let at = 0; at < wide; at += 128) spreadWide(rows + at, stride, from, used, slopes + at);
        for (let left = wide < stride ? used : 0; left !== 0; left &= left - 1) {
          const input = i32(ctz(left));
          addScaled(rows + input * stride + wide, slopes + wide, load<f32>(from + (input << 2)), stride - wide);
        }
      }
  }
}

export function transpose(into: i32, matrix: i32, lines: i32, columns: i32): void {
  for (let line = 0; line < lines; line++)
    for (let column = 0; column < columns; column++)
      store<f32>(into + ((column * lines + line) << 2), load<f32>(matrix + ((line * columns + column) << 2)));
}

// These three take four numbers at a time, and so may write up to three past the last.

export function add(y: i32, a: i32, b: i32, count: i32): void {
  for (let at = 0; at < count << 2; at += 16) v128.store(y + at, f32x4.add(v128.load(a + at), v128.load(b + at)));
}

export function relu(y: i32, x: i32, count: i32): void {
  for (let at = 0; at < count << 2; at += 16) v128.store(y + at, f32x4.max(v128.load(x + at), f32x4.splat(0)));
}

/** `dx` becomes `dy` where `y` is above zero, and zero elsewhere. */
export function whereActive(dx: i32, dy: i32, y: i32, count: i32): void {
  for (let at = 0; at < count << 2; at += 16)
    v128.store(dx + at, v128.and(v128.load(dy + at), f32x4.gt(v128.load(y + at), f32x4.splat(0))));
}

/** Writes each line of `x` as many times as `counts` says. */
export function repeat(y: i32, x: i32, lines: i32, columns: i32, counts: i32): void {
  const stride = columns << 2;
  let to = y;
  for (let line = 0; line < lines; line++)
    for (let left = load<i32>(counts + (line << 2)); left > 0; left--, to += stride)
      for (let at = 0; at < stride; at += 16) v128.store(to + at, v128.load(x + line * stride + at));
}

/** The reverse of `repeat`: adds up the lines that came from each. */
export function sumRepeats(dx: i32, dy: i32, lines: i32, columns: i32, counts: i32): void {
  const stride = columns << 2;
  let from = dy;
  memory.fill(dx, 0, lines * stride);
  for (let line = 0; line < lines; line++)
    for (let left = load<i32>(counts + (line << 2)); left > 0; left--, from += stride)
      addScaled(dx + line * stride, from, 1, stride);
}
