// Masked PPO, by default by self-play.
import { resolve } from 'node:path';
import * as z from 'zod';
import type { Learner } from '../../learner.ts';
import { checkMemory } from '../memory.ts';
import { resultOf, storedDescent } from '../minibatches.ts';
import { fittingShards } from '../shards.ts';
import { storedAgent, storedModel, whole } from '../stored.ts';
import { battleArena, type PpoBattles } from './battle-arena.ts';
import { shardGradients } from './loss.ts';
import { resolveOpponents } from './rivals.ts';
import { rollout } from './rollout.ts';
import { checkAllTakeEffect, PPO_SETTINGS, type PpoOwn, ppoDefaults } from './settings.ts';
import { firstState, type PpoState, ppoUpdate } from './update.ts';

const storedGame = z.object({
  seed: z.int(),
  index: whole,
  update: whole,
  rivalDraws: whole,
  bytes: z.instanceof(Uint8Array),
});
const storedOpponent = z.object({ weight: z.number().min(0), who: z.union([z.enum(['self', 'past']), storedAgent]) });

export const ppo: Learner<PpoOwn, PpoState, PpoBattles> = {
  settings: PPO_SETTINGS,
  defaults: ppoDefaults,
  shards: (settings, architecture) =>
    fittingShards(settings, architecture, settings.games * settings.horizon, settings.games),
  check(settings, architecture) {
    const { games, horizon } = settings;
    checkMemory(settings, architecture, ['games × horizon', games * horizon], { games });
  },
  async prepare(settings, battles) {
    checkAllTakeEffect(settings);
    const code = { ...battles.code, lead: settings.lead && resolve(settings.lead) };
    const all = {
      ...battles,
      code,
      opponents: await resolveOpponents(settings.opponents),
      measuresLuck: settings.luck,
    };
    await battleArena(all);
    return all;
  },
  start: firstState,
  update: ppoUpdate,
  result: resultOf,
  tasks: { rollout, gradient: shardGradients },
  stored: ({ shards }, model) =>
    z.object({
      battles: z.object({ opponents: z.array(storedOpponent).optional() }),
      learner: z.object({
        ...storedDescent(model),
        tables: z.array(z.object({ seed: z.int(), started: whole, games: z.array(storedGame) })).length(shards),
        past: z.array(z.object({ update: whole, model: storedModel })),
      }),
    }),
};
