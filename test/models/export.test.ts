import { expect, test } from 'vitest';
import { Rng } from '../../env/index.ts';
import hexNetwork from '../../examples/hex-network.mjs';
import { makeGraphModel } from '../../models/export/graph-model.ts';
import { makeOnnx } from '../../models/export/onnx.ts';
import { traceNetwork } from '../../models/graph.ts';
import { createModel, inputSizes } from '../../models/index.ts';
import {
  asTrained,
  batchOf,
  largestGap,
  openGraphModel,
  openOnnx,
  realPositions,
  tensorsOf,
} from '../agents/export/support.ts';

const SIZE = { width: 8, depth: 2 };

/** Its layers have the names of ports, and characters that mean something in a tfjs graph. */
function pooling(ops, { context, rows }) {
  const own = ops.dense('logits', rows, 6, { activation: 'relu' });
  const whole = ops.relu(ops.add(ops.meanOfRows(own), ops.dense('^context:1', context, 6)));
  return { logits: ops.dense('a.b', ops.add(own, ops.toRows(whole)), 1), values: ops.dense('a/b', whole, 1) };
}
const apart = (ops, { context, rows }) => ({ logits: ops.dense('a', rows, 1), values: ops.dense('b', context, 1) });

const ARCHITECTURES = {
  'the candidate scorer': inputSizes(),
  'a network that pools its rows': { ...inputSizes(), graph: traceNetwork(pooling) },
  'a network that leaves an input unused': { ...inputSizes(), graph: traceNetwork(apart) },
  'the candidate scorer on planes': inputSizes('planes'),
  'a hex network': { ...inputSizes('planes'), graph: traceNetwork((...given) => hexNetwork.network(...given, SIZE)) },
};
const views = await realPositions(60);

test.each(Object.keys(ARCHITECTURES))('both graph formats compute %s, for one decision or many', async (name) => {
  const rng = new Rng(1);
  const { architecture, weights } = createModel({ ...SIZE, ...ARCHITECTURES[name] }, 1);
  const model = { architecture, weights: weights.map((weight) => weight + 0.2 * (rng.float() - 0.5)) };
  const files = makeGraphModel(model, {});
  const graphModel = await openGraphModel((file) => (file === 'model.json' ? files.json : files.weights));
  for (const run of [await openOnnx(makeOnnx(model, {})), graphModel.run])
    for (const some of [views, views.slice(7, 8)]) {
      const batch = batchOf(model, some);
      expect(largestGap(await run(tensorsOf(batch)), await asTrained(model, batch))).toBeLessThan(1e-5);
    }
});
