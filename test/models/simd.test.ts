import { expect, test } from 'vitest';
import { createGame, Rng } from '../../env/index.ts';
import { makeModel } from '../../models/index.ts';
import { networkOf } from '../../models/model.ts';
import { fitsSimd, SimdNetwork } from '../../models/simd/network.ts';
import { useBackend } from '../../models/tfjs/backend.tfjs.ts';
import { TunedNetwork } from '../../models/tfjs/tuned.tfjs.ts';
import { loadScenario } from '../../scenarios/index.ts';
import { batchOf } from '../../training/learners/gradient.ts';

const rng = new Rng(1);
const game = createGame(await loadScenario('akragas'), { seed: 1 });
const views = Array.from({ length: 60 }, () => {
  game.step(rng.pick(game.legalActions()));
  return game.look();
});

const slopes = ({ logits, values }) => ({ logits: logits.map(Math.sin), values: values.map(Math.cos) });
// Zeros of either sign count as one.
const numbers = (floats) => Array.from(floats, (number: number) => number + 0);

test.each([
  { width: 32, depth: 2 },
  { width: 1, depth: 1 },
  { width: 7, depth: 3, critic: 38 },
  { width: 64, depth: 3, critic: 96, encoding: 'tactics' },
])('the kernel gives the outputs and the gradient of TensorFlow.js, bit for bit: %j', async (shape) => {
  await useBackend('wasm');
  const model = makeModel({ ...shape, seed: 2 });
  model.weights = model.weights.map((weight) => weight || rng.float() / 4);
  expect(fitsSimd(model.architecture)).toBe(true);
  const ours = new SimdNetwork(model);
  const theirs = new TunedNetwork(networkOf(model.architecture), model.architecture, model.weights);
  for (const batch of [views, views.slice(0, 1), views.slice(7, 10)].map((some) => batchOf(model, some))) {
    for (const output of ['logits', 'values'])
      expect(numbers(ours.predict(batch)[output])).toEqual(numbers(theirs.predict(batch)[output]));
    expect(numbers(ours.gradient(batch, slopes))).toEqual(numbers(theirs.gradient(batch, slopes)));
  }
  for (const network of [ours, theirs]) network.dispose();
});

test('a batch of another encoding is refused', () => {
  const network = new SimdNetwork(makeModel({ seed: 1 }));
  expect(() => network.predict(batchOf(makeModel({ encoding: 'tactics', seed: 1 }), views))).toThrow('does not fit');
  network.dispose();
});
