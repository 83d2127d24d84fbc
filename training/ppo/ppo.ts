import { Failure } from '../../env/errors.ts';
import { deriveSeed } from '../../env/random.ts';
import type { InputSizes } from '../../models/inputs.ts';
import { createModel, layersOf, type Model, networkOf, type OwnCode } from '../../models/model.ts';
import type { Parcel } from '../parcel.ts';
import type { Pool } from '../pool.ts';
import type { Settings } from '../settings.ts';
import { type Adam, createAdam, stepAdam } from './adam.ts';
import type { ArenaSource } from './arena.ts';
import type { LossTotals, Samples } from './loss.ts';
import type { PlayTotals, Table } from './rollout.ts';
import { type Bases, createBases, stepSoap } from './soap.ts';

/** The network as it was before one of the updates. */
export interface Snapshot {
  update: number;
  model: Model;
}

/** All that a run has to remember, as plain data. Its random streams are derived from the seed and the counters. */
export interface Learner {
  updates: number;
  steps: number;
  model: Model;
  /** The running mean of the weights, if the run keeps one. */
  average?: Float32Array;
  adam: Adam;
  /** Only for the optimiser `soap`. */
  bases?: Bases;
  /** One for each shard. */
  tables: Table[];
  /** Oldest first. Kept only if `past` is among the opponents. */
  past: Snapshot[];
}

/** Named as in CleanRL. */
export type Metrics = Record<string, number>;

export interface Trainer {
  settings: Settings;
  arena: ArenaSource;
  pool: Pool;
  code?: OwnCode;
}

/** Without a model, it begins with a new candidate scorer. */
export function createLearner(
  { seed, width, depth, shards, optimiser }: Settings,
  { contextSize, rowSize }: InputSizes,
  model = createModel({ width, depth, contextSize, rowSize }, deriveSeed(seed, 'weights')),
): Learner {
  const tables = Array.from({ length: shards }, (_, shard) => ({
    seed: deriveSeed(seed, 'train', shard),
    started: 0,
    games: [],
  }));
  const { architecture, weights } = model;
  const bases = optimiser === 'soap' ? createBases(layersOf(networkOf(architecture), architecture)) : undefined;
  return { updates: 0, steps: 0, model, adam: createAdam(weights.length), bases, tables, past: [] };
}

/** What a run has to show: the mean of its latest weights if it keeps one, since that has less of their noise. */
export function resultOf({ model, average = model.weights }: Learner): Model {
  return { ...model, weights: average };
}

function averageIn(learner: Learner, share: number): void {
  const { weights } = learner.model;
  learner.average ??= weights.slice();
  const rate = 1 / (1 + share * learner.updates);
  for (let at = 0; at < weights.length; at++) learner.average[at] += rate * (weights[at] - learner.average[at]);
}

function remember(learner: Learner, { opponents, pastEvery, pastSize }: Settings): void {
  if (!opponents.past || learner.updates % pastEvery !== 0) return;
  const model = { ...learner.model, weights: learner.model.weights.slice() };
  learner.past = [...learner.past, { update: learner.updates, model }].slice(-pastSize);
}

/**
 * One round of PPO: play, then learn from what was played. `progress` goes from 0 to 1 over the run and drives the
 * schedules. Shards are a setting and are added in order, so the result is the same on any number of workers.
 */
export async function update(learner: Learner, trainer: Trainer, progress: number): Promise<Metrics> {
  const { settings, arena, pool, code } = trainer;
  const { backend, lambda, evenStakes, shards } = settings;
  const learningRate = between(settings.learningRate, settings.finalLearningRate, progress);
  const entropy = between(settings.entropy, settings.finalEntropy, progress);
  const shaping = between(settings.shaping, 0, Math.min(1, progress / settings.shapingUntil));

  remember(learner, settings);
  const steps = Math.min(settings.games * settings.horizon, (settings.steps ?? Infinity) - learner.steps);
  const minibatches = Math.ceil(steps / settings.minibatch);
  const rollouts = await Promise.all(
    learner.tables.slice(0, steps).map((table, shard) =>
      pool.run('rollout', {
        backend,
        arena,
        table,
        lambda,
        evenStakes,
        shaping,
        minibatches,
        code,
        model: learner.model,
        past: learner.past,
        seed: deriveSeed(table.seed, 'rollout', learner.updates),
        games: Math.ceil((settings.games - shard) / shards),
        steps: Math.ceil((steps - shard) / shards),
      }),
    ),
  );
  for (const [shard, { table }] of rollouts.entries()) learner.tables[shard] = table;

  const losses: LossTotals[] = [];
  for (let epoch = 1; epoch <= settings.epochs; epoch++)
    for (let minibatch = 0; minibatch < minibatches; minibatch++) {
      const parts = rollouts.flatMap(({ parcels }) => parcels[minibatch] ?? []);
      losses.push(await learn(learner, trainer, parts, { learningRate, entropy, lastUse: epoch === settings.epochs }));
    }

  if (settings.average > 0) averageIn(learner, settings.average);
  learner.updates++;
  learner.steps += steps;
  return {
    'charts/learning_rate': learningRate,
    'charts/entropy_coefficient': entropy,
    'charts/shaping': shaping,
    ...describe(total(rollouts.map(({ totals }) => totals)), total(losses)),
  };
}

/** One step of the optimiser on a minibatch, with a gradient task for each of its parts. */
async function learn(
  { model, adam, bases }: Learner,
  { settings: { backend, clip, exploration, valueWeight, maxGradientNorm, weightDecay }, pool, code }: Trainer,
  parts: Parcel<Samples>[],
  { learningRate, entropy, lastUse }: { learningRate: number; entropy: number; lastUse: boolean },
): Promise<LossTotals> {
  const shards = await Promise.all(
    parts.map((parcel) =>
      pool.run('gradient', { backend, model, code, parcel, clip, entropy, exploration, valueWeight }, { lastUse }),
    ),
  );
  const totals = total(shards.map((shard) => shard.totals));
  const gradient = new Float32Array(model.weights.length);
  let squares = 0;
  for (let at = 0; at < gradient.length; at++) {
    for (let shard = 0; shard < shards.length; shard++) gradient[at] += shards[shard].gradient[at];
    squares += gradient[at] ** 2;
  }
  if (!Number.isFinite(squares + totals.policy + totals.value))
    throw new Failure('Training diverged: the loss or its gradient is not finite. Try a lower learningRate.');
  const scale = Math.min(1 / totals.decisions, maxGradientNorm / Math.sqrt(squares));
  for (let at = 0; at < gradient.length; at++) gradient[at] *= scale;
  for (let at = 0; at < gradient.length; at++) model.weights[at] *= 1 - learningRate * weightDecay;
  if (bases) stepSoap(adam, bases, model.weights, gradient, learningRate);
  else stepAdam(adam, model.weights, gradient, learningRate);
  return totals;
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

function between(start: number, end: number, progress: number): number {
  return start + (end - start) * progress;
}

function total<Key extends string>([first, ...rest]: Record<Key, number>[]): Record<Key, number> {
  const sum = { ...first };
  for (const part of rest) for (const key in sum) sum[key] += part[key];
  return sum;
}
