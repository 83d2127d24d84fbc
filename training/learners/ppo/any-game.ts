// The same PPO with no run around it, for any two-player, zero-sum game that implements `Arena`.
import { deriveSeed } from '../../../env/random.ts';
import type { InputSizes } from '../../../models/inputs.ts';
import { createModel } from '../../../models/model.ts';
import type { Pool } from '../../../workers/pool.ts';
import type { Metrics } from '../../learner.ts';
import { advance, trainerOf } from '../trainer.ts';
import type { ArenaSource } from './rollout.ts';
import type { PpoSettings } from './settings.ts';
import { firstState, type PpoState, ppoUpdate } from './update.ts';

/** PPO's state, with a new candidate scorer. */
export function createLearner(settings: PpoSettings, { contextSize, rowSize }: InputSizes): PpoState {
  const { width, depth, seed } = settings;
  const model = createModel({ width, depth, contextSize, rowSize }, deriveSeed(seed, 'weights'));
  return { updates: 0, steps: 0, model, ...firstState(model, settings) };
}

/** One update of PPO on an arena. `progress` is the share of the run that is done, from 0 to 1. */
export function update(
  state: PpoState,
  { settings, arena, pool }: { settings: PpoSettings; arena: ArenaSource; pool: Pool },
  progress: number,
): Promise<Metrics> {
  return advance({ update: ppoUpdate }, state, trainerOf(settings, arena, pool), progress);
}
