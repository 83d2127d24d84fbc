import { InputError } from '../env/errors.ts';
import type { Agent, View } from '../env/game/view.ts';
import { viewEncoder } from '../env/observations/observation.ts';
import type { Rng } from '../env/random.ts';
import type { Action } from '../env/state/actions.ts';
import { type Features, inputsFor } from '../models/inputs.ts';
import { type Model, networkOf } from '../models/model.ts';
import { type Evaluate, plainEvaluator } from '../models/plain.ts';
import { bestOf, logSoftmax, sampleFrom } from '../models/policy.ts';
import { greedyPlayer } from './planner/greedy.ts';

/** Networks sample at this temperature everywhere but in training, which uses 1. */
export const DEFAULT_TEMPERATURE = 0.25;

export interface NetworkOptions {
  name?: string;
  /** Divides the logits. 0 always takes the best action. */
  temperature?: number;
  /** The user's features, if the model was trained with some. */
  features?: Features;
  /** What runs a model that is not written on the public operations. */
  evaluate?: Evaluate;
}

export interface Judgement {
  /** The legal actions, and the network's logit for each. */
  actions: Action[];
  logits: number[];
  /** The result that the side to act expects, from -1 to 1. */
  value: number;
}

export interface NetworkAgent extends Agent {
  act(view: View, rng: Rng): Action;
  judge(view: View): Judgement;
}

/** Plays by a model. Only legal actions are ever scored, so no mask can be forgotten. */
export function networkAgent(model: Model, options: NetworkOptions = {}): NetworkAgent {
  const { name = 'network', temperature = DEFAULT_TEMPERATURE } = options;
  if (!Number.isFinite(temperature) || temperature < 0)
    throw new InputError(`A temperature is a number from 0 up, not ${temperature}.`);
  const { architecture, weights } = model;
  if ((architecture.features && !options.features) || (architecture.tfjs && !options.evaluate))
    throw new InputError(`${name} needs its own code. Open it with loadAgent, naming the file.`);
  function checked(view: View): View {
    if (view.actionCount > 0) return view;
    throw new InputError(`${name} was asked to act, but ${view.side} has no decision to make.`);
  }
  if (architecture.value) {
    const { act, judge } = greedyPlayer(model, temperature);
    return { name, act: (view, rng) => act(checked(view), rng), judge: (view) => judge(checked(view)) };
  }
  const { evaluate = plainEvaluator(networkOf(architecture), architecture, weights) } = options;
  const encode = viewEncoder(inputsFor(architecture, options.features));
  const outputsFor = (view: View) => evaluate(encode(checked(view)));

  return {
    name,
    act(view, rng) {
      const { logits } = outputsFor(view);
      if (temperature === 0) return view.action(bestOf(logits, 0, view.actionCount));
      logSoftmax(logits, 0, view.actionCount, temperature);
      return view.action(sampleFrom(logits, 0, view.actionCount, rng));
    },
    judge(view) {
      const { logits, values } = outputsFor(view);
      return { actions: view.legalActions(), logits: [...logits.subarray(0, view.actionCount)], value: values[0] };
    },
  };
}
