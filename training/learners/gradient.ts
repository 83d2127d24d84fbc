// What a user's learner needs of a network: batches, predictions, and the gradient of a loss.

import { InputError } from '../../env/errors.ts';
import type { View } from '../../env/game/view.ts';
import { type Batch, sliceOf } from '../../env/observations/batch.ts';
import { type Features, inputsFor } from '../../models/inputs.ts';
import type { Model } from '../../models/model.ts';
import type { Outputs } from '../../models/ops.ts';
import type { NetworkTask } from '../learner.ts';
import { withNetwork } from './network.ts';

/** Views as a model reads them. Each must have a decision to make. */
export function batchOf({ architecture }: Model, views: readonly View[], features?: Features): Batch {
  if (views.length === 0 || views.some(({ actionCount }) => !actionCount))
    throw new InputError('A batch takes one view or more, each from `game.look()` at a decision.');
  const { space, allocate, encode } = inputsFor(architecture, features);
  const batch = allocate(views.length);
  for (const [slot, view] of views.entries()) encode(view, batch, slot);
  return sliceOf(space, batch);
}

/** What the network says of one decision. */
export interface Prediction {
  /** For each legal action, in the view's order. */
  logits: Float64Array;
  logProbabilities: Float64Array;
  value: number;
}

/** The loss of the batch's decision with this number. */
export type Loss = (prediction: Prediction, decision: number) => number;

const NUDGE = 1e-5;

/** A decision's loss. Its slopes, which are central differences in doubles, replace its outputs. */
function differentiate(loss: Loss, decision: number, logits: Float32Array, values: Float32Array): number {
  const top = Math.max(...logits);
  const logTotal = top + Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit - top), 0));
  const usual = Float64Array.from(logits);
  const value = values[decision];
  const nudged = { logits: usual.slice(), logProbabilities: usual.slice(), value };
  function lossWith(row: number, change: number, valueChange: number): number {
    const shift = logTotal + Math.log1p(Math.exp(usual[row] - logTotal) * Math.expm1(change));
    for (let at = 0; at < usual.length; at++) {
      nudged.logits[at] = usual[at] + (at === row ? change : 0);
      nudged.logProbabilities[at] = nudged.logits[at] - shift;
    }
    nudged.value = value + valueChange;
    return loss(nudged, decision);
  }
  for (let row = 0; row < usual.length; row++)
    logits[row] = (lossWith(row, NUDGE, 0) - lossWith(row, -NUDGE, 0)) / (2 * NUDGE);
  values[decision] = (lossWith(0, 0, NUDGE) - lossWith(0, 0, -NUDGE)) / (2 * NUDGE);
  return lossWith(0, 0, 0);
}

/** The sum of a loss over a batch's decisions, and its gradient, laid out like the weights. */
export function lossGradient(model: Model, batch: Batch, loss: Loss, options: Omit<NetworkTask, 'model'> = {}) {
  return withNetwork({ ...options, model }, (network) => {
    let total = 0;
    const gradient = network.gradient(batch, ({ logits, values }) => {
      batch.starts.forEach((start, decision) => {
        total += differentiate(loss, decision, logits.subarray(start, start + batch.counts[decision]), values);
      });
      return { logits, values };
    });
    if (!Number.isFinite(total)) throw new InputError(`A loss must give a finite number, and its sum is ${total}.`);
    return { gradient, loss: total };
  });
}

/** A logit for each row of a batch, and a value for each decision. */
export function predict(
  model: Model,
  batch: Batch,
  options: Omit<NetworkTask, 'model'> = {},
): Promise<Outputs<Float32Array>> {
  return withNetwork({ ...options, model }, (network) => network.predict(batch));
}
