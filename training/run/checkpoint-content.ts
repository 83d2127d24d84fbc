// A checksum shows that a checkpoint is as it was written. This shows that what was written is a run.
import * as z from 'zod';
import { SCRIPTED } from '../../agents/scripted/index.ts';
import { ENCODINGS } from '../../models/inputs.ts';
import { layersOf, type Model, networkOf } from '../../models/model.ts';
import { isWithinLimits, makeModelFile, parseModelFile } from '../../models/model-file.ts';
import type { Bases } from '../ppo/soap.ts';
import { parseSettings } from '../settings.ts';
import type { Checkpoint } from './checkpoint.ts';

/** One that could be saved and loaded again. */
function isModel(given: unknown): boolean {
  try {
    const { architecture, weights } = given as Model;
    if (!isWithinLimits(architecture)) return false;
    const read = parseModelFile(makeModelFile({ architecture, weights }));
    const { contextSize, rowSize } = read.architecture;
    return (
      weights.length === read.weights.length &&
      architecture.contextSize === contextSize &&
      architecture.rowSize === rowSize
    );
  } catch {
    return false;
  }
}

const count = z.int().min(0);
const floats = z.instanceof(Float32Array);
const words = z.array(z.string());
const model = z.custom<Model>(isModel, 'not a model that this version can run');
const progress = z.object({
  done: z.number().min(0).max(1),
  steps: count,
  seconds: z.number().min(0),
  score: z.number().optional(),
});
const axes = z.object({ size: count, covariance: floats, basis: floats });
const game = z.object({
  seed: z.int(),
  index: count,
  update: count,
  rivalDraws: count,
  bytes: z.instanceof(Uint8Array),
});
const code = z.record(z.string(), z.string().optional()).optional();

/** Never a program: training takes none, and a checkpoint must not be able to start one. */
const agent = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('scripted'), id: z.enum(Object.keys(SCRIPTED)) }),
  z.object({ kind: z.literal('search') }),
  z.object({ kind: z.literal('network'), model, code }),
  z.object({ kind: z.literal('module'), file: z.string(), options: z.object({}) }),
]);
/** The rest of a battle is checked when it is compiled, once its plug-ins are loaded. */
const scenario = z.object({
  name: z.string(),
  id: z.string().optional(),
  with: words.optional(),
  without: words.optional(),
});

const contentSchema = z.object({
  settings: z.object({}),
  battles: z.object({
    set: z.object({ scenarios: z.array(scenario).min(1), plugins: words }),
    maxTurns: z.int().min(1),
    opponents: z
      .array(z.object({ weight: z.number().min(0), who: z.union([z.enum(['self', 'past']), agent]) }))
      .optional(),
    encoding: z.enum(ENCODINGS).optional(),
    code,
  }),
  origin: z
    .object({ modules: z.record(z.string(), z.string()), from: z.string().optional(), lengthenedAt: z.array(count) })
    .optional(),
  learner: z.object({
    updates: count,
    steps: count,
    model,
    average: floats.optional(),
    adam: z.object({ steps: count, mean: floats, meanSquare: floats }),
    bases: z.array(z.object({ at: count, inputs: axes, units: axes })).optional(),
    tables: z.array(z.object({ seed: z.int(), started: count, games: z.array(game) })),
    past: z.array(z.object({ update: count, model })),
  }),
  progress,
  scored: progress,
});

function hasFittingBases({ model: { architecture }, bases }: Checkpoint['learner']): boolean {
  if (!bases) return true;
  const layers = layersOf(networkOf(architecture), architecture);
  const isSquare = ({ size, covariance, basis }: Bases[number]['inputs'], side: number) =>
    size === side && covariance.length === side ** 2 && basis.length === side ** 2;
  return (
    bases.length === layers.length &&
    layers.every(({ weightAt, inputs, units }, place) => {
      const found = bases[place];
      return found.at === weightAt && isSquare(found.inputs, inputs + 1) && isSquare(found.units, units);
    })
  );
}

function partsAgree({ settings, battles, learner, progress: { done } }: Checkpoint): boolean {
  const { architecture, weights } = learner.model;
  const { adam, average = weights } = learner;
  return (
    [adam.mean, adam.meanSquare, average].every(({ length }) => length === weights.length) &&
    hasFittingBases(learner) &&
    learner.tables.length === settings.shards &&
    (battles.encoding ?? 'candidates') === (architecture.encoding ?? 'candidates') &&
    (done === 1 || learner.steps < (settings.steps ?? Infinity))
  );
}

/** Throws an error whose message is a clause about the file. */
export function checkedContent(content: unknown): Checkpoint {
  const [issue] = contentSchema.safeParse(content).error?.issues ?? [];
  if (issue) throw new Error(`its ${issue.path.join('.') || 'content'} is wrong (${issue.message})`);
  const given = content as Checkpoint;
  // Early checkpoints have no origin, and name a network's module although the model holds its graph.
  const { origin = { modules: {}, lengthenedAt: [] }, battles, learner } = given;
  if (battles.code && !learner.model.architecture.tfjs) battles.code.network = undefined;
  // Settings that are newer than the run take their defaults.
  const checkpoint = { ...given, origin, settings: parseSettings(given.settings) };
  if (!partsAgree(checkpoint)) throw new Error('its parts do not belong to one run');
  return checkpoint;
}
