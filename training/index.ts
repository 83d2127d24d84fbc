export { createInlinePool, createPool, type Pool, type PoolOptions } from './pool.ts';
export { type Arena, type ArenaSource, type Episode, type Observation, openArena } from './ppo/arena.ts';
export { createLearner, type Learner, type Metrics, type Trainer, update } from './ppo/ppo.ts';
export { parseSettings, type Settings, type SettingsInput } from './settings.ts';
