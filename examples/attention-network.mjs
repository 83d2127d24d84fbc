// Attention over `pieces`. Train it with `acies train --config examples/attention-network.yaml`.
const RELU = { activation: 'relu' };

function attention(ops, name, asking, asked, width) {
  const [query, key, value] = [asking, asked, asked].map((x, part) =>
    ops.dense(`${name}.${['query', 'key', 'value'][part]}`, ops.normalise(x), width, { gain: 1 }),
  );
  return ops.add(asking, ops.attend(query, key, value));
}

export default {
  encoding: 'pieces',
  network(ops, { context, rows, pieces, rowPieces, rowTargets }, { width, depth }) {
    const situation = ops.dense('context', context, width, RELU);
    let army = ops.relu(ops.add(ops.dense('pieces', pieces, width), ops.repeat(situation, 'piece')));
    for (let layer = 1; layer < depth; layer++) {
      army = attention(ops, `pieces.${layer}`, army, army, width);
      army = ops.add(army, ops.dense(`pieces.${layer}`, ops.normalise(army), width, RELU));
    }
    // Each action reads its own piece and its target, and then asks about all the others.
    const concerned = ops.concat(ops.gather(army, rowPieces), ops.gather(army, rowTargets));
    const action = ops.dense('rows', ops.concat(rows, concerned), width, RELU);
    const informed = ops.dense('action', attention(ops, 'rows', action, army, width), width, RELU);
    const whole = ops.dense('outlook', ops.concat(ops.mean(army), situation), width, RELU);
    return {
      logits: ops.dense('policy', informed, 1, { gain: 0.1 }),
      values: ops.dense('value', whole, 1, { gain: 0.1 }),
    };
  },
};
