import type { Network } from './ops.ts';

export interface ScorerOptions {
  /** Units in each hidden layer. */
  width: number;
  /** Hidden layers that each candidate passes through. */
  depth: number;
  /** Units in each of two layers that value the position apart from the policy. With none, the two share a layer. */
  critic?: number;
}

const RELU = { activation: 'relu' } as const;

/** Scores each legal action from its own features and the context, and values the position from the context. */
export function candidateScorer({ width, depth, critic }: ScorerOptions): Network {
  return (ops, { context, rows }) => {
    const situation = ops.dense('context', context, width, RELU);
    const shift = ops.toRows(ops.dense('shift', situation, width, { gain: 0.5 }));
    let candidates = ops.relu(ops.add(ops.dense('rows.0', rows, width), shift));
    for (let layer = 1; layer < depth; layer++) candidates = ops.dense(`rows.${layer}`, candidates, width, RELU);
    const outlook = ops.dense(
      'outlook',
      critic ? ops.dense('critic', context, critic, RELU) : situation,
      critic || width,
      RELU,
    );
    return {
      // Small starting weights make the first policy close to uniform.
      logits: ops.dense('policy', candidates, 1, { gain: 0.3 }),
      values: ops.dense('value', outlook, 1, { gain: 0.1 }),
    };
  };
}
