export type { Analysis, PromptAgent, SearchAgent } from './analysis.ts';
export { type Budget, MAX_MS, MAX_SIMULATIONS } from './budget.ts';
export type { Guide, SearchStyle } from './guide.ts';
export { LEVELS, type LevelOptions, levelAgent, networkOfLevel } from './levels.ts';
export { checkStrength, type OpponentSettings, opponentAgent, type Strength } from './opponent.ts';
export { type SearchOptions, searchAgent } from './search.ts';
