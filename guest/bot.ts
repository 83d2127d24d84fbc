// The bot: an agent that chooses, and an estimate of what each option is worth.
import { networkAgent } from '../agents/network.ts';
import type { Side } from '../env/board/side.ts';
import { Failure, messageOf } from '../env/errors.ts';
import { legalChoice } from '../env/game/legal.ts';
import { type Agent, observe } from '../env/game/view.ts';
import type { Rng } from '../env/random.ts';
import type { Choice } from '../env/state/actions.ts';
import type { State } from '../env/state/state.ts';
import type { Features } from '../models/inputs.ts';
import type { Model } from '../models/model.ts';
import { networkEstimator } from './advice/by-network.ts';
import { tacticianEstimator } from './advice/by-tactician.ts';
import { type Estimator, logitsOf } from './advice/estimate.ts';
import { linesAt, opened } from './advice/lines.ts';
import { optionsOf } from './turn/script.ts';

const estimators = new WeakMap<Model, Estimator>();

function estimatorOf(model: Model, features: Features | undefined): Estimator {
  const { value, tfjs, features: needsFeatures } = model.architecture;
  if (value) return networkEstimator(model);
  if (tfjs || (needsFeatures && !features)) return tacticianEstimator();
  const { judge } = networkAgent(model, { features });
  return tacticianEstimator((state, bot) => {
    const view = observe(opened(state), bot);
    return view.actionCount > 0 ? judge(view).value : undefined;
  });
}

export class Bot {
  /** With none, the estimates alone choose. */
  readonly agent: Agent | undefined;
  private readonly model: Model | undefined;
  private readonly features: Features | undefined;

  constructor(agent: Agent | undefined, model?: Model, features?: Features) {
    this.agent = agent;
    this.model = model;
    this.features = features;
  }

  /** Made when it is first needed, since most games never ask. */
  get estimate(): Estimator {
    const { model } = this;
    if (!model) return tacticianEstimator();
    if (!estimators.has(model)) estimators.set(model, estimatorOf(model, this.features));
    return estimators.get(model) as Estimator;
  }

  /**
   * The agent's choice among some of the pending options. It sees them all first, as it is used to, and then only those.
   * Undefined if it insists on another, as one may that works out its options for itself.
   */
  async ask(state: State, allowed: Choice[], rng: Rng): Promise<Choice | undefined> {
    const { agent } = this;
    if (!agent || allowed.length === 1) return agent && allowed[0];
    for (const shown of [optionsOf(state), allowed]) {
      const view = observe(state, state.chooser);
      view.state.clearOptions();
      for (const choice of shown) view.state.offer(choice);
      try {
        const choice = legalChoice(state, await agent.act(view, rng));
        if (allowed.includes(choice)) return choice;
      } catch (error) {
        throw new Failure(`The agent ${agent.name} failed: ${messageOf(error)}`, { cause: error });
      }
    }
    return undefined;
  }

  /** One of the allowed choices, by the estimates if the agent will take none of them. */
  async choose(state: State, bot: Side, allowed: Choice[], rng: Rng): Promise<Choice> {
    const asked = await this.ask(state, allowed, rng);
    if (asked !== undefined) return asked;
    const lines = linesAt(state).filter(({ choices }) => allowed.includes(choices[0]));
    const logits = logitsOf(this.estimate, state, bot, lines);
    return lines[logits.indexOf(Math.max(...logits))]?.choices[0] ?? allowed[0];
  }
}
