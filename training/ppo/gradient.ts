import { type Model, networkOf, type OwnCode } from '../../models/model.ts';
import { openRawNetwork } from '../../models/own-code.node.ts';
import { useBackend } from '../../models/tfjs/backend.tfjs.ts';
import { type TrainableNetwork, TunedNetwork } from '../../models/tfjs/tuned.tfjs.ts';
import type { Parcel } from '../parcel.ts';
import type { Settings } from '../settings.ts';
import { type LossSettings, type LossTotals, noLoss, ppoSlopes, type Samples } from './loss.ts';

/** What a task needs to run the network. */
export interface NetworkTask {
  backend: Settings['backend'];
  model: Model;
  code?: OwnCode;
}

export interface GradientTask extends NetworkTask, LossSettings {
  parcel: Parcel<Samples>;
}

/** Lends a model's network on a backend for the length of `use`. */
export async function withNetwork<Result>(
  { backend, model: { architecture, weights }, code = {} }: NetworkTask,
  use: (network: TrainableNetwork) => Result,
): Promise<Result> {
  await useBackend(backend);
  const network = architecture.tfjs
    ? await openRawNetwork(architecture, weights, code)
    : new TunedNetwork(networkOf(architecture), architecture, weights);
  try {
    return use(network);
  } finally {
    network.dispose();
  }
}

/** The gradient of one shard of a minibatch, as a sum over its decisions. */
export function shardGradient(task: GradientTask): Promise<{ gradient: Float32Array; totals: LossTotals }> {
  const samples = task.parcel.content;
  return withNetwork(task, (network) => {
    const totals = noLoss();
    const gradient = network.gradient(samples, (outputs) => ppoSlopes(outputs, samples, task, totals));
    return { gradient, totals };
  });
}
