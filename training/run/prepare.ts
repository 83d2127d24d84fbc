// From settings to the first checkpoint. Whatever can be refused is refused here, before anything is written.
import { resolve } from 'node:path';
import { InputError } from '../../env/errors.ts';
import { openRawNetwork } from '../../models/own-code.node.ts';
import { battleArena } from '../battles/arena.ts';
import { resolveOpponents } from '../battles/rivals.ts';
import { createLearner } from '../ppo/ppo.ts';
import { checkAllTakeEffect, type SettingsInput } from '../settings.ts';
import { battlesOf } from './battles.ts';
import type { Checkpoint } from './checkpoint.ts';
import { checkMemory } from './memory.ts';
import { originOf } from './origin.ts';
import { shapeOf, startBackend, startingModel } from './starting-model.ts';

const path = (file?: string) => (file === undefined ? undefined : resolve(file));

export async function firstCheckpoint(given: SettingsInput): Promise<Checkpoint> {
  const { settings: asked, set } = await battlesOf(given);
  checkAllTakeEffect(asked);
  const named = { network: path(asked.network), features: path(asked.features), lead: path(asked.lead) };
  const model = await startingModel(asked, given, named);
  const { architecture, weights } = model;
  const settings = { ...asked, ...shapeOf(architecture) };
  // A network on the public operations is now in the model, and its module is not needed again.
  const code = { ...named, network: architecture.tfjs && named.network };
  checkMemory(settings, architecture);
  if (architecture.tfjs) {
    if (settings.optimiser === 'soap') throw new InputError('A tfjs model is trained only by the optimiser "adam".');
    await startBackend(settings);
    (await openRawNetwork(architecture, weights, code)).checkTrainable();
  }
  const battles = {
    set,
    maxTurns: settings.maxTurns,
    opponents: await resolveOpponents(settings.opponents),
    encoding: architecture.encoding,
    measuresLuck: settings.luck,
    code,
  };
  await battleArena(battles);
  const origin = await originOf(settings, battles, model);
  const progress = { done: 0, steps: 0, seconds: 0, score: undefined };
  return {
    settings,
    battles,
    origin,
    learner: createLearner(settings, architecture, model),
    progress,
    scored: progress,
  };
}
