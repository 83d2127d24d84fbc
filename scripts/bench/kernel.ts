import * as tf from '@tensorflow/tfjs-core';
import { useBackend } from '../../models/tfjs/backend.tfjs.ts';
import { type Benchmark, perSecond } from './benchmark.ts';

/** The most that training could get from one core: a plain product, with its inputs already on the backend. */
export const kernel: Benchmark = async ({ seconds }) => {
  await useBackend('wasm');
  const lines = 8192;
  return [32, 64, 256].map((width) => {
    const [x, weight] = [tf.ones([lines, width]), tf.ones([width, width])];
    const flops = perSecond(seconds, () => {
      tf.matMul(x, weight).dispose();
      return 2 * lines * width * width;
    });
    tf.dispose([x, weight]);
    return { name: `wasm matMul, width ${width}`, value: flops / 1e9, unit: 'GFLOP/s' };
  });
};
