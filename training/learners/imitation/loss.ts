import type { Batch } from '../../../env/observations/batch.ts';
import { bestOf, logSoftmax } from '../../../models/policy.ts';
import type { TrainableNetwork } from '../../../models/tfjs/tuned.tfjs.ts';
import type { NetworkTask } from '../../learner.ts';
import { gradientsIn, type Portion } from '../minibatches.ts';
import { withNetwork } from '../network.ts';

export type Notes = {
  /** Which of its decision's rows the teacher took, counted from 0. */
  choices: Int32Array;
  /** How the game ended for the side that decided, or NaN if it was cut off. */
  results: Float32Array;
};

export interface GradientTask extends NetworkTask, Portion<Batch & Notes> {
  valueWeight: number;
}

/** The gradient of the cross-entropy with the teacher's choices, plus `valueWeight` times half the squared error of the value. */
function gradientOf(network: TrainableNetwork, part: Batch & Notes, valueWeight: number) {
  const { starts, counts, choices, results } = part;
  const totals = { decisions: choices.length, policy: 0, agreed: 0, finished: 0, value: 0 };
  const gradient = network.gradient(part, ({ logits, values }) => {
    starts.forEach((start, decision) => {
      const [end, taken] = [start + counts[decision], start + choices[decision]];
      logSoftmax(logits, start, end);
      totals.policy -= logits[taken];
      totals.agreed += +(bestOf(logits, start, end) === taken);
      for (let row = start; row < end; row++) logits[row] = Math.exp(logits[row]) - +(row === taken);

      const isKnown = !Number.isNaN(results[decision]);
      const error = isKnown ? values[decision] - results[decision] : 0;
      values[decision] = valueWeight * error;
      totals.finished += +isKnown;
      totals.value += (error * error) / 2;
    });
    return { logits, values };
  });
  return { gradient, totals };
}

export function shardGradients(task: GradientTask) {
  return withNetwork(task, (network) => gradientsIn(task, (part) => gradientOf(network, part, task.valueWeight)));
}
