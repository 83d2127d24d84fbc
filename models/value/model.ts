// A value network as a model: its tensors, and its first weights.

import { Rng } from '../../env/random.ts';
import { inputSizes } from '../inputs.ts';
import type { Model } from '../model.ts';
import * as net from './layout.ts';

const { WIDTH } = net;

/** The tensors of a model file, each with the row at which it starts. */
const PARTS = { table: 0, piece: net.PIECE_LAYER, head: net.HEAD_LAYER, output: net.OUTPUT_ROW };

export const VALUE_TENSORS = Object.entries(PARTS).map(([name, row], place, all) => {
  const end = all[place + 1]?.[1] ?? net.ROW_COUNT;
  return { name, shape: [end - row, WIDTH], start: row * WIDTH, end: end * WIDTH };
});

/** Most rows start at zero, so that one which training never meets says nothing. */
function startingWeights(seed: number): Float32Array {
  const rng = new Rng(seed);
  const weights = new Float32Array(net.WEIGHT_COUNT);
  function spread(first: number, rows: number, size: number, mean = 0): void {
    for (let at = first * WIDTH; at < (first + rows) * WIDTH; at++) weights[at] = mean + (2 * rng.float() - 1) * size;
  }
  for (let body = 0; body < 2 * net.BUILDS; body++) {
    const first = net.BODY_ROWS + body * net.CONDITIONS;
    const likeness = Array.from({ length: WIDTH }, () => 0.15 + (2 * rng.float() - 1) * 0.4);
    spread(first, net.CONDITIONS, 0.25);
    for (let at = 0; at < net.CONDITIONS * WIDTH; at++) weights[first * WIDTH + at] += likeness[at % WIDTH];
  }
  for (let moving = 0; moving < 2; moving++)
    spread(net.PIECE_LAYER + moving * (WIDTH + 1), WIDTH, Math.sqrt(4 / WIDTH));
  spread(net.HEAD_LAYER, 2 * WIDTH, 0.125);
  spread(net.OUTPUT_ROW, 1, 0.02);
  // The head's linear unit carries the pieces straight to the output, and starts small.
  for (let input = 0; input < 2 * WIDTH; input++) weights[(net.HEAD_LAYER + input) * WIDTH] *= 0.2;
  weights[net.OUTPUT_ROW * WIDTH] = 1;
  return weights;
}

/** It reads what `pieces` holds, packed into a word for each piece. */
export function makeValueModel(seed: number): Model {
  const architecture = { width: WIDTH, depth: 2, value: net.VALUE_LAYOUT, ...inputSizes('pieces') };
  return { architecture, weights: startingWeights(seed) };
}
