// Every operation, in every runtime, on real positions.

import { expect, test } from 'vitest';
import { HEX_COUNT, hexName, parseHex, Rng, registerObservation } from '../../env/index.ts';
import { sliceOf } from '../../env/observations/batch.ts';
import attention from '../../examples/attention-network.mjs';
import hex from '../../examples/hex-network.mjs';
import { bind } from '../../models/bind.ts';
import { makeGraphModel } from '../../models/export/graph-model.ts';
import { makeOnnx } from '../../models/export/onnx.ts';
import { layersOf, makeModel, makeModelFile, networkOf, parseModelFile, plainEvaluator } from '../../models/index.ts';
import { spaceOf } from '../../models/inputs.ts';
import { batchOf, lossGradient } from '../../training/index.ts';
import { asTrained, largestGap, openGraphModel, openOnnx, realPositions, tensorsOf } from '../agents/export/support.ts';
import { everyOperation } from '../support/every-operation.mjs';
import sparse from '../support/sparse.mjs';

const views = (await realPositions(400)).filter((_view, at) => at % 13 === 0);

registerObservation(sparse);

/** Its layers have the names of ports, and characters that mean something in a tfjs graph. */
function pooling(ops, { context, rows }) {
  const own = ops.dense('logits', rows, 6, { activation: 'relu' });
  const whole = ops.relu(ops.add(ops.meanOfRows(own), ops.dense('^context:1', context, 6)));
  return { logits: ops.dense('a.b', ops.add(own, ops.toRows(whole)), 1), values: ops.dense('a/b', whole, 1) };
}
const apart = (ops, { context, rows }) => ({ logits: ops.dense('a', rows, 1), values: ops.dense('b', context, 1) });

const NETWORKS = Object.entries({
  'the candidate scorer': {},
  'a network that pools its rows': { network: pooling },
  'a network that leaves inputs unused': { network: apart, encoding: 'pieces' },
  'a hex network': hex,
  'attention over pieces': attention,
  'every general operation': { network: everyOperation, encoding: 'sparse' },
});

/** As read from its file, with no weight at 0. */
function modelOf(options) {
  const rng = new Rng(1);
  const { architecture, weights } = makeModel({ ...options, width: 8, depth: 2, seed: 2 });
  return parseModelFile(
    makeModelFile({ architecture, weights: weights.map((weight) => weight + 0.2 * (rng.float() - 0.4)) }),
  );
}

function plainly({ architecture, weights }, batch) {
  const evaluate = plainEvaluator(networkOf(architecture), architecture, weights);
  const each = Array.from(batch.counts, (count, slot) => {
    const { logits, values } = evaluate(sliceOf(spaceOf(architecture), batch, slot, slot + 1));
    return { logits: [...logits.subarray(0, count)], value: values[0] };
  });
  return { logits: each.flatMap(({ logits }) => logits), value: each.map(({ value }) => value) };
}

test.each(NETWORKS)(
  'plain arrays, wasm and both graph formats agree on %s, for one decision or many',
  async (_, options) => {
    const model = modelOf(options);
    const files = makeGraphModel(model, {});
    const graphModel = await openGraphModel((file) => (file === 'model.json' ? files.json : files.weights));
    const onnx = await openOnnx(makeOnnx(model, {}));
    const [odd, even] = [1, 0].map((rest) => views.find(({ state }) => state.turn % 2 === rest));
    for (const some of [views, [odd], [even]]) {
      const batch = batchOf(model, some);
      const expected = plainly(model, batch);
      const tensors = tensorsOf(model, batch);
      for (const found of [await asTrained(model, batch), await onnx(tensors), graphModel.run(tensors)])
        expect(largestGap(found, expected)).toBeLessThan(2e-5);
    }
  },
);

