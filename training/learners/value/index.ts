// Learns the value of positions by self-play. Workers play with the last update's weights while this thread descends.

import { setImmediate } from 'node:timers/promises';
import * as z from 'zod';
import { InputError } from '../../../env/errors.ts';
import { deriveSeed, Rng } from '../../../env/random.ts';
import { meanOf } from '../../../env/sums.ts';
import { loadModel } from '../../../models/load.node.ts';
import type { Model } from '../../../models/model.ts';
import { ROW_COUNT, WEIGHT_COUNT } from '../../../models/value/layout.ts';
import { makeValueModel } from '../../../models/value/model.ts';
import { type Battles, between, type Learner, stepsLeft } from '../../learner.ts';
import { count, file, fraction, type Settings, type SettingsInput, type ValuesOf } from '../../settings.ts';
import { dealtOut } from '../shards.ts';
import { storedModel, whole } from '../stored.ts';
import { descend, networkFor, positionsIn, type ValueState } from './descent.ts';
import { type Experience, selfPlay } from './self-play.ts';

const amount = z.number().min(0);

/** docs/value.md explains each. */
const SETTINGS = {
  positions: count(2 ** 20).default(8192),
  replay: count(2 ** 21).default(75_000),
  reuse: z.number().positive().max(100).default(0.5),
  minibatch: count(2 ** 16).default(512),
  learningRate: amount.max(1).default(0.0025),
  finalLearningRate: amount.max(1).default(0.0002),
  weightDecay: amount.max(1).default(0.15),
  averaging: fraction.positive().default(0.004),
  lambda: fraction.default(0.93),
  finalLambda: fraction.default(0.8),
  exploration: amount.default(0.006),
  finalExploration: amount.default(0.003),
  boldness: amount.default(0.01),
  gameTurns: count(10_000).default(80),
  rival: file,
};
type Own = ValuesOf<typeof SETTINGS>;

/** How the shipped network is trained. */
const CONSUL: SettingsInput = {
  learner: 'value',
  scenario: ['seen-v1', ...Array(8).fill('generated'), 'generated:mixed'],
  bothWays: true,
  steps: 440_000_000,
  positions: 32_768,
  shards: 16,
  replay: 200_000,
  minibatch: 1024,
  learningRate: 0.0016,
  finalLearningRate: 0.00002,
  weightDecay: 0.06,
  averaging: 0.0004,
  lambda: 0.85,
  finalLambda: 0.72,
  exploration: 0.005,
  boldness: 0.003,
  checkpointSeconds: 120,
};

const FINE_TUNING = {
  learningRate: 0.0004,
  finalLearningRate: 0.00003,
  lambda: 0.8,
  exploration: 0.004,
  boldness: 0.003,
};
const WARM_UP_STEPS = 100;

/** Makes steps while at least `least` positions are owed, and gives the error of each. */
async function learnOwed(state: ValueState, settings: Settings<Own>, rate: number, least: number): Promise<number[]> {
  const errors: number[] = [];
  while (state.owed >= least) {
    // The pool hands out tasks from this thread, and must not wait for the whole descent.
    await setImmediate();
    const rng = new Rng(deriveSeed(settings.seed, 'descent', state.descents));
    const warmed = rate * Math.min(1, (state.descents + 1) / WARM_UP_STEPS);
    errors.push(descend(state, settings.minibatch, warmed, settings.weightDecay, rng));
    state.owed = Math.max(0, state.owed - settings.minibatch);
  }
  const share = Math.max(1 - (1 - settings.averaging) ** errors.length, errors.length / state.descents);
  if (errors.length > 0) networkFor(state).kernel.average(share);
  return errors;
}

/** Keeps up to `most` more positions, and drops the oldest games that the replay has no room for. Gives the number kept. */
function remember({ replay }: ValueState, games: Experience[], most: number, room: number): number {
  let added = 0;
  for (const { field, words, targets } of games) {
    const kept = Math.min(targets.length, most - added);
    if (kept === 0) continue;
    const length = words.length / targets.length;
    replay.push({ field, words: words.subarray(0, kept * length), targets: targets.subarray(0, kept) });
    added += kept;
  }
  for (let held = positionsIn(replay); held > Math.max(room, added); ) held -= positionsIn(replay.splice(0, 1));
  return added;
}

