// What a network is made of. Every value is a matrix with a line for each entry of one axis, and no operation lets one
// decision see another. A runtime implements the kernels once, and can then run any network over any observation.

export type Activation = 'relu' | 'none';

/** The name of a ragged axis, such as `action` or `piece`, or the number of lines that every decision has. */
export type Axis = string | number;

export interface DenseOptions {
  activation?: Activation;
  /** Scales the starting weights, which have a standard deviation of `gain / √inputs`. By default √2. */
  gain?: number;
}

/** `Value` is the runtime's own kind of matrix. */
export interface Kernels<Value> {
  /** `activation(x · weight + bias)`, with the learned tensors `NAME.weight` and `NAME.bias`. */
  dense(name: string, x: Value, units: number, options?: DenseOptions): Value;
  /** Of two values with the same shape. */
  add(a: Value, b: Value): Value;
  /** Number by number. If `b` has one column, it multiplies each of `a`'s. */
  multiply(a: Value, b: Value): Value;
  /** The product of each line of `a` with the same line of `b`: one number a line. */
  dot(a: Value, b: Value): Value;
  /** `factor · x + offset`. */
  scale(x: Value, factor: number, offset?: number): Value;
  relu(x: Value): Value;
  /** Gives each line a mean of 0 and a variance of 1. */
  normalise(x: Value): Value;
  /** The columns from `start` up to `end`. */
  columns(x: Value, start: number, end: number): Value;
  /** Two values of one axis, side by side. */
  concat(a: Value, b: Value): Value;
  /** Repeats each decision's one line along an axis. */
  repeat(perDecision: Value, axis: Axis): Value;
  /** Adds up each decision's lines into one. */
  sum(x: Value): Value;
  /** Averages each decision's lines into one, which is 0 if it has none. */
  mean(x: Value): Value;
  /** For each column, the softmax over a decision's lines. */
  softmax(x: Value): Value;
  /** For each number in `places`, that line of `x` within the same decision, side by side. A place that is no line gives zeros. */
  gather(x: Value, places: Value): Value;
  /** For each query, the mean of its decision's values, weighted by the softmax of `query · key / √columns`. */
  attend(queries: Value, keys: Value, values: Value): Value;
  /** Cuts each decision's one line into so many. */
  unfold(perDecision: Value, lines: number): Value;
  /** The same lines for every decision. */
  constant(table: Float32Array, columns: number): Value;
}

export const NORMALISE_EPSILON = 1e-5;

export interface Ops<Value> extends Omit<Kernels<Value>, 'constant'> {
  /** Repeats each decision's line for every one of its legal actions. */
  toRows(perDecision: Value): Value;
  /** Averages each decision's rows into one line. */
  meanOfRows(perRow: Value): Value;
  /** Repeats each decision's line for every hex. */
  toHexes(perDecision: Value): Value;
  /** Averages each decision's hexes into one line. */
  meanOfHexes(perHex: Value): Value;
  /** For each row of `planes`, the line of the hex that its action names; zeros for a card or a button. */
  atActions(perHex: Value): Value;
  /** Each hex's line and those of its six neighbours, side by side; zeros beyond the edge. */
  neighbours(perHex: Value): Value;
  /** A dense layer over each hex and its six neighbours, with the same weights all over the board. */
  hexConv(name: string, perHex: Value, units: number, options?: DenseOptions): Value;
}

/** The observation's tensors by name. Every observation that a network reads has `context` and `rows`; `planes` adds `hexes`. */
export type Inputs<Value> = Record<string, Value>;

export interface Outputs<Value> {
  /** One number a row. Illegal actions have no row, so there is nothing left to mask. */
  logits: Value;
  /** One number a decision: the result that the acting side expects, from -1 to 1. */
  values: Value;
}

export type Network = <Value>(ops: Ops<Value>, inputs: Inputs<Value>) => Outputs<Value>;