test.each(NETWORKS)('the gradient of a custom loss on %s matches finite differences', async (_, options) => {
  const model = modelOf(options);
  const batch = batchOf(
    model,
    views.filter((_view, at) => at % 7 === 1),
  );
  const lossOf = ({ logits, logProbabilities, value }, at) =>
    -logProbabilities[at % logits.length] + logits[0] ** 2 / 10 + (value - 0.3) ** 2;
  function plainLoss(weights) {
    const { logits: all, value } = plainly({ ...model, weights }, batch);
    return value.reduce((sum, own, at) => {
      const logits = all.slice(batch.starts[at], batch.starts[at] + batch.counts[at]);
      const logTotal = Math.log(logits.reduce((total, logit) => total + Math.exp(logit), 0));
      return sum + lossOf({ logits, logProbabilities: logits.map((logit) => logit - logTotal), value: own }, at);
    }, 0);
  }
  const { gradient, loss } = await lossGradient(model, batch, lossOf);
  const { weights, architecture } = model;
  expect(loss).toBeCloseTo(plainLoss(weights), 3);
  for (const { name, weightAt, end } of layersOf(networkOf(architecture), architecture)) {
    const own = gradient.subarray(weightAt, end).map(Math.abs);
    const at = weightAt + own.indexOf(Math.max(...own));
    const [up, down] = [1e-3, -1e-3].map((change) => plainLoss(weights.with(at, weights[at] + change)));
    expect((up - down) / 2e-3 / gradient[at], name).toBeCloseTo(1, 1);
  }
});

test('a hex sees itself and its six neighbours, and an action sees the hex that it names', () => {
  const model = modelOf(hex);
  /** The hexes that the network gathers, read by a runtime whose values are lists of lines. */
  function gathered(view, use) {
    const { rows } = batchOf(model, [view]);
    const each =
      (change) =>
      (x, ...rest) =>
        x.map((line, at) => line.map((number, column) => change(number, rest, at, column)));
    const kernels = {
      columns: (x, start, end) => x.map((line) => line.slice(start, end)),
      unfold: () => Array.from({ length: HEX_COUNT }, (_, at) => [at]),
      constant: (table, width) =>
        Array.from({ length: table.length / width }, (_, at) => [...table.subarray(at * width, (at + 1) * width)]),
      scale: each((number, [factor, offset = 0]) => factor * number + offset),
      add: each((number, [b], at, column) => number + b[at][column]),
      multiply: each((number, [b], at, column) => number * b[at][column]),
      gather: (x, places) => places.map((line) => line.map((place) => hexName(x[Math.round(place)]?.[0]))),
    };
    const { rowSize } = model.architecture;
    const lines = Array.from({ length: view.actionCount }, (_, at) => [
      ...rows.subarray(at * rowSize, (at + 1) * rowSize),
    ]);
    return bind((ops, { hexes }) => use(ops, hexes), kernels, model.architecture)({ context: [[]], rows: lines });
  }
  const around = gathered(views[0], (ops, hexes) => ops.neighbours(hexes));
  expect(around[parseHex('E7')]).toEqual(['E7', 'E8', 'F7', 'F6', 'E6', 'D6', 'D7']);
  expect(around[parseHex('A1')]).toEqual(['A1', 'A2', 'B1', 'off', 'off', 'off', 'off']);
  const souths = views.filter(({ side }) => side === 'south');
  const named = souths.flatMap((view) =>
    view.legalActions().map((action) => view.describe(action).match(/[A-I]\d+$/)?.[0] ?? 'off'),
  );
  expect(new Set(named).size).toBeGreaterThan(10);
  expect(souths.flatMap((view) => gathered(view, (ops, hexes) => ops.atActions(hexes)).flat())).toEqual(named);
});

test.each([
  ['reads "pieces", but its encoding has only context, rows', 'candidates', (ops, { pieces }) => ops.mean(pieces)],
  ['has no axis "piece"', 'candidates', (ops, { context }) => ops.mean(ops.repeat(context, 'piece'))],
  ['multiply needs 1 numbers a row, not 1 a piece', 'pieces', (ops, x) => ops.mean(ops.multiply(x.rows, x.pieceHexes))],
  ['places from the inputs', 'pieces', (ops, x) => ops.mean(ops.gather(x.pieces, ops.dense('at', x.rows, 1)))],
  ['columns cannot take 3 up to 900', 'pieces', (ops, { context }) => ops.columns(context, 3, 900)],
  ['scale is used wrongly', 'pieces', (ops, { context }) => ops.scale(context)],
])('a network is refused: %s', (cause, encoding, summary) => {
  const network = (ops, inputs) => ({
    logits: ops.dense('p', inputs.rows, 1),
    values: ops.dense('v', summary(ops, inputs), 1),
  });
  expect(() => makeModel({ encoding, network })).toThrow(cause);
});
