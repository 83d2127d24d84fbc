import type { NetworkAgent } from '../../agents/index.ts';
import type { Action, View } from '../../env/index.ts';

/** What a network makes of a decision. */
export interface Opinion {
  /** Of the side to act, with a draw as half a win. */
  winChance: number;
  /** The legal actions with their share of the policy, the favourite first. */
  preferences: { action: Action; share: number }[];
}

export function opinionOf(network: NetworkAgent, view: View): Opinion {
  const { actions, logits, value } = network.judge(view);
  const most = Math.max(...logits);
  const weights = logits.map((logit) => Math.exp(logit - most));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return {
    winChance: Math.min(1, Math.max(0, (1 + value) / 2)),
    preferences: actions
      .map((action, index) => ({ action, share: weights[index] / total }))
      .sort((one, other) => other.share - one.share),
  };
}
