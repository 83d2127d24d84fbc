export { type MatchOptions, type MatchResult, playMatch } from './matches/match.ts';
export type { Contender, PlayOptions } from './matches/options.ts';
export { AgentFault } from './matches/records.ts';
export type { FaultRecord } from './matches/referee/fault.ts';
export type { Score } from './matches/tally.ts';
export { createInlinePool, createPool, type Pool, type PoolOptions } from './pool.ts';
export { type Arena, type ArenaSource, type Episode, type Observation, openArena } from './ppo/arena.ts';
export { createLearner, type Learner, type Metrics, type Trainer, update } from './ppo/ppo.ts';
export { parseSettings, type Settings, type SettingsInput } from './settings.ts';
