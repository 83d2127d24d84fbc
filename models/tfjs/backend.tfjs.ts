import '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';
import { InputError, messageOf } from '../../env/errors.ts';
import { importInstalled } from '../../env/package.node.ts';

type Backend = 'wasm' | 'tensorflow';

const ADDON = '@tensorflow/tfjs-node';

/** The addon can load and still fail at its first operation, as it does on Node 23 and later. */
async function startAddon(load: () => Promise<unknown>): Promise<void> {
  try {
    await load();
    if (!(await tf.setBackend('tensorflow'))) throw new Error('it did not start');
    const [product] = tf.tidy(() => tf.matMul([[1, 2]], [[3], [4]]).dataSync());
    if (product !== 11) throw new Error('it gave a wrong matrix product');
  } catch (error) {
    await tf.setBackend('wasm');
    throw new InputError(
      `The tensorflow backend needs a working ${ADDON}: ${messageOf(error).split('\n')[0]}\n` +
        `Get it with "npm install ${ADDON}" (Node 20 or 22; it has no binary for Linux on Arm), or leave out --backend.`,
    );
  }
}

async function start(backend: Backend, loadAddon: () => Promise<unknown>): Promise<void> {
  tf.enableProdMode();
  if (backend === 'tensorflow') await startAddon(loadAddon);
  else if (!(await tf.setBackend('wasm'))) throw new Error('The wasm backend of TensorFlow.js did not start.');
}

/** Tasks on one thread share a start, because tfjs abandons one that another overtakes. */
let latest: { backend: Backend; started: Promise<void> } | undefined;

export function useBackend(backend: Backend, loadAddon = () => importInstalled(ADDON)): Promise<void> {
  if (latest?.backend !== backend) {
    const started = start(backend, loadAddon).catch((error) => {
      latest = undefined;
      throw error;
    });
    latest = { backend, started };
  }
  return latest.started;
}

/** The backend that this thread has started, or else wasm. */
export function useAnyBackend(): Promise<void> {
  return useBackend(latest?.backend ?? 'wasm');
}
