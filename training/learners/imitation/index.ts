// Learns to play as a teacher does, in its games and in positions that the pupil reached, or as the players of records did.

import { resolve } from 'node:path';
import * as z from 'zod';
import { InputError } from '../../../env/errors.ts';
import { deriveSeed, Rng } from '../../../env/random.ts';
import { loadPlugins } from '../../../scenarios/plugins.ts';
import { between, type Learner, stepsLeft } from '../../learner.ts';
import { createOptimiser } from '../../optimisers/optimiser.ts';
import { count, file, fraction, type ValuesOf } from '../../settings.ts';
import { checkMemory } from '../memory.ts';
import {
  DESCENT_SETTINGS,
  type DescentState,
  descend,
  MAX_UPDATE_STEPS,
  resultOf,
  storedDescent,
} from '../minibatches.ts';
import { openPartner, resolvePartner } from '../partners.ts';
import { dealtOut, fittingShards, shareOf } from '../shards.ts';
import { storedAgent } from '../stored.ts';
import { type ImitationBattles, lesson } from './lesson.ts';
import { shardGradients } from './loss.ts';
import { libraryOf, pickRecords } from './records.ts';

/** docs/imitation.md explains each. */
const SETTINGS = {
  teacher: file,
  pupilShare: fraction.optional(),
  records: file,
  player: z.string().min(1).optional(),
  lesson: count(MAX_UPDATE_STEPS).default(8192),
  ...DESCENT_SETTINGS,
};
const RECIPE = {
  width: 64,
  minibatch: 512,
  epochs: 2,
  learningRate: 0.01,
  average: 0.1,
  valueWeight: 0.1,
  maxGradientNorm: 1,
};
const PUPIL_SHARE = 0.3;

export const imitation: Learner<ValuesOf<typeof SETTINGS>, DescentState, ImitationBattles> = {
  settings: SETTINGS,
  defaults: ({ records, from }) => ({
    ...RECIPE,
    ...(records === undefined ? { pupilShare: PUPIL_SHARE } : { scenario: [] }),
    ...(from !== undefined && { learningRate: 0.002 }),
  }),
  // Each shard begins new games, so a short one would see nothing but openings.
  shards: (settings, architecture) =>
    fittingShards(settings, architecture, Math.min(settings.lesson, settings.steps ?? Infinity)),
  check: (settings, architecture) => checkMemory(settings, architecture, ['lesson', settings.lesson]),

  async battlesOf({ teacher, pupilShare, records, player, plugin, scenario, with: on, without, bothWays }) {
    if ((teacher === undefined) === (records === undefined))
      throw new InputError('Imitation needs one of the settings teacher (an agent) and records (a folder).');
    if (records === undefined && player !== undefined) throw new InputError('The setting player is for records.');
    if (records === undefined) return undefined;
    if (pupilShare !== undefined) throw new InputError('The setting pupilShare needs a teacher.');
    if (scenario.length + on.length + without.length > 0 || bothWays)
      throw new InputError(
        'Records bring their own battles and rules. Leave out scenario, with, without and bothWays.',
      );
    const plugins = await loadPlugins(plugin);
    return { scenarios: (await libraryOf({ folder: resolve(records), player })).scenarios, plugins };
  },

  async prepare({ teacher, records, player }, battles) {
    if (records !== undefined) {
      const source = { folder: resolve(records), player };
      return { ...battles, records: { ...source, fingerprint: (await libraryOf(source)).fingerprint } };
    }
    const spec = await resolvePartner(teacher as string);
    await openPartner(spec);
    return { ...battles, teacher: spec };
  },

  start: (model, { optimiser }) => createOptimiser(model, optimiser),

  async update(state, { settings, battles, threads, run }, progress) {
    const { backend, shards, valueWeight, pupilShare = 0 } = settings;
    const { model } = state;
    const steps = stepsLeft(settings, state, settings.lesson);
    const minibatches = Math.ceil(steps / settings.minibatch);
    const library = battles.records && (await libraryOf(battles.records));
    const parts = Array.from({ length: Math.min(shards, steps) }, (_, shard) => {
      const seed = deriveSeed(deriveSeed(settings.seed, 'lesson', shard), 'update', state.updates);
      const own = shareOf(steps, shard, shards);
      return { seed, steps: own, games: library && pickRecords(library, own, new Rng(deriveSeed(seed, 'records'))) };
    });
    const task = { battles, model, pupilShare, minibatches };
    const lessons = await Promise.all(
      dealtOut(parts, threads).map((some) => run<typeof lesson>('lesson', { ...task, shards: some })),
    );
    const learningRate = between(settings.learningRate, settings.finalLearningRate, progress);
    const { code } = battles;
    const loss = await descend(state, settings, learningRate, lessons, (portion, lastUse) =>
      run<typeof shardGradients>('gradient', { backend, model, code, ...portion, valueWeight }, { lastUse }),
    );
    state.steps += steps;
    return {
      'charts/learning_rate': learningRate,
      'charts/agreement': loss.agreed / loss.decisions,
      'losses/policy_loss': loss.policy / loss.decisions,
      ...(loss.finished > 0 && { 'losses/value_loss': loss.value / loss.finished }),
    };
  },

  result: resultOf,
  tasks: { lesson, gradient: shardGradients },
  stored: (_settings, model) =>
    z.object({
      battles: z.union([
        z.object({ teacher: storedAgent, records: z.undefined().optional() }),
        z.object({
          teacher: z.undefined().optional(),
          records: z.object({ folder: z.string(), fingerprint: z.string() }),
        }),
      ]),
      learner: z.object(storedDescent(model)),
    }),
};
