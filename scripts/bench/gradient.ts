import * as tf from '@tensorflow/tfjs-core';
import { layers } from '@tensorflow/tfjs-layers';
import { CANDIDATE_LAYOUT } from '../../env/encodings/candidates.ts';
import type { Batch } from '../../models/batch.ts';
import { type Architecture, networkOf } from '../../models/model.ts';
import { type Kernels, opsOn } from '../../models/ops.ts';
import { lineOps } from '../../models/tfjs/lines.tfjs.ts';
import type { Loss } from '../../models/tfjs/tuned.tfjs.ts';
import { shardGradient } from '../../training/ppo/gradient.ts';
import { noLoss, ppoSlopes } from '../../training/ppo/loss.ts';
import { createLearner } from '../../training/ppo/ppo.ts';
import { rollout } from '../../training/ppo/rollout.ts';
import { parseSettings } from '../../training/settings.ts';
import { type Benchmark, median, secondsFor } from './benchmark.ts';

const DECISIONS = 1024;

/**
 * A gradient step of the same network on stock layers. Stock wasm has no gradient for ragged rows, so it borrows ours
 * and our loss: padding the rows would make it several times slower.
 */
function stockGradient(architecture: Architecture, batch: Batch, loss: Loss): () => void {
  const { context, rows } = batch;
  const built: Record<string, ReturnType<typeof layers.dense>> = {};
  const matrix = (data: Float32Array, columns: number) => tf.tensor2d(data, [data.length / columns, columns]);
  const along = (x: tf.Tensor2D, slopes: Float32Array) => tf.sum(tf.mul(x, matrix(slopes, 1)));
  const forward = (lines: ReturnType<typeof lineOps>) => {
    const kernels: Kernels<tf.Tensor2D> = {
      ...lines,
      add: tf.add,
      relu: tf.relu,
      dense(name, x, units, { activation = 'none' } = {}) {
        built[name] ??= layers.dense({ units, activation: activation === 'relu' ? 'relu' : 'linear' });
        return built[name].apply(x) as tf.Tensor2D;
      },
    };
    const inputs = { context: matrix(context, architecture.contextSize), rows: matrix(rows, architecture.rowSize) };
    return networkOf(architecture)(opsOn(kernels), { ...inputs, hexes: inputs.context });
  };
  // Layers make their variables at their first use.
  tf.tidy(() => void forward(lineOps(batch, architecture.rowSize, false)));
  return () =>
    tf.tidy(() => {
      const lines = lineOps(batch, architecture.rowSize, true);
      const { grads } = tf.variableGrads(() => {
        const { logits, values } = forward(lines);
        const slopes = loss({ logits: logits.dataSync<'float32'>(), values: values.dataSync<'float32'>() });
        return tf.add(along(logits, slopes.logits), along(values, slopes.values));
      });
      for (const gradient of Object.values(grads)) gradient.dataSync();
    });
}

/** One shard of real decisions at width 64, tuned and stock in turn. */
export const gradient: Benchmark = async ({ scenarios, seconds }) => {
  const settings = parseSettings({ width: 64 });
  const { model, tables } = createLearner(settings, CANDIDATE_LAYOUT);
  const arena = { set: { scenarios, plugins: [] }, maxTurns: settings.maxTurns };
  const { parcels } = await rollout({
    ...settings,
    model,
    arena,
    table: tables[0],
    past: [],
    steps: 8 * DECISIONS,
    minibatches: 8,
  });
  const [parcel] = parcels.filter((each) => each !== undefined);
  const samples = parcel.content;
  const stockStep = stockGradient(model.architecture, samples, (outputs) =>
    ppoSlopes(outputs, samples, settings, noLoss()),
  );
  const rounds: { tuned: number; stock: number }[] = [];
  while (rounds.length < 5 + 15 * seconds) {
    const tuned = await secondsFor(() => shardGradient({ ...settings, model, parcel }));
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
