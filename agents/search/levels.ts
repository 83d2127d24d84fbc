import { FIRST_STRIKE_CARD } from '../../env/board/cards.ts';
import { InputError } from '../../env/errors.ts';
import { type Action, DECLINE, DONE, LEADER_AT, PLAY_CARD } from '../../env/state/actions.ts';
import type { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import type { Model, ShippedName } from '../../models/model.ts';
import { bestOf, logSoftmax, sampleFrom } from '../../models/policy.ts';
import { type NetworkOptions, networkAgent } from '../network.ts';
import { PLANNER_SIMULATIONS, plannerAgent } from '../planner/planner.ts';
import type { PromptAgent } from './analysis.ts';
import { type Budget, checkBudget } from './budget.ts';
import { searchAgent } from './search.ts';

/**
 * The levels below the network's own and search. Each samples at its temperature, but only among actions whose logit is
 * within `window` of the best. Raising either number weakens a level.
 */
const LADDER = [
  { temperature: 7, window: 7.5 },
  { temperature: 3.8, window: 5.5 },
  { temperature: 2, window: 4.2 },
];

/** The first level that looks ahead, and the last that a policy network has. */
export const SEARCH_LEVEL = LADDER.length + 2;
/** From that level up, the playouts for a decision with which a value model plans, unless the board is crowded. */
const PLANNING = [32, PLANNER_SIMULATIONS, 1500, 6000];

export const LEVELS = Array.from({ length: SEARCH_LEVEL - 1 + PLANNING.length }, (_, index) => index + 1);

/** The shipped network that plays `level1`, `level2` and so on. */
export const networkOfLevel = (level: number): ShippedName => (level > SEARCH_LEVEL ? 'consul' : 'general');

export const hasLevel = ({ architecture }: Model, level: number) =>
  level <= SEARCH_LEVEL || Boolean(architecture.value);

export interface LevelOptions extends Pick<Budget, 'maxMs'>, Omit<NetworkOptions, 'temperature'> {}

export function checkLevel(level: number, model?: Model): void {
  if (!LEVELS.includes(level))
    throw new InputError(`A level is a whole number from 1 to ${LEVELS.length}, not "${level}".`);
  if (model && !hasLevel(model, level))
    throw new InputError(
      `Level ${level} plans with a value model, such as consul. A policy network has the levels 1 to ${SEARCH_LEVEL}.`,
    );
}

/** What no beginner does by mistake: waste an order, an attack or a First Strike, or take a leader from his unit. */
function needsAReason(state: State, action: Action): boolean {
  if (action === DONE || action === DECLINE) return true;
  if (state.step === STEP.card) return action === PLAY_CARD + FIRST_STRIKE_CARD;
  return action >= LEADER_AT && action < PLAY_CARD && state.step !== STEP.commander;
}

/** A model at one of the strengths from a beginner's opponent up to search, and for a value model up to deep planning. */
export function levelAgent(level: number, model: Model, options: LevelOptions = {}): PromptAgent {
  checkLevel(level, model);
  checkBudget(options);
  const idle = ['temperature', 'simulations', 'ms'].find((key) => Object(options)[key] !== undefined);
  if (idle) throw new InputError(`A level sets its own strength, so ${idle} would have no effect.`);
  const { name = `level${level}`, maxMs, features, evaluate } = options;
  if (level >= SEARCH_LEVEL && model.architecture.value)
    return plannerAgent(model, name, { maxMs }, PLANNING[level - SEARCH_LEVEL]);
  if (level === SEARCH_LEVEL) return searchAgent({ name, model, maxMs, features, evaluate });
  const network = networkAgent(model, { name, features, evaluate });
  if (level > LADDER.length) return network;
  const { temperature, window } = LADDER[level - 1];
  return {
    name,
    act(view, rng) {
      const { actions, logits } = network.judge(view);
      const scores = Float32Array.from(logits);
      const best = bestOf(scores, 0, scores.length);
      for (const [index, action] of actions.entries())
        if (index !== best && (logits[index] < logits[best] - window || needsAReason(view.state, action)))
          scores[index] = -Infinity;
      logSoftmax(scores, 0, scores.length, temperature);
      return actions[sampleFrom(scores, 0, scores.length, rng)];
    },
  };
}
