import { expect, test } from 'vitest';
import { createGame, hexName, parseHex, Rng } from '../../env/index.ts';
import own from '../../examples/hex-network.mjs';
import { networkOfGraph, traceNetwork } from '../../models/graph.ts';
import { AROUND, actionLines, neighbourLines } from '../../models/hex-links.ts';
import { inputSizes, layersOf, plainEvaluator, startingWeights } from '../../models/index.ts';
import { inputWriter, targetFor } from '../../models/inputs.ts';
import { useBackend } from '../../models/tfjs/backend.tfjs.ts';
import { TunedNetwork } from '../../models/tfjs/tuned.tfjs.ts';
import { loadScenario } from '../../scenarios/index.ts';

const sizes = inputSizes('planes');
const rng = new Rng(1);
const game = createGame(await loadScenario('baecula'), { seed: 1 });
const decisions = Array.from({ length: 4 }, () => {
  const { context, rows, ...rest } = targetFor(sizes);
  const count = inputWriter('planes')(game.look(), { context, rows, ...rest });
  const texts = game.legalActions().map((action) => game.describe(action));
  game.step(game.legalActions()[0]);
  return { context, rows: rows.slice(0, count * sizes.rowSize), count, texts };
});
const batch = {
  context: Float32Array.from(decisions.flatMap(({ context }) => [...context])),
  rows: Float32Array.from(decisions.flatMap(({ rows }) => [...rows])),
  starts: Int32Array.from({ length: 5 }, (_, end) =>
    decisions.slice(0, end).reduce((sum, { count }) => sum + count, 0),
  ),
};

test('a hex sees itself and its six neighbours, and an action sees the hex that it names', () => {
  const around = (name) =>
    [
      ...neighbourLines(1)
        .subarray(parseHex(name) * AROUND)
        .subarray(0, AROUND),
    ].map(hexName);
  expect(around('E7')).toEqual(['E7', 'E8', 'F7', 'F6', 'E6', 'D6', 'D7']);
  expect(around('A1')).toEqual(['A1', 'A2', 'B1', 'off', 'off', 'off', 'off']);
  const named = decisions.flatMap(({ texts }) => texts.map((text) => text.match(/[A-I]\d+$/)?.[0] ?? 'off'));
  expect(named.filter((name) => name !== 'off').length).toBeGreaterThan(2);
  expect([...actionLines(batch, sizes.rowSize)].map((line) => hexName(line % 113))).toEqual(named);
});

test('P21: on wasm, the hex operations give what plain arrays do, and gradients that match finite differences', async () => {
  const network = networkOfGraph(traceNetwork((ops, inputs) => own.network(ops, inputs, { width: 5, depth: 2 })));
  const layers = layersOf(network, sizes);
  const weights = startingWeights(layers, 1).map((weight) => weight + 0.2 * (rng.float() - 0.3));
  const plainOutputs = (tried) => {
    const evaluate = plainEvaluator(network, sizes, tried);
    const each = decisions.map(({ context, rows, count }) => {
      const { logits, values } = evaluate(context, rows, count);
      return { logits: [...logits.subarray(0, count)], value: values[0] };
    });
    return [...each.flatMap(({ logits }) => logits), ...each.map(({ value }) => value)];
  };
  await useBackend('wasm');
  const tuned = new TunedNetwork(network, sizes, weights);
  const { logits, values } = tuned.predict(batch);
  expect([...logits, ...values]).toEqual(plainOutputs(weights).map((output) => expect.closeTo(output, 3)));

  const slopes = Float32Array.from({ length: logits.length + values.length }, () => rng.float() - 0.5);
  const gradient = tuned.gradient(batch, () => ({
    logits: slopes.slice(0, logits.length),
    values: slopes.slice(logits.length),
  }));
  tuned.dispose();
  for (const { name, weightAt, end } of layers) {
    const own = gradient.subarray(weightAt, end);
    const at = weightAt + own.findIndex((slope) => Math.abs(slope) === Math.max(...own.map(Math.abs)));
    const lossAt = (change) =>
      plainOutputs(weights.with(at, weights[at] + change)).reduce(
        (sum, output, place) => sum + output * slopes[place],
        0,
      );
    expect((lossAt(1e-3) - lossAt(-1e-3)) / 2e-3 / gradient[at], name).toBeCloseTo(1, 1);
  }
});
