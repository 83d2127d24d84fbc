import * as tf from '@tensorflow/tfjs-core';
import { InputError } from '../../env/errors.ts';
import type { Batch } from '../../env/observations/batch.ts';
import { CANDIDATE_LAYOUT } from '../../env/observations/candidates.ts';
import { bind } from '../../models/bind.ts';
import { type Architecture, networkOf } from '../../models/model.ts';
import type { Kernels } from '../../models/ops.ts';
import { useBackend } from '../../models/tfjs/backend.tfjs.ts';
import { tfjsKernels } from '../../models/tfjs/kernels.tfjs.ts';
import type { Matrix, Value } from '../../models/tfjs/step.tfjs.ts';
import { type Slopes, upload } from '../../models/tfjs/tuned.tfjs.ts';
import { createLearner } from '../../training/learners/ppo/any-game.ts';
import { noLoss, ppoSlopes, shardGradients } from '../../training/learners/ppo/loss.ts';
import { rollout } from '../../training/learners/ppo/rollout.ts';
import type { PpoOwn } from '../../training/learners/ppo/settings.ts';
import { parseSettings } from '../../training/learners/registry.ts';
import { type Benchmark, median, secondsFor } from './benchmark.ts';

const DECISIONS = 1024;

/**
 * A gradient step of the same network on stock layers. Stock wasm has no gradient for ragged rows, so it borrows ours
 * and our loss: padding the rows would make it several times slower.
 */
async function stockGradient(architecture: Architecture, batch: Batch, loss: Slopes): Promise<() => void> {
  const { layers } = await import('@tensorflow/tfjs-layers').catch(() => {
    throw new InputError(
      'This benchmark compares with stock layers. Get them with "npm install @tensorflow/tfjs-layers".',
    );
  });
  const built: Record<string, ReturnType<typeof layers.dense>> = {};
  const learned = ({ axis }: Value, tensor: unknown) => ({ tensor: tensor as Matrix, axis, isLearned: true });
  const along = ({ tensor }: Value, slopes: Float32Array) => tf.sum(tf.mul(tensor, tf.tensor2d(slopes, tensor.shape)));
  const forward = () => {
    const kernels: Kernels<Value> = {
      ...tfjsKernels(batch, () => []),
      add: (a, b) => learned(a, tf.add(a.tensor, b.tensor)),
      relu: (x) => learned(x, tf.relu(x.tensor)),
      dense(name, x, units, { activation = 'none' } = {}) {
        built[name] ??= layers.dense({ units, activation: activation === 'relu' ? 'relu' : 'linear' });
        return learned(x, built[name].apply(x.tensor));
      },
    };
    return bind(networkOf(architecture), kernels, architecture)(upload(batch, architecture));
  };
  // Layers make their variables at their first use.
  tf.tidy(() => void forward());
  return () =>
    tf.tidy(() => {
      const { grads } = tf.variableGrads(() => {
        const { logits, values } = forward();
        const slopes = loss({
          logits: logits.tensor.dataSync<'float32'>(),
          values: values.tensor.dataSync<'float32'>(),
        });
        return tf.add(along(logits, slopes.logits), along(values, slopes.values));
      });
      for (const gradient of Object.values(grads)) gradient.dataSync();
    });
}

/** One shard of real decisions at width 64, tuned and stock in turn. */
export const gradient: Benchmark = async ({ scenarios, seconds }) => {
  const settings = parseSettings<PpoOwn>({ width: 64 });
  const { model, tables } = createLearner(settings, CANDIDATE_LAYOUT);
  const arena = { set: { scenarios, plugins: [] }, maxTurns: settings.maxTurns };
  const { parcels } = await rollout({
    ...settings,
    model,
    arena,
    past: [],
    shards: [{ ...settings, table: tables[0], steps: 8 * DECISIONS }],
    minibatches: 8,
  });
  const [parcel] = parcels.filter((each) => each !== undefined);
  const [samples] = parcel.content;
  await useBackend('wasm');
  const stockStep = await stockGradient(model.architecture, samples, (outputs) =>
    ppoSlopes(outputs, samples, settings, noLoss()),
  );
  const rounds: { tuned: number; stock: number }[] = [];
  while (rounds.length < 5 + 15 * seconds) {
    const tuned = await secondsFor(() => shardGradients({ ...settings, model, parcel }));
    rounds.push({ tuned, stock: await secondsFor(stockStep) });
  }
  const rate = (kind: 'tuned' | 'stock') => DECISIONS / median(rounds.map((round) => round[kind]));
  return [
    { name: 'Gradient step, width 64, tuned', value: rate('tuned'), unit: 'decisions/s' },
    { name: 'Gradient step, width 64, stock layers', value: rate('stock'), unit: 'decisions/s' },
    {
      name: 'Gradient step, tuned over stock',
      value: median(rounds.map(({ tuned, stock }) => stock / tuned)),
      unit: 'times',
    },
  ];
};
