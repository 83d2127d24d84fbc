import '@tensorflow/tfjs-backend-cpu';
// Registers the stock gradients.
import '@tensorflow/tfjs-layers';
import * as tf from '@tensorflow/tfjs-core';
import { expect, test } from 'vitest';
import { Rng } from '../../env/index.ts';
import { candidateScorer, layersOf, plainEvaluator, startingWeights } from '../../models/index.ts';
import { logSoftmax } from '../../models/policy.ts';
import { useBackend } from '../../models/tfjs/backend.tfjs.ts';
import { TunedNetwork } from '../../models/tfjs/tuned.tfjs.ts';
import { noLoss, ppoSlopes } from '../../training/learners/ppo/loss.ts';

const SIZES = { contextSize: 5, rowSize: 7 };
const LOSS = { clip: 0.2, entropy: 0.05, exploration: 0.03, valueWeight: 0.7 };
const COUNTS = [3, 1, 9, 2, 2, 5, 4, 1, 6, 3, 2, 2];
const SHAPES = [
  { width: 8, depth: 1 },
  { width: 10, depth: 2 },
  { width: 32, depth: 3, critic: 12 },
  { width: 6, pooling: true },
];

/** A user's network, in which each candidate also sees the mean of its rivals. */
function pooling(ops, { context, rows }) {
  const own = ops.dense('own', rows, 6, { activation: 'relu' });
  const whole = ops.relu(ops.add(ops.meanOfRows(own), ops.dense('context', context, 6)));
  return {
    logits: ops.dense('policy', ops.relu(ops.add(own, ops.toRows(whole))), 1),
    values: ops.dense('value', whole, 1),
  };
}

function fixture(shape) {
  const rng = new Rng(shape.width);
  const noise = (length) => Float32Array.from({ length }, () => 2 * rng.float() - 1);
  const network = shape.pooling ? pooling : candidateScorer(shape);
  const layers = layersOf(network, SIZES);
  const weights = startingWeights(layers, 1).map((weight) => weight + 0.3 * (rng.float() - 0.5));
  const rowsBefore = (end) => COUNTS.slice(0, end).reduce((a, b) => a + b, 0);
  const samples = {
    starts: Int32Array.from(COUNTS.keys(), rowsBefore),
    counts: Int32Array.from(COUNTS),
    rowCount: rowsBefore(),
    context: noise(COUNTS.length * SIZES.contextSize),
    rows: noise(rowsBefore() * SIZES.rowSize).map((value) => (Math.abs(value) < 0.3 ? 0 : value)),
    choices: Int32Array.from(COUNTS, (count) => rng.below(count)),
    logProbabilities: Float32Array.from(COUNTS, (count) => rng.float() - 0.5 - Math.log(count)),
    advantages: noise(COUNTS.length),
    returns: noise(COUNTS.length),
  };
  return { network, layers, weights, samples };
}

async function onWasm({ network, weights }, use) {
  await useBackend('wasm');
  await tf.setBackend('wasm');
  const tuned = new TunedNetwork(network, SIZES, weights);
  const result = use(tuned);
  tuned.dispose();
  return result;
}

/** The network and the PPO loss, in nothing but stock operations. */
function stockLoss({ network, layers, samples }, flat, exploration = LOSS.exploration) {
  const owners = tf.tensor1d(
    COUNTS.flatMap((count, decision) => Array(count).fill(decision)),
    'int32',
  );
  const ops = {
    dense(name, x, units, { activation } = {}) {
      const { inputs, weightAt, biasAt } = layers.find((layer) => layer.name === name);
      const weight = tf.reshape(tf.slice(flat, weightAt, inputs * units), [inputs, units]);
      const y = tf.add(tf.matMul(x, weight), tf.slice(flat, biasAt, units));
      return activation === 'relu' ? tf.relu(y) : y;
    },
    add: tf.add,
    relu: tf.relu,
    toRows: (x) => tf.gather(x, owners),
    meanOfRows: (x) => tf.stack(tf.split(x, COUNTS).map((rows) => tf.mean(rows, 0))),
  };
  const { logits, values } = network(ops, {
    context: tf.tensor(samples.context, [COUNTS.length, SIZES.contextSize]),
    rows: tf.tensor(samples.rows, [owners.size, SIZES.rowSize]),
  });
  const policyLosses = tf.split(tf.reshape(logits, [-1]), COUNTS).map((own, decision) => {
    const logs = tf.logSoftmax(own);
    const ratio = tf.exp(tf.sub(tf.slice(logs, samples.choices[decision], 1), samples.logProbabilities[decision]));
    const gains = [ratio, tf.clipByValue(ratio, 1 - LOSS.clip, 1 + LOSS.clip)];
    const gain = tf.minimum(...gains.map((factor) => tf.mul(factor, samples.advantages[decision])));
    const bonus = tf.sub(tf.mul(tf.mean(logs), exploration), tf.mul(tf.sum(tf.mul(tf.exp(logs), logs)), LOSS.entropy));
    return tf.neg(tf.add(bonus, tf.sum(gain)));
  });
  const squares = tf.sum(tf.square(tf.sub(tf.reshape(values, [-1]), samples.returns)));
  return tf.add(tf.addN(policyLosses), tf.mul(squares, LOSS.valueWeight / 2));
}

