import type { Network } from './ops.ts';

export interface ScorerOptions {
  /** Units in each hidden layer. */
  width: number;
  /** Hidden layers that each candidate passes through. */
  depth: number;
}

const RELU = { activation: 'relu' } as const;

/** Scores each legal action from its own features and the context, and values the position from all of them. */
export function candidateScorer({ width, depth }: ScorerOptions): Network {
  return (ops, { context, rows }) => {
    const situation = ops.dense('context', context, width, RELU);
    const shift = ops.toRows(ops.dense('shift', situation, width, { gain: 0.5 }));
    let candidates = ops.relu(ops.add(ops.dense('rows.0', rows, width), shift));
    for (let layer = 1; layer < depth; layer++) candidates = ops.dense(`rows.${layer}`, candidates, width, RELU);
    const options = ops.dense('options', ops.meanOfRows(candidates), width, { gain: 0.5 });
    const outlook = ops.relu(ops.add(ops.dense('outlook', situation, width), options));
    return {
      // Small starting weights make the first policy nearly uniform.
      logits: ops.dense('policy', candidates, 1, { gain: 0.01 }),
      values: ops.dense('value', outlook, 1, { gain: 0.1 }),
    };
  };
}
