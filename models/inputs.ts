// What a network reads: an observation's tensors as floats, and any features of the user's.
import * as z from 'zod';
import { InputError } from '../env/errors.ts';
import type { View } from '../env/game/view.ts';
import type { Target } from '../env/observations/batch.ts';
import { makeObservation, type Observation, type Writer } from '../env/observations/observation.ts';
import { MAX_COLUMNS, MAX_LINES, wordSchema } from '../env/observations/own.ts';
import { findObservation } from '../env/observations/registry.ts';
import { type Space, type TensorSpace, widthOf } from '../env/observations/space.ts';
import { MAX_OPTIONS } from '../env/state/layout.ts';
import type { Axis } from './ops.ts';

const MAX_FEATURES = 1024;
/** Their names alone say what a model reads. The model of any other observation holds its tensors' shapes. */
const KNOWN_BY_NAME = ['candidates', 'tactics', 'planes'];

const featureCount = z.int().min(0).max(MAX_FEATURES).default(0);
export const featureSizesSchema = z.object({
  name: z.string().min(1).max(100),
  context: featureCount,
  row: featureCount,
  fingerprint: z
    .string()
    .regex(/^[\w.-]{1,64}$/)
    .optional(),
});

export const spaceSchema = z
  .record(
    wordSchema,
    z.object({
      shape: z.union([
        z.tuple([z.int().min(1).max(MAX_COLUMNS)]),
        z.tuple([z.literal(-1), z.int().min(1).max(MAX_COLUMNS)]),
      ]),
      dtype: z.literal('float32'),
      low: z.number(),
      high: z.number(),
      per: wordSchema,
      most: z.int().min(1).max(MAX_LINES),
      indexes: wordSchema.optional(),
    }),
  )
  .refine(isReadable);

/** How many numbers a user adds to the context, and to each row. */
export interface FeatureSizes {
  name: string;
  context: number;
  row: number;
  /** Tells this code from other code of the same name. By default it is a digest of the module. */
  fingerprint?: string;
}

export interface Features extends FeatureSizes {
  /** Both arrays are zeroed. `rows` has `row` numbers for each legal action, in the view's order. */
  write(view: View, context: Float32Array, rows: Float32Array): void;
}

export interface InputSizes {
  contextSize: number;
  rowSize: number;
  /** The observation's name; by default `candidates`. */
  encoding?: string;
  /** All of its tensors, unless it has only `context` and `rows`. */
  space?: Space;
}

function isReadable({ context, rows }: Space): boolean {
  return context?.per === 'decision' && rows?.per === 'action';
}

export const axisOf = ({ per }: TensorSpace): Axis => (per === 'decision' ? 1 : per);

export function spaceOf({ contextSize, rowSize, space }: InputSizes, mostRows = MAX_OPTIONS): Space {
  return (
    space ?? {
      context: { dtype: 'float32', low: -Infinity, high: Infinity, shape: [contextSize], per: 'decision', most: 1 },
      rows: { dtype: 'float32', low: -Infinity, high: Infinity, shape: [-1, rowSize], per: 'action', most: mostRows },
    }
  );
}

export function sizesOf(space: Space): InputSizes {
  return { contextSize: widthOf(space.context), rowSize: widthOf(space.rows) };
}

function featureWriter(base: Observation, features: Features): Writer {
  const write = base.writer();
  const { contextSize, rowSize } = sizesOf(base.space);
  const usualRows = new Float32Array(MAX_OPTIONS * rowSize);
  const allOwnRows = new Float32Array(MAX_OPTIONS * features.row);
  return (view, into: Target) => {
    const { context, contextAt, rows, rowsAt } = into;
    write(view, { ...into, rows: usualRows, rowsAt: 0 });
    const ownContext = context.subarray(contextAt + contextSize, contextAt + contextSize + features.context).fill(0);
    const ownRows = allOwnRows.subarray(0, view.actionCount * features.row).fill(0);
    features.write(view, ownContext, ownRows);
    if (!ownContext.every(Number.isFinite) || !ownRows.every(Number.isFinite))
      throw new InputError(`The features "${features.name}" wrote NaN or an infinity.`);
    for (let row = 0; row < view.actionCount; row++) {
      const start = rowsAt + row * (rowSize + features.row);
      rows.set(usualRows.subarray(row * rowSize, (row + 1) * rowSize), start);
      rows.set(ownRows.subarray(row * features.row, (row + 1) * features.row), start + rowSize);
    }
  };
}

function withFeatures(base: Observation, features: Features): Observation {
  const added: Record<string, number> = { context: features.context, rows: features.row };
  const tensors = Object.entries(base.space).map(([name, tensor]) => {
    const own = Array.from({ length: added[name] ?? 0 }, (_, place) => `${features.name} ${place + 1}`);
    return [name, { ...tensor, columns: [...base.columns[name], ...own] }];
  });
  return makeObservation(base.name, Object.fromEntries(tensors), () => featureWriter(base, features));
}

/** An observation in the form that networks read. */
export function inputsOf(encoding = 'candidates', features?: Features): Observation {
  const found = findObservation(encoding);
  const floats = found.scaled ?? (found as Observation);
  if (!isReadable(floats.space))
    throw new InputError(
      `A network needs a tensor "context" per decision and "rows" per action, which "${encoding}" lacks.`,
    );
  return features ? withFeatures(floats, features) : floats;
}

/** The sizes of what a network reads from this observation, with any features of the user's. */
export function inputSizes(encoding = 'candidates', features?: FeatureSizes): InputSizes {
  const { space } = inputsOf(encoding, features && { ...features, write() {} });
  return { encoding, ...sizesOf(space), ...(!KNOWN_BY_NAME.includes(encoding) && { space }) };
}

/** What a model reads. Throws if the observation of that name has other tensors than the model was made for. */
export function inputsFor(sizes: InputSizes, features?: Features): Observation {
  const inputs = inputsOf(sizes.encoding, features);
  const outline = (space: Space) =>
    Object.entries(space)
      .map(([name, tensor]) => `${name}: ${widthOf(tensor)} per ${tensor.per}`)
      .join(', ');
  const [found, wanted] = [outline(inputs.space), outline(spaceOf(sizes))];
  if (found === wanted) return inputs;
  throw new InputError(`The observation "${inputs.name}" has the tensors ${found}, but the model reads ${wanted}.`);
}