const largestGap = (a, b) => Math.max(...a.map((value, at) => Math.abs(value - b[at])));

test.each(SHAPES)('the tuned gradient on wasm equals the stock one on the cpu backend, %o', async (shape) => {
  const given = fixture(shape);
  const totals = noLoss();
  const tuned = await onWasm(given, (network) =>
    network.gradient(given.samples, (outputs) => ppoSlopes(outputs, given.samples, LOSS, totals)),
  );
  await tf.setBackend('cpu');
  const grad = tf.grad((flat) => stockLoss(given, flat))(tf.tensor1d(given.weights));
  const value = stockLoss(given, tf.tensor1d(given.weights), 0);

  expect(totals.clipped).toBeGreaterThan(0);
  expect(totals.clipped).toBeLessThan(COUNTS.length);
  const loss = totals.policy - LOSS.entropy * totals.entropy + LOSS.valueWeight * totals.value;
  expect(loss).toBeCloseTo(value.dataSync()[0], 3);
  for (const { weightAt, biasAt } of given.layers) expect(tuned.subarray(weightAt, biasAt).some(Boolean)).toBe(true);
  expect(largestGap(tuned, grad.dataSync())).toBeLessThan(1e-4);
});

test.each(SHAPES)('plain arrays give what wasm gives, %o', async (shape) => {
  const given = fixture(shape);
  const { context, rows, starts } = given.samples;
  const batched = await onWasm(given, (network) => network.predict(given.samples));
  const evaluate = plainEvaluator(given.network, SIZES, given.weights);
  for (const [at, count] of COUNTS.entries()) {
    const alone = evaluate({
      context: context.subarray(at * SIZES.contextSize),
      rows: rows.subarray(starts[at] * SIZES.rowSize),
      rowCount: count,
    });
    expect(largestGap(batched.logits.subarray(starts[at], starts[at] + count), alone.logits)).toBeLessThan(1e-5);
    expect(alone.values[0]).toBeCloseTo(batched.values[at], 5);
  }
});

test('gradient steps and predictions leave no tensor behind', async () => {
  const given = fixture(SHAPES[1]);
  const held = () => [tf.memory().numTensors, tf.backend().numDataIds()];
  await onWasm(given, () => {});
  const before = held();
  await onWasm(given, (network) => {
    for (let step = 0; step < 5; step++) {
      network.predict(given.samples);
      network.gradient(given.samples, (outputs) => ppoSlopes(outputs, given.samples, LOSS, noLoss()));
    }
  });
  expect(held()).toEqual(before);
});

test('the loss stays finite with one legal move and with extreme logits', () => {
  const totals = noLoss();
  const { logits, values } = ppoSlopes(
    { logits: Float32Array.of(1e30, 1e30, -1e30, -1e4, 1e4), values: new Float32Array(3) },
    {
      starts: Int32Array.of(0, 1, 3),
      counts: Int32Array.of(1, 2, 2),
      choices: Int32Array.of(0, 1, 1),
      logProbabilities: Float32Array.of(0, -1, -1),
      advantages: Float32Array.of(1, -1, 1),
      returns: Float32Array.of(1, -1, 1),
    },
    LOSS,
    totals,
  );
  expect([...logits, ...values, ...Object.values(totals)].every(Number.isFinite)).toBe(true);
  expect(logits[0]).toBe(0);
});

test('a temperature divides the logits', () => {
  const logits = Float32Array.of(99, Math.log(1), Math.log(3));
  logSoftmax(logits, 1, 3, 0.5);
  expect(largestGap([99, Math.log(0.1), Math.log(0.9)], logits)).toBeLessThan(1e-6);
});

test('a network whose parts do not fit is refused by name', () => {
  const mixed = (ops, { context, rows }) => ({ logits: ops.add(ops.dense('a', rows, 1), ops.dense('b', context, 1)) });
  expect(() => layersOf(mixed, SIZES)).toThrow('add needs 1 numbers a row, not 1 a decision.');
  const twins = (ops, { rows }) => ({ logits: ops.dense('a', ops.dense('a', rows, 2), 1) });
  expect(() => layersOf(twins, SIZES)).toThrow('Two layers are named "a".');
});
