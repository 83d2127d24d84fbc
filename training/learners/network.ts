// A model's network in TensorFlow.js, for tasks. It stands apart so that the package's types do not need those of tfjs.
import { networkOf } from '../../models/model.ts';
import { openRawNetwork } from '../../models/own-code.node.ts';
import type { TrainableNetwork } from '../../models/tfjs/tuned.tfjs.ts';
import type { NetworkTask } from '../learner.ts';

const loadRuntime = () =>
  Promise.all([import('../../models/tfjs/backend.tfjs.ts'), import('../../models/tfjs/tuned.tfjs.ts')]);
/** Only a thread that computes loads tfjs, and it does so once. */
let runtime: ReturnType<typeof loadRuntime> | undefined;

/** Lends a model's network for the length of `use`. Without a backend, it takes the one that this thread has, or wasm. */
export async function withNetwork<Result>(
  { backend, model: { architecture, weights }, code = {} }: NetworkTask,
  use: (network: TrainableNetwork) => Result,
): Promise<Result> {
  runtime ??= loadRuntime();
  const [{ useAnyBackend, useBackend }, { TunedNetwork }] = await runtime;
  await (backend ? useBackend(backend) : useAnyBackend());
  const network = architecture.tfjs
    ? await openRawNetwork(architecture, weights, code)
    : new TunedNetwork(networkOf(architecture), architecture, weights);
  try {
    return use(network);
  } finally {
    network.dispose();
  }
}
