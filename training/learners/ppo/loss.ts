import type { Batch } from '../../../env/observations/batch.ts';
import { clamp } from '../../../env/sums.ts';
import type { Outputs } from '../../../models/ops.ts';
import { logSoftmax } from '../../../models/policy.ts';
import type { NetworkTask } from '../../learner.ts';
import { gradientsIn, type Portion, type ShardGradient } from '../minibatches.ts';
import { withNetwork } from '../network.ts';

/** What a rollout notes for the loss. Each array has a number for every decision. */
export type Notes = {
  /** Which of its decision's rows was taken, counted from 0. */
  choices: Int32Array;
  logProbabilities: Float32Array;
  advantages: Float32Array;
  returns: Float32Array;
};

/** Decisions to learn from. */
export type Samples = Batch & Notes;

export interface LossSettings {
  clip: number;
  entropy: number;
  exploration: number;
  valueWeight: number;
}

/** Sums over decisions. */
export interface LossTotals {
  decisions: number;
  policy: number;
  value: number;
  entropy: number;
  kl: number;
  clipped: number;
}

export function noLoss(): LossTotals {
  return { decisions: 0, policy: 0, value: 0, entropy: 0, kl: 0, clipped: 0 };
}

/**
 * The PPO loss: the clipped surrogate, less `entropy` times the entropy and `exploration` times the mean
 * log-probability, plus `valueWeight` times half the squared error of the value. Replaces each output by the slope of
 * the loss there, and adds the parts of the loss to `totals`.
 */
export function ppoSlopes(
  { logits, values }: Outputs<Float32Array>,
  { starts, counts, choices, logProbabilities, advantages, returns }: Samples,
  settings: LossSettings,
  totals: LossTotals,
): Outputs<Float32Array> {
  for (let decision = 0; decision < choices.length; decision++) {
    const start = starts[decision];
    const end = start + counts[decision];
    const taken = start + choices[decision];
    logSoftmax(logits, start, end);
    let entropy = 0;
    for (let row = start; row < end; row++) entropy -= Math.exp(logits[row]) * logits[row];

    const logRatio = logits[taken] - logProbabilities[decision];
    const ratio = Math.exp(logRatio);
    const gain = ratio * advantages[decision];
    const clippedGain = clamp(ratio, 1 - settings.clip, 1 + settings.clip) * advantages[decision];
    const pull = gain <= clippedGain ? gain : 0;
    const floor = settings.exploration / (end - start);
    for (let row = start; row < end; row++)
      logits[row] =
        Math.exp(logits[row]) * (pull + settings.exploration + settings.entropy * (logits[row] + entropy)) - floor;
    logits[taken] -= pull;

    const error = values[decision] - returns[decision];
    values[decision] = settings.valueWeight * error;

    totals.decisions++;
    totals.policy -= Math.min(gain, clippedGain);
    totals.value += (error * error) / 2;
    totals.entropy += entropy;
    totals.kl += ratio - 1 - logRatio;
    totals.clipped += +(Math.abs(ratio - 1) > settings.clip);
  }
  return { logits, values };
}

export type GradientTask = NetworkTask & LossSettings & Portion<Samples>;

/** The gradient of each shard's part of a minibatch, as a sum over its decisions. */
export function shardGradients(task: GradientTask): Promise<ShardGradient<LossTotals>[]> {
  return withNetwork(task, (network) =>
    gradientsIn(task, (samples) => {
      const totals = noLoss();
      const gradient = network.gradient(samples, (outputs) => ppoSlopes(outputs, samples, task, totals));
      return { gradient, totals };
    }),
  );
}
