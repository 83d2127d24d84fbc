// A network with every operation, over the observation in sparse.mjs.
export function everyOperation(ops, { context, rows, things, rowThings }) {
  const situation = ops.dense('context', context, 4);
  const each = ops.normalise(ops.add(ops.dense('things', things, 4), ops.repeat(situation, 'thing')));
  const shares = ops.softmax(ops.dot(each, ops.dense('query', each, 4)));
  const pooled = ops.concat(ops.sum(ops.multiply(each, shares)), ops.mean(ops.multiply(each, ops.softmax(each))));
  const halves = ops.mean(ops.dense('halves', ops.unfold(ops.concat(pooled, situation), 2), 3, { activation: 'relu' }));
  const asked = ops.attend(ops.dense('rows', rows, 2), ops.columns(each, 1, 3), each);
  const action = ops.concat(ops.scale(asked, 0.5, 1), ops.concat(ops.gather(each, rowThings), ops.toRows(halves)));
  return {
    logits: ops.dense('policy', action, 1),
    values: ops.dense('value', ops.add(halves, ops.columns(pooled, 0, 3)), 1),
  };
}

export default { encoding: 'sparse', network: everyOperation };
