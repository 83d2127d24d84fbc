// What PPO and imitation share: each shard plays and packs its decisions, and the optimiser takes a step for each minibatch.
import * as z from 'zod';
import { type Batch, pickSlots } from '../../env/observations/batch.ts';
import type { Space } from '../../env/observations/space.ts';
import type { Rng } from '../../env/random.ts';
import type { Model } from '../../models/model.ts';
import { borrowFloats, Parcel } from '../../workers/parcel.ts';
import { Divergence } from '../divergence.ts';
import type { LearnerState } from '../learner.ts';
import {
  floatsOf,
  OPTIMISERS,
  type Optimiser,
  stepOptimiser,
  storedOptimiser,
  sumOf,
} from '../optimisers/optimiser.ts';
import { count, fraction, type Settings, type ValuesOf } from '../settings.ts';

/** An update's features take about 2 KB a decision, twice over. */
export const MAX_UPDATE_STEPS = 2 ** 20;

export const DESCENT_SETTINGS = {
  minibatch: count(MAX_UPDATE_STEPS).default(2048),
  epochs: count(100).default(1),
  optimiser: z.enum(OPTIMISERS).default('adam'),
  learningRate: fraction.positive().default(0.015),
  finalLearningRate: fraction.default(1e-4),
  weightDecay: fraction.default(0),
  average: fraction.default(0),
  valueWeight: z.number().min(0).default(1),
  maxGradientNorm: z.number().positive().default(0.5),
};
export type DescentSettings = Settings<ValuesOf<typeof DESCENT_SETTINGS>>;

export interface DescentState extends LearnerState, Optimiser {
  /** The running mean of the weights, if the run keeps one. */
  average?: Float32Array;
}

export const storedDescent = (model: Model) => ({
  ...storedOptimiser(model),
  average: floatsOf(model.weights.length).optional(),
});

/** What a run has to show: the mean of its latest weights if it keeps one, since that has less of their noise. */
export function resultOf({ model, average = model.weights }: DescentState): Model {
  return { ...model, weights: average };
}

/** By minibatch, the parts of one task's shards. A minibatch in which they have no decision has no parcel. */
export type Minibatches<Part> = (Parcel<Part[]> | undefined)[];

/** One shard's gradient, and the sums of its losses. */
export interface ShardGradient<Totals> {
  gradient: Float32Array;
  totals: Totals;
}

/** One task's share of a minibatch. */
export interface Portion<Part> {
  parcel: Parcel<Part[]>;
  /** Its shards come before all others. */
  isFirst?: boolean;
}

/** Shuffles a shard's decisions into its part of each minibatch, which may be empty. Each note has a number a decision. */
export function packMinibatches<Notes extends Record<string, Float32Array | Int32Array>>(
  space: Space,
  played: Batch,
  notes: Notes,
  minibatches: number,
  rng: Rng,
): Minibatches<Batch & Notes> {
  const order = rng.shuffle(new Int32Array(Object.values(notes)[0].length).map((_, step) => step));
  const edge = (part: number) => Math.floor((part * order.length) / minibatches);
  return Array.from({ length: minibatches }, (_, part) => {
    const slots = order.subarray(edge(part), edge(part + 1));
    if (slots.length === 0) return undefined;
    const { picked, floats } = pickSlots(space, played, slots, borrowFloats);
    const own = Object.entries(notes).map(([name, note]) => [
      name,
      note.slice(0, slots.length).map((_, at) => note[slots[at]]),
    ]);
    return new Parcel([{ ...picked, ...Object.fromEntries(own) }], [floats]);
  });
}

export function joinMinibatches<Part>(shards: Minibatches<Part>[]): Minibatches<Part> {
  return shards[0].map((_, minibatch) => {
    const parts = shards.flatMap((shard) => shard[minibatch] ?? []);
    if (parts.length === 0) return undefined;
    return new Parcel(
      parts.flatMap(({ content }) => content),
      parts.flatMap(({ borrowed }) => borrowed),
    );
  });
}

export function total<Key extends string>([first, ...rest]: Record<Key, number>[]): Record<Key, number> {
  const sum = { ...first };
  for (const part of rest) for (const key in sum) sum[key] += part[key];
  return sum;
}

/** The gradient of each shard. Those of the first portion begin the minibatch's sum, so they go back as one. */
export function gradientsIn<Part, Key extends string>(
  { parcel, isFirst }: Portion<Part>,
  gradientOf: (part: Part) => ShardGradient<Record<Key, number>>,
): ShardGradient<Record<Key, number>>[] {
  const shards = parcel.content.map(gradientOf);
  if (!isFirst) return shards;
  const gradients = shards.map(({ gradient }) => gradient);
  return [{ gradient: sumOf(gradients, gradients[0].length), totals: total(shards.map(({ totals }) => totals)) }];
}

function averageIn(state: DescentState, share: number): void {
  const { weights } = state.model;
  state.average ??= weights.slice();
  const rate = 1 / (1 + share * state.updates);
  for (let at = 0; at < weights.length; at++) state.average[at] += rate * (weights[at] - state.average[at]);
}

/** Goes through the minibatches, with a gradient task for each parcel, and gives the sums of their losses. */
export async function descend<Content, Key extends string>(
  state: DescentState,
  { epochs, average, maxGradientNorm, weightDecay }: DescentSettings,
  learningRate: number,
  played: { parcels: Minibatches<Content> }[],
  gradientsOf: (
    portion: Portion<Content>,
    lastUse: boolean,
  ) => Promise<ShardGradient<Record<Key | 'decisions', number>>[]>,
): Promise<Record<Key | 'decisions', number>> {
  const losses = [];
  for (let epoch = 1; epoch <= epochs; epoch++)
    for (const minibatch of played[0].parcels.keys()) {
      const parcels = played.flatMap((task) => task.parcels[minibatch] ?? []);
      const tasks = parcels.map((parcel, place) => gradientsOf({ parcel, isFirst: place === 0 }, epoch === epochs));
      const parts = (await Promise.all(tasks)).flat();
      const totals = total(parts.map((part) => part.totals));
      if (!Object.values<number>(totals).every(Number.isFinite))
        throw new Divergence('the loss is not finite. Try a lower learningRate.');
      const options = { learningRate, count: totals.decisions, maxGradientNorm, weightDecay };
      stepOptimiser(
        state,
        state.model,
        parts.map(({ gradient }) => gradient),
        options,
      );
      losses.push(totals);
    }
  if (average > 0) averageIn(state, average);
  return total(losses);
}
