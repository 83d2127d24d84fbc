export type Activation = 'relu' | 'none';

/**
 * What a network is made of. Every value is a matrix with one line for each decision or one for each candidate row.
 * A runtime implements these operations once and can then run any network; `Value` is its own kind of matrix.
 */
export interface Ops<Value> {
  /** `activation(x · weight + bias)`, with the learned tensors `NAME.weight` and `NAME.bias`. */
  dense(name: string, x: Value, units: number, options?: DenseOptions): Value;
  /** Of two values with the same shape. */
  add(a: Value, b: Value): Value;
  relu(x: Value): Value;
  /** Repeats each decision's line for every one of its candidates. */
  toRows(perDecision: Value): Value;
  /** Averages each decision's candidates into one line. */
  meanOfRows(perRow: Value): Value;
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
}

export interface Outputs<Value> {
  /** One number a row. Illegal actions have no row, so there is nothing left to mask. */
  logits: Value;
  /** One number a decision: the result that the acting side expects, from -1 to 1. */
  values: Value;
}

export type Network = <Value>(ops: Ops<Value>, inputs: Inputs<Value>) => Outputs<Value>;
