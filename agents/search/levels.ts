import { InputError } from '../../env/errors.ts';
import type { Model } from '../../models/model.ts';
import { type NetworkOptions, networkAgent } from '../network.ts';
import { type Budget, checkBudget } from './budget.ts';
import { DEFAULT_SIMULATIONS, type PromptAgent, searchAgent } from './search.ts';

const LADDER = [
  { temperature: 2 },
  { temperature: 1.4 },
  { temperature: 0.9 },
  { temperature: 0.25 },
  { simulations: DEFAULT_SIMULATIONS },
];

export const LEVELS = LADDER.map((_, index) => index + 1);

export interface LevelOptions extends Pick<Budget, 'maxMs'>, Omit<NetworkOptions, 'temperature'> {}

export function checkLevel(level: number): void {
  if (!LEVELS.includes(level))
    throw new InputError(`A level is a whole number from 1 to ${LEVELS.length}, not "${level}".`);
}

/** The network at one of five strengths, from a beginner's opponent up to search. */
export function levelAgent(level: number, model: Model, options: LevelOptions = {}): PromptAgent {
  checkLevel(level);
  checkBudget(options);
  const { name = `level${level}` } = options;
  const { temperature, simulations } = LADDER[level - 1];
  if (simulations) return searchAgent({ ...options, name, model, simulations });
  return networkAgent(model, { ...options, name, temperature });
}
