const SLAB_BYTES = 1 << 17;

let slab = new ArrayBuffer(0);
let used = 0;

/**
 * Zeroed cells cut from a shared buffer, which is many times quicker than a buffer of their own.
 * Copy them with `slice` before sending them to another thread, or the whole slab goes too.
 */
export function carve(count: number): Int16Array {
  const bytes = (2 * count + 15) & ~15;
  if (used + bytes > slab.byteLength) {
    slab = new ArrayBuffer(SLAB_BYTES);
    used = 0;
  }
  used += bytes;
  return new Int16Array(slab, used - bytes, count);
}
