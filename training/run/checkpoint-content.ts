// A checksum shows that a checkpoint is as it was written. This shows that what was written is a run.
import * as z from 'zod';
import type { Battles, LearnerState } from '../learner.ts';
import { builtInLearner, parseSettings, withEarlierDefaults } from '../learners/registry.ts';
import { storedCode, storedModel, whole } from '../learners/stored.ts';
import type { Settings } from '../settings.ts';

export interface Progress {
  /** From 0 to 1. */
  done: number;
  steps: number;
  seconds: number;
  /** The processor time of the updates, over all threads. It is not known if other machines did any. */
  cpuSeconds?: number;
  /** The latest score against `aggressor`, from a few games. */
  score: number | undefined;
}

/** What a run's settings and battles do not show. */
export interface Origin {
  /** The fingerprints of the user's modules, by path. */
  modules: Record<string, string>;
  /** The fingerprint of the weights that `from` named. */
  from?: string;
  /** The steps at which the run was given a new length, and so new schedules. */
  lengthenedAt: number[];
}

/** All that a run needs to go on. It holds the battles and fixed opponents too, so later edits to their files change nothing. */
export interface Checkpoint {
  settings: Settings;
  battles: Battles;
  origin: Origin;
  learner: LearnerState;
  progress: Progress;
  /** The progress at the last point of the learning curve. */
  scored: Progress;
}

const words = z.array(z.string());
const progress = z.object({
  done: z.number().min(0).max(1),
  steps: whole,
  seconds: z.number().min(0),
  cpuSeconds: z.number().optional(),
  score: z.number().optional(),
});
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
    encoding: z.string().optional(),
    code: storedCode,
  }),
  origin: z
    .object({ modules: z.record(z.string(), z.string()), from: z.string().optional(), lengthenedAt: z.array(whole) })
    .optional(),
  learner: z.object({ updates: whole, steps: whole, model: storedModel }),
  progress,
  scored: progress,
});

function check(schema: z.ZodType | undefined, content: unknown): void {
  const [issue] = schema?.safeParse(content).error?.issues ?? [];
  if (issue) throw new Error(`its ${issue.path.join('.') || 'content'} is wrong (${issue.message})`);
}

/** Throws an error whose message is a clause about the file. */
export function checkedContent(content: unknown): Checkpoint {
  check(contentSchema, content);
  const given = content as Checkpoint;
  // Early checkpoints have no origin, and name a network's module although the model holds its graph.
  const { origin = { modules: {}, lengthenedAt: [] }, battles, learner } = given;
  const { architecture } = learner.model;
  if (battles.code && !architecture.tfjs) battles.code.network = undefined;
  // Settings that are newer than the run take their defaults.
  const settings = parseSettings(withEarlierDefaults(given.settings));
  check(builtInLearner(settings.learner)?.stored?.(settings, learner.model), content);
  const agree =
    (battles.encoding ?? 'candidates') === (architecture.encoding ?? 'candidates') &&
    (given.progress.done === 1 || learner.steps < (settings.steps ?? Infinity));
  if (!agree) throw new Error('its parts do not belong to one run');
  return { ...given, origin, settings };
}
