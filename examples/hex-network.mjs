// A convolutional network over `planes`. Train it with `acies train --config examples/hex-network.yaml`.
const RELU = { activation: 'relu' };

export default {
  encoding: 'planes',
  network(ops, { context, rows, hexes }, { width, depth }) {
    const situation = ops.dense('context', context, width, RELU);
    let board = ops.relu(ops.add(ops.hexConv('hexes', hexes, width), ops.toHexes(situation)));
    for (let layer = 1; layer < depth; layer++)
      board = ops.add(board, ops.hexConv(`conv.${layer}`, board, width, RELU));
    const whole = ops.add(ops.meanOfHexes(board), situation);
    const action = ops.add(ops.dense('kind', rows, width), ops.add(ops.atActions(board), ops.toRows(whole)));
    return {
      logits: ops.dense('policy', ops.dense('action', action, width, RELU), 1, { gain: 0.1 }),
      values: ops.dense('value', whole, 1, { gain: 0.1 }),
    };
  },
};
