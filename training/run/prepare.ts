// From settings to the first checkpoint. Whatever can be refused is refused here, before anything is written.
import { resolve } from 'node:path';
import { InputError, messageOf } from '../../env/errors.ts';
import { openRawNetwork } from '../../models/own-code.node.ts';
import type { Learner } from '../learner.ts';
import { builtInLearner, learnerNameIn, loadLearner, schemasOf } from '../learners/registry.ts';
import type { SettingsInput } from '../settings.ts';
import { battlesOf } from './battles.ts';
import type { Checkpoint } from './checkpoint-content.ts';
import { readSettings } from './config-file.ts';
import { originOf } from './origin.ts';
import { shapeOf, startBackend, startingModel } from './starting-model.ts';

const path = (file?: string) => (file === undefined ? undefined : resolve(file));

/** A config was read before the module that knows its learner's own settings. */
function withOwnSettings(learner: Learner, typed: SettingsInput): SettingsInput {
  try {
    return readSettings(
      Object.fromEntries(Object.entries(typed).filter(([, value]) => value !== undefined)),
      schemasOf(learner),
    );
  } catch (error) {
    throw new InputError(`Bad training settings: ${messageOf(error)}.`);
  }
}

export async function firstCheckpoint(typed: SettingsInput): Promise<Checkpoint> {
  const name = learnerNameIn(typed);
  const module = builtInLearner(name) ? undefined : path(name);
  const learner = await loadLearner(module ?? name);
  const given = module ? withOwnSettings(learner, typed) : { ...typed, learner: name.trim().toLowerCase() };
  const { settings: asked, set } = await battlesOf(learner, given);
  const named = { network: path(asked.network), features: path(asked.features), learner: module };
  const model = await startingModel(learner, asked, given, named);
  const { architecture, weights } = model;
  const shards = given.shards ?? learner.shards?.(asked, architecture) ?? asked.shards;
  const settings = { ...asked, ...shapeOf(architecture), shards };
  if ((settings.keepEvery ?? 0) > (settings.steps ?? Infinity))
    throw new InputError('The setting keepEvery has no effect, since the run has fewer steps.');
  // A network on the public operations is now in the model, and its module is not needed again.
  const code = { ...named, network: architecture.tfjs && named.network };
  learner.check?.(settings, architecture);
  const state = { ...learner.start?.(model, settings), updates: 0, steps: 0, model };
  if (architecture.tfjs) {
    await startBackend(settings);
    (await openRawNetwork(architecture, weights, code)).checkTrainable();
  }
  const usual = { set, maxTurns: settings.maxTurns, encoding: architecture.encoding, code };
  const battles = (await learner.prepare?.(settings, usual)) ?? usual;
  const origin = await originOf(settings, battles, model);
  const progress = { done: 0, steps: 0, seconds: 0, cpuSeconds: 0, score: undefined };
  return { settings, battles, origin, learner: state, progress, scored: progress };
}
