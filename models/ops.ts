export type Activation = 'relu' | 'none';

/**
 * What a network is made of. Every value is a matrix with one line for each decision, candidate row or hex.
 * A runtime implements these operations once and can then run any network; `Value` is its own kind of matrix.
 */
export interface Kernels<Value> {
  /** `activation(x · weight + bias)`, with the learned tensors `NAME.weight` and `NAME.bias`. */
  dense(name: string, x: Value, units: number, options?: DenseOptions): Value;
  /** Of two values with the same shape. */
  add(a: Value, b: Value): Value;
  relu(x: Value): Value;
  /** Repeats each decision's line for every one of its candidates. */
  toRows(perDecision: Value): Value;
  /** Averages each decision's candidates into one line. */
  meanOfRows(perRow: Value): Value;
  /** Repeats each decision's line for every hex. */
  toHexes(perDecision: Value): Value;
  /** Averages each decision's hexes into one line. */
  meanOfHexes(perHex: Value): Value;
  /** For each candidate, the line of the hex that its action names; zeros for a card or a button. */
  atActions(perHex: Value): Value;
  /** Each hex's line and those of its six neighbours, side by side; zeros beyond the edge. */
  neighbours(perHex: Value): Value;
}

export interface Ops<Value> extends Kernels<Value> {
  /** A dense layer over each hex and its six neighbours, with the same weights all over the board. */
  hexConv(name: string, perHex: Value, units: number, options?: DenseOptions): Value;
}

/** Adds the operations that are made of others. */
export function opsOn<Value>(kernels: Kernels<Value>): Ops<Value> {
  const hexConv: Ops<Value>['hexConv'] = (name, x, units, options) =>
    kernels.dense(name, kernels.neighbours(x), units, options);
  return Object.assign(kernels, { hexConv });
}

export interface DenseOptions {
  activation?: Activation;
  /** Scales the starting weights, which have a standard deviation of `gain / √inputs`. By default √2. */
  gain?: number;
}

export interface Inputs<Value> {
  /** One line a decision. */
  context: Value;
  /** One line for each legal action of each decision. */
  rows: Value;
  /** One line for each hex of each decision. Only the `planes` encoding has them. */
  hexes: Value;
}

export interface Outputs<Value> {
  /** One number a row. Illegal actions have no row, so there is nothing left to mask. */
  logits: Value;
  /** One number a decision: the result that the acting side expects, from -1 to 1. */
  values: Value;
}

export type Network = <Value>(ops: Ops<Value>, inputs: Inputs<Value>) => Outputs<Value>;
