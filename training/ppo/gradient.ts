import { type Model, networkOf } from '../../models/model.ts';
import { TunedNetwork } from '../../models/tuned.tfjs.ts';
import { useBackend } from '../backend.ts';
import type { Backend } from '../settings.ts';
import { type LossSettings, type LossTotals, noLoss, ppoSlopes, type Samples } from './loss.ts';

export interface GradientTask extends LossSettings {
  backend: Backend;
  model: Model;
  samples: Samples;
}

/** Lends a model's network on a backend for the length of `use`. */
export async function withNetwork<Result>(
  { backend, model: { architecture, weights } }: { backend: Backend; model: Model },
  use: (network: TunedNetwork) => Result,
): Promise<Result> {
  await useBackend(backend);
  const network = new TunedNetwork(networkOf(architecture), architecture, weights);
  try {
    return use(network);
  } finally {
    network.dispose();
  }
}

/** The gradient of one shard of a minibatch, as a sum over its decisions. */
export function shardGradient(task: GradientTask): Promise<{ gradient: Float32Array; totals: LossTotals }> {
  return withNetwork(task, (network) => {
    const totals = noLoss();
    const gradient = network.gradient(task.samples, (outputs) => ppoSlopes(outputs, task.samples, task, totals));
    return { gradient, totals };
  });
}
