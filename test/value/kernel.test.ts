import '@tensorflow/tfjs-backend-cpu';
import '@tensorflow/tfjs-core/dist/register_all_gradients.js';
import * as tf from '@tensorflow/tfjs-core';
import { expect, test } from 'vitest';
import { createGame } from '../../env/index.ts';
import { makeModelFile, parseModelFile } from '../../models/index.ts';
import { makeGeometry } from '../../models/value/geometry.ts';
import * as kept from '../../models/value/kernel/scratch.ts';
import * as net from '../../models/value/layout.ts';
import * as at from '../../models/value/memory.ts';
import { makeValueModel } from '../../models/value/model.ts';
import { networkWith, ValueNetwork } from '../../models/value/network.ts';
import { builtIn } from '../../scenarios/index.ts';
import { turned } from '../support/mirror.ts';
import { play } from '../support/table.ts';
import { decisions, noisyModel, SCENARIOS } from './support.ts';

const model = noisyModel();
const { WIDTH } = net;

/** The rows that a fresh evaluation summed for each piece on the board. */
function tokensIn({ bytes }, state) {
  const words = new Int32Array(bytes.buffer);
  const list = (from, to) => [...new Uint16Array(bytes.buffer, from, (words[to / 4] - from) / 2)];
  return state.battle.profiles.flatMap(({ side }, piece) => {
    if (!state.isOnBoard(piece)) return [];
    const token = kept.tokenOf(piece);
    const own = list(token + kept.OWN_LIST, token + kept.OWN_END);
    return [
      { piece, moving: +(side === state.active), own, pairs: list(token + kept.PAIR_LIST, token + kept.PAIR_END) },
    ];
  });
}

function freshValue(network, state, seat = state.active) {
  network.kernel.forget();
  return network.value(state, seat);
}

test('an updated value is exactly the fresh one, and every row lies in its own part of the table', () => {
  const [updated, fresh] = [new ValueNetwork(model.weights), new ValueNetwork(model.weights)];
  const values = new Set();
  for (const scenario of SCENARIOS)
    for (const { state } of decisions(scenario, 1, 400)) {
      const seat = state.chooser;
      const value = freshValue(fresh, state, seat);
      if (updated.value(state, seat) !== value) expect.fail(`${scenario.name}, turn ${state.turn}`);
      values.add(value);
      if (state.turn % 8 !== 0) continue;
      for (const { own, pairs } of tokensIn(fresh, state))
        if (
          own.some((row) => row >= net.OFFSET_ROWS) ||
          pairs.some((row) => row < net.OFFSET_ROWS || row >= net.NEED_ROWS)
        )
          expect.fail(`${scenario.name} uses a row of another part`);
    }
  expect(values.size).toBeGreaterThan(200 * SCENARIOS.length);
});

test('the layout has room for the offsets in sight, and the scratch for the most pieces', () => {
  expect(
    makeGeometry()
      .subarray(at.OFFSET_OF, at.PLACE_OF)
      .reduce((a, b) => Math.max(a, b)),
  ).toBe(net.OFFSETS - 1);
  expect(kept.tokenOf(at.MOST_PIECES)).toBeLessThanOrEqual(at.PACKED);
  expect(net.ROW_COUNT).toBeLessThan(2 ** 16);
});

