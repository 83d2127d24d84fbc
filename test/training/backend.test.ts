import { MathBackendCPU } from '@tensorflow/tfjs-backend-cpu';
import * as tf from '@tensorflow/tfjs-core';
import { expect, test } from 'vitest';
import { InputError } from '../../env/index.ts';
import { useBackend } from '../../models/tfjs/backend.tfjs.ts';

const standIn = async () => tf.registerBackend('tensorflow', () => new MathBackendCPU(), 0);

test('a missing addon is refused with the way to get it', async () => {
  const refusal = useBackend('tensorflow', () => Promise.reject(new Error('Cannot find package')));
  await expect(refusal).rejects.toThrow(InputError);
  await expect(refusal).rejects.toThrow(/Cannot find package\n.*npm install @tensorflow\/tfjs-node/);
});

test('an addon that loads but cannot compute is refused, and wasm goes on working', async () => {
  await expect(useBackend('tensorflow', standIn)).rejects.toThrow(/Kernel 'BatchMatMul' not registered/);
  expect(tf.getBackend()).toBe('wasm');
});

test('an addon that passes a real operation is used', async () => {
  tf.copyRegisteredKernels('cpu', 'tensorflow');
  await useBackend('tensorflow', async () => {});
  expect(tf.getBackend()).toBe('tensorflow');
});
