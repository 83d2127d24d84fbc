import { deriveSeed } from '../../../env/random.ts';
import type { Model } from '../../../models/model.ts';
import { between, type LearnerState, type Metrics, stepsLeft, type Trainer } from '../../learner.ts';
import { createOptimiser } from '../../optimisers/optimiser.ts';
import { type DescentState, descend, total } from '../minibatches.ts';
import { dealtOut, shareOf } from '../shards.ts';
import type { Snapshot } from './arena.ts';
import type { LossTotals, shardGradients } from './loss.ts';
import type { ArenaSource, PlayTotals, rollout, Table } from './rollout.ts';
import type { PpoOwn, PpoSettings } from './settings.ts';

export interface PpoState extends DescentState {
  /** One for each shard. */
  tables: Table[];
  /** Oldest first. Kept only if `past` is among the opponents. */
  past: Snapshot[];
}

export function firstState(model: Model, { seed, shards, optimiser }: PpoSettings): Omit<PpoState, keyof LearnerState> {
  const tables = Array.from({ length: shards }, (_, shard) => ({
    seed: deriveSeed(seed, 'train', shard),
    started: 0,
    games: [],
  }));
  return { ...createOptimiser(model, optimiser), tables, past: [] };
}

function remember(state: PpoState, { opponents, pastEvery, pastSize }: PpoSettings): void {
  if (!opponents.past || state.updates % pastEvery !== 0) return;
  const model = { ...state.model, weights: state.model.weights.slice() };
  state.past = [...state.past, { update: state.updates, model }].slice(-pastSize);
}

/** One round of PPO: play, then learn from what was played. */
export async function ppoUpdate(
  state: PpoState,
  { settings, battles: arena, threads, run }: Trainer<PpoOwn, ArenaSource>,
  progress: number,
): Promise<Metrics> {
  const { backend, lambda, evenStakes, shards, clip, exploration, valueWeight } = settings;
  const learningRate = between(settings.learningRate, settings.finalLearningRate, progress);
  const entropy = between(settings.entropy, settings.finalEntropy, progress);
  const shaping = between(settings.shaping, 0, Math.min(1, progress / settings.shapingUntil));
  const network = { backend, model: state.model, code: 'code' in arena ? arena.code : undefined };

  remember(state, settings);
  const steps = stepsLeft(settings, state, settings.games * settings.horizon);
  const parts = state.tables.slice(0, steps).map((table, shard) => ({
    table,
    seed: deriveSeed(table.seed, 'rollout', state.updates),
    firstGames: Math.max(1, shareOf(settings.firstGames, shard, shards)),
    games: shareOf(settings.games, shard, shards),
    steps: shareOf(steps, shard, shards),
  }));
  const minibatches = Math.ceil(steps / settings.minibatch);
  const task = { ...network, arena, lambda, evenStakes, shaping, past: state.past, minibatches };
  const rollouts = await Promise.all(
    dealtOut(parts, threads).map((some) => run<typeof rollout>('rollout', { ...task, shards: some })),
  );
  const played = rollouts.flatMap((each) => each.shards);
  for (const [shard, { table }] of played.entries()) state.tables[shard] = table;

  const losses = await descend(state, settings, learningRate, rollouts, (portion, lastUse) =>
    run<typeof shardGradients>(
      'gradient',
      { ...network, ...portion, clip, entropy, exploration, valueWeight },
      { lastUse },
    ),
  );
  state.steps += steps;
  return {
    'charts/learning_rate': learningRate,
    'charts/entropy_coefficient': entropy,
    'charts/shaping': shaping,
    ...describe(total(played.map(({ totals }) => totals)), losses),
  };
}

function describe(play: PlayTotals, loss: LossTotals): Metrics {
  return {
    'charts/games': play.games,
    ...(play.games > 0 && {
      'charts/episodic_return': play.result / play.games,
      'charts/episodic_length': play.length / play.games,
      'charts/truncated': play.truncated / play.games,
    }),
    'losses/policy_loss': loss.policy / loss.decisions,
    'losses/value_loss': loss.value / loss.decisions,
    'losses/entropy': loss.entropy / loss.decisions,
    'losses/approx_kl': loss.kl / loss.decisions,
    'losses/clipfrac': loss.clipped / loss.decisions,
    ...(play.returnVariance > 0 && { 'losses/explained_variance': 1 - play.errorVariance / play.returnVariance }),
  };
}
