// A value network with no planning: it takes the option whose afterstate is best.

import type { View } from '../../env/game/view.ts';
import { Rng } from '../../env/random.ts';
import { type Action, type Choice, turnedFor } from '../../env/state/actions.ts';
import type { Model } from '../../models/model.ts';
import { networkWith } from '../../models/value/network.ts';
import { meritOf, type Option } from './afterstates.ts';
import { openDecision, STAY, stay } from './driver.ts';
import { type Imagined, imaginationOf } from './imagination.ts';

/** A difference in value of this much is one logit of the policy, so that temperatures and levels mean much the same as for any network. */
const LOGIT_SIZE = 0.01;
/** The logit of an action that is never taken, such as declining to battle back. */
const NEVER = -1000;

const logSigmoid = (logit: number) => Math.min(logit, 0) - Math.log1p(Math.exp(-Math.abs(logit)));
const lead = (one: Option, other: Option) => (meritOf(one) - meritOf(other)) / LOGIT_SIZE;

export function greedyChoice({ root, afterstates, key }: Imagined, temperature = 0, rng?: Rng): Choice {
  for (; ; openDecision(root)) {
    afterstates.list(root, key);
    const { first, second } = afterstates.pick(temperature * LOGIT_SIZE, rng);
    if (second !== STAY) return first;
    stay(root, first);
  }
}

export function greedyPlayer(model: Model, temperature: number) {
  const imagine = imaginationOf(networkWith(model.weights));
  return {
    act: (view: View, rng: Rng): Action => turnedFor(view.seat, greedyChoice(imagine(view, rng), temperature, rng)),

    judge(view: View) {
      const { root, afterstates, key } = imagine(view, new Rng(0));
      const actions = view.legalActions();
      const logits = actions.map(() => NEVER);
      let value: number | undefined;
      // A piece is selected if all in front of it stay and it does not. `stayed` is the log of that chance.
      for (let stayed = 0; ; openDecision(root)) {
        const options = afterstates.valued(root, key);
        const best = afterstates.pick();
        value ??= Math.tanh(best.value);
        const staying = options.find(({ second }) => second === STAY);
        const others = options.filter((option) => option !== staying);
        for (const option of others) {
          const place = actions.indexOf(turnedFor(view.seat, option.first));
          const logit = staying ? logSigmoid(lead(option, staying)) : lead(option, best);
          logits[place] = Math.max(logits[place], stayed + logit);
        }
        if (!staying) return { actions, logits, value };
        stayed += logSigmoid(Math.min(...others.map((option) => lead(staying, option))));
        stay(root, staying.first);
      }
    },
  };
}
