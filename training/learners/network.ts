// A model's network with its gradient, for tasks. It stands apart so that the package's types do not need those of tfjs.
import { networkOf } from '../../models/model.ts';
import { openRawNetwork } from '../../models/own-code.node.ts';
import { fitsSimd, SimdNetwork } from '../../models/simd/network.ts';
import type { TrainableNetwork } from '../../models/tfjs/tuned.tfjs.ts';
import type { NetworkTask } from '../learner.ts';

const loadRuntime = () =>
  Promise.all([import('../../models/tfjs/backend.tfjs.ts'), import('../../models/tfjs/tuned.tfjs.ts')]);
/** Only a thread that needs it loads tfjs, and it does so once. */
let runtime: ReturnType<typeof loadRuntime> | undefined;

async function openInTfjs({ backend, model, code = {} }: NetworkTask): Promise<TrainableNetwork> {
  const { architecture, weights } = model;
  runtime ??= loadRuntime();
  const [{ useAnyBackend, useBackend }, { TunedNetwork }] = await runtime;
  await (backend ? useBackend(backend) : useAnyBackend());
  return architecture.tfjs
    ? openRawNetwork(architecture, weights, code)
    : new TunedNetwork(networkOf(architecture), architecture, weights);
}

/** Lends a model's network for the length of `use`. Without a backend, it takes the one that this thread has, or wasm. */
export async function withNetwork<Result>(
  task: NetworkTask,
  use: (network: TrainableNetwork) => Result,
): Promise<Result> {
  const isSimd = task.backend !== 'tensorflow' && fitsSimd(task.model.architecture);
  // No other task may come between the making of a SimdNetwork and its disposal, so nothing is awaited there.
  const network = isSimd ? new SimdNetwork(task.model) : await openInTfjs(task);
  try {
    return use(network);
  } finally {
    network.dispose();
  }
}
