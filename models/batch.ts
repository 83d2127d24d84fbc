/** Decisions side by side, with no padding: decision `n` owns the rows from `starts[n]` up to `starts[n + 1]`. */
export interface Batch {
  context: Float32Array;
  rows: Float32Array;
  starts: Int32Array;
}
