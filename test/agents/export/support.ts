import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadGraphModel } from '@tensorflow/tfjs-converter';
import * as tf from '@tensorflow/tfjs-core';
import * as ort from 'onnxruntime-web';
import { aggressor, exportJs } from '../../../agents/index.ts';
import { createGame, Rng } from '../../../env/index.ts';
import { feedsOf } from '../../../models/export/ports.ts';
import { networkOf } from '../../../models/index.ts';
import { spaceOf } from '../../../models/inputs.ts';
import { useBackend } from '../../../models/tfjs/backend.tfjs.ts';
import { TunedNetwork } from '../../../models/tfjs/tuned.tfjs.ts';
import { BUILT_IN_IDS, loadScenario } from '../../../scenarios/index.ts';
import { newFolder } from '../../training/support.ts';

ort.env.wasm.numThreads = 1;

/** Every third decision of games between aggressors, as many from each battle. */
export async function realPositions(count) {
  const [views, rng] = [[], new Rng(1)];
  for (const [place, id] of BUILT_IN_IDS.entries()) {
    const scenario = await loadScenario(id);
    let game = createGame(scenario);
    for (let step = 0; views.length < ((place + 1) * count) / BUILT_IN_IDS.length; step++) {
      if (!game.toAct) game = createGame(scenario, { seed: step });
      if (step % 3 === 0) views.push(game.look());
      game.step(aggressor.act(game.look(), rng));
    }
  }
  return views;
}

export { batchOf } from '../../../training/index.ts';

/** A batch as the exports take it. */
export const tensorsOf = ({ architecture }, batch) => feedsOf(spaceOf(architecture), batch);

/** What the runtime that trains gives. */
export async function asTrained({ architecture, weights }, batch) {
  await useBackend('wasm');
  const network = new TunedNetwork(networkOf(architecture), architecture, weights);
  const { logits, values } = network.predict(batch);
  network.dispose();
  return { logits: [...logits], value: [...values] };
}

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));

export async function openOnnx(bytes) {
  const session = await ort.InferenceSession.create(bytes);
  return async (tensors) => {
    const feeds = mapValues(tensors, ({ type, data, shape }) => new ort.Tensor(type, data, shape));
    return mapValues(await session.run(feeds), ({ data }) => [...data]);
  };
}

/** `read` gives the contents of a file in the model's folder. */
export async function openGraphModel(read) {
  await useBackend('wasm');
  const fetchFunc = async (url) => new Response(read(url.split('/').at(-1)));
  const model = await loadGraphModel('model/model.json', { fetchFunc });
  const run = (tensors) => {
    const inputs = mapValues(tensors, ({ type, data, shape }) => tf.tensor(data, shape, type));
    const outputs = model.predict(inputs);
    const numbers = mapValues(outputs, (tensor) => [...tensor.dataSync()]);
    tf.dispose([inputs, outputs]);
    return numbers;
  };
  return { run, metadata: model.metadata };
}

/** NaN if either has one, or if they differ in length. */
export function largestGap(found, expected) {
  const [ours, theirs] = [found, expected].map(({ logits, value }) => [logits, value].flat());
  if (ours.length !== theirs.length) return Number.NaN;
  return ours.reduce((gap, number, at) => Math.max(gap, Math.abs(number - theirs[at])), 0);
}

export async function importExport(model, options) {
  const file = join(newFolder(), 'opponent.mjs');
  writeFileSync(file, await exportJs(model, options));
  return import(file);
}
