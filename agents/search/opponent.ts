// One way from a user's settings to an agent, for the command line, exports, the server and the page.
import { InputError } from '../../env/errors.ts';
import type { Model } from '../../models/model.ts';
import { type NetworkOptions, networkAgent } from '../network.ts';
import type { PromptAgent } from './analysis.ts';
import { type Budget, checkBudget } from './budget.ts';
import { checkLevel, levelAgent, SEARCH_LEVEL } from './levels.ts';
import { searchAgent } from './search.ts';

/** How a network plays: at a level, with search, or by sampling at a temperature. Only one of the three may be given. */
export interface Strength extends Budget {
  level?: number;
  /** Implied by `simulations` or `ms`. */
  search?: boolean;
  temperature?: number;
}

export interface OpponentSettings extends Strength, NetworkOptions {
  model: Model;
}

/** The settings that say how a network plays. `maxMs` is none of them, as it only caps whichever is chosen. */
export const STRENGTH_KEYS = ['temperature', 'level', 'search', 'simulations', 'ms'];

const hasBudget = ({ simulations, ms }: Strength) => simulations !== undefined || ms !== undefined;

export function searches(strength: Strength): boolean {
  return strength.search || hasBudget(strength) || (strength.level ?? 0) >= SEARCH_LEVEL;
}

/** A value model plans unless it is told to play in another way. */
export function strengthFor<Given extends Strength>({ architecture }: Model, strength: Given): Given {
  const isSaid = [strength.search, strength.level, strength.temperature].some((way) => way !== undefined);
  return architecture.value && !isSaid ? { ...strength, search: true } : strength;
}

/** Refuses settings that are out of range, or that contradict each other. */
export function checkStrength(strength: Strength): void {
  const { level, search, temperature } = strength;
  checkBudget(strength);
  if (level !== undefined) checkLevel(level);
  if (search !== undefined && typeof search !== 'boolean')
    throw new InputError(`search must be true or false, not "${search}".`);
  if (search === false && hasBudget(strength))
    throw new InputError('simulations and ms are budgets for search, which is switched off.');
  const ways = [
    level !== undefined && 'a level',
    (search || hasBudget(strength)) && 'search',
    temperature !== undefined && 'a temperature',
  ].filter(Boolean);
  if (ways.length > 1) throw new InputError(`A network plays by ${ways[0]} or by ${ways[1]}, not both.`);
}

/** Plays by a model at a level, with search or at a temperature, as the settings say. */
export function opponentAgent(settings: OpponentSettings): PromptAgent {
  checkStrength(settings);
  const { model, level } = settings;
  if (level !== undefined) return levelAgent(level, model, settings);
  return searches(strengthFor(model, settings)) ? searchAgent(settings) : networkAgent(model, settings);
}
