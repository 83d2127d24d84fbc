// The parts of a checkpoint that several learners have.
import * as z from 'zod';
import { SCRIPTED } from '../../agents/scripted/index.ts';
import type { Model } from '../../models/model.ts';
import { isWithinLimits, makeModelFile, parseModelFile } from '../../models/model-file.ts';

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

export const whole = z.int().min(0);
export const storedModel = z.custom<Model>(isModel, 'not a model that this version can run');
export const storedCode = z.record(z.string(), z.string().optional()).optional();

/** Never a program: training takes none, and a checkpoint must not be able to start one. */
export const storedAgent = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('scripted'), id: z.enum(Object.keys(SCRIPTED)) }),
  z.object({ kind: z.literal('search') }),
  z.object({ kind: z.literal('network'), model: storedModel, code: storedCode }),
  z.object({ kind: z.literal('module'), file: z.string(), options: z.object({}) }),
]);