test.each(['akragas', 'baecula', 'zama-legion'])(
  'the logit and its gradient are those of TensorFlow.js: %s',
  async (id) => {
    await tf.setBackend('cpu');
    const network = new ValueNetwork(model.weights);
    const { state } = [...decisions(builtIn(id), 2, 150)].at(-1);
    const logit = freshValue(network, state);
    const tokens = tokensIn(network, state);
    network.kernel.backward(1);
    const gradient = network.floatsAt(at.GRADIENT);
    const list = new Uint16Array(network.bytes.buffer, kept.HEAD_LIST, 256);
    const headRows = [...list.subarray(0, list.indexOf(0))];
    const needs = [0, 1].map((place) => network.words[at.NEEDED + place]);
    const wear = tokens
      .filter(({ piece }) => !state.battle.isLeader(piece))
      .reduce((sum, { piece, moving }) => sum + (moving ? 1 : -1) * Math.max(0, 4 - state.blocks(piece)), 0);

    // Only the rows in use are given to tfjs, which keeps the test quick.
    const dense = Array.from({ length: net.ROW_COUNT - net.TABLE_ROWS }, (_, row) => net.TABLE_ROWS + row);
    const used = [...new Set([...tokens.flatMap(({ own, pairs }) => [...own, ...pairs]), ...headRows]), ...dense];
    const rowsOf = (numbers) => used.flatMap((row) => [...numbers.subarray(row * WIDTH, (row + 1) * WIDTH)]);
    const counts = (lists) =>
      tf.tensor2d(lists.map((rows) => used.map((row) => rows.filter((each) => each === row).length)));
    function reference(weights) {
      const block = (row, rows) => tf.slice(weights, [used.indexOf(row), 0], [rows, WIDTH]);
      const pools = [0, 1].map((moving) => {
        const lists = tokens.filter((token) => token.moving === moving).map(({ own, pairs }) => [...own, ...pairs]);
        const layer = net.PIECE_LAYER + moving * (WIDTH + 1);
        const hidden = tf.relu(tf.matMul(counts(lists), weights));
        return tf.sum(tf.relu(tf.add(tf.matMul(hidden, block(layer, WIDTH)), block(layer + WIDTH, 1))), 0, true);
      });
      const head = tf.add(
        tf.matMul(counts([headRows]), weights),
        tf.matMul(tf.mul(tf.concat(pools, 1), 0.2), block(net.HEAD_LAYER, 2 * WIDTH)),
      );
      const units = tf.concat([tf.slice(head, [0, 0], [1, 1]), tf.relu(tf.slice(head, [0, 1], [1, WIDTH - 1]))], 1);
      const material = 0.9 * (needs[1] - needs[0]) - 0.15 * wear;
      return tf.div(tf.add(tf.sum(tf.mul(units, block(net.OUTPUT_ROW, 1))), material), Math.sqrt(needs[0] + needs[1]));
    }
    const { value, grad } = tf.valueAndGrad(reference)(tf.tensor2d(rowsOf(model.weights), [used.length, WIDTH]));
    expect(logit).toBeCloseTo(value.dataSync()[0], 4);
    const [found, wanted] = [rowsOf(gradient), grad.dataSync()];
    expect(found.reduce((worst, slope, place) => Math.max(worst, Math.abs(slope - wanted[place])), 0)).toBeLessThan(
      1e-5,
    );
    expect(found.filter(Boolean).length).toBe(gradient.filter(Boolean).length);
    expect(found.filter(Boolean).length).toBeGreaterThan(2000);
  },
);

test('a battle turned round, with its names changed, has the same value from the other chair', () => {
  const network = new ValueNetwork(model.weights);
  for (const id of ['akragas', 'baecula', 'zama', 'lake-trasimenus']) {
    const [one, other] = [builtIn(id), turned(builtIn(id))].map((scenario) => createGame(scenario, { seed: 3 }).state);
    expect(other.active).toBe(1 - one.active);
    expect(network.value(other, other.active)).toBe(network.value(one, one.active));
  }
});

test('a piece is known by what it can do', () => {
  const network = new ValueNetwork(model.weights);
  const valueWith = (type) => {
    const { state } = play({ south: `D7 ${type}`, north: 'F7 MI' });
    return network.value(state, state.active);
  };
  expect(valueWith('LB')).toBe(valueWith('LS'));
  expect(valueWith('MI')).not.toBe(valueWith('HI'));
});

test('a model file holds it in under 4 MB', () => {
  const file = makeModelFile(model);
  expect(file.length).toBeLessThan(4e6);
  const read = parseModelFile(file);
  expect(read.architecture).toMatchObject(model.architecture);
  expect(Buffer.from(read.weights.buffer).equals(Buffer.from(model.weights.buffer))).toBe(true);
});

test('the players of one model share a kernel, until its weights are changed', () => {
  const { weights } = makeValueModel(1);
  const first = networkWith(weights);
  expect(networkWith(weights) === first).toBe(true);
  weights[weights.length - 1] += 1;
  expect(networkWith(weights) === first).toBe(false);
});