const floats = z.instanceof(Float32Array);
const perWeight = floats.refine(({ length }) => length === WEIGHT_COUNT);

export const value: Learner<Own, ValueState, Battles & { rival?: Model }> = {
  settings: SETTINGS,
  defaults: ({ preset, from }) => ({
    shards: 8,
    ...(preset === 'consul' && CONSUL),
    ...(from !== undefined && FINE_TUNING),
  }),
  firstModel: makeValueModel,

  check({ from, network, features, backend, positions, shards }, architecture) {
    if (!architecture.value)
      throw new InputError(`${from} is a policy network, and the learner value trains only its own kind.`);
    if (network !== undefined || features !== undefined || backend !== 'wasm')
      throw new InputError(
        'The learner value has its own network and kernel. Leave out network, features and backend.',
      );
    if (positions < shards) throw new InputError('Bad training settings: positions must be at least shards.');
  },

  async prepare({ rival: path }, battles) {
    if (path === undefined) return battles;
    const rival = await loadModel(path);
    if (!rival.architecture.value) throw new InputError(`The rival ${path} is a policy network, not a value model.`);
    return { ...battles, rival };
  },

  start: ({ weights }) => ({
    mean: new Float32Array(WEIGHT_COUNT),
    variance: new Float32Array(WEIGHT_COUNT),
    awake: new Uint8Array(ROW_COUNT),
    descents: 0,
    average: weights.slice(),
    replay: [],
    owed: 0,
  }),

  async update(state, { settings, battles, run, threads }, progress) {
    const { shards, boldness, gameTurns } = settings;
    const positions = Math.ceil(stepsLeft(settings, state, settings.positions) / shards);
    const lambda = between(settings.lambda, settings.finalLambda, progress);
    const exploration = between(settings.exploration, settings.finalExploration, progress);
    const rate = between(settings.learningRate, settings.finalLearningRate, progress);
    const task = {
      set: battles.set,
      packed: networkFor(state).packed,
      rival: battles.rival,
      positions,
      lambda,
      exploration,
      boldness,
      gameTurns,
    };
    const seeds = Array.from({ length: shards }, (_, shard) =>
      deriveSeed(deriveSeed(settings.seed, 'self-play', shard), 'update', state.updates),
    );
    const playing = dealtOut(seeds, threads).map((own) => run<typeof selfPlay>('selfPlay', { ...task, seeds: own }));
    const [errors, ...played] = await Promise.all([learnOwed(state, settings, rate, settings.minibatch), ...playing]);
    const games = played.flat();
    const experiences = games.map(({ experience }) => experience);
    const added = remember(state, experiences, stepsLeft(settings, state, Infinity), settings.replay);
    state.steps += added;
    state.owed += added * settings.reuse;
    if (state.steps === settings.steps) errors.push(...(await learnOwed(state, settings, rate, Number.MIN_VALUE)));
    return {
      'charts/learning_rate': rate,
      'charts/episodic_length': meanOf(games.map(({ turns }) => turns)),
      'charts/truncated': meanOf(games.map(({ isCutOff }) => +isCutOff)),
      ...(errors.length > 0 && { 'losses/value_loss': meanOf(errors) }),
    };
  },

  result: ({ model, average }) => ({ architecture: model.architecture, weights: average.slice() }),
  tasks: { selfPlay },
  stored: () =>
    z.object({
      battles: z.object({ rival: storedModel.optional() }),
      learner: z.object({
        mean: perWeight,
        variance: perWeight,
        average: perWeight,
        awake: z.instanceof(Uint8Array).refine(({ length }) => length === ROW_COUNT),
        descents: whole,
        owed: amount,
        replay: z.array(
          z.object({ field: z.instanceof(Uint8Array), words: z.instanceof(Int32Array), targets: floats }),
        ),
      }),
    }),
};
