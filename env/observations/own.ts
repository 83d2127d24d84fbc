// A user's observation: checked when it is defined, and again each time that it writes.
import * as z from 'zod';
import { InputError, messageOf } from '../errors.ts';
import type { View } from '../game/view.ts';
import { type Target, tensorOf } from './batch.ts';
import { makeObservation, type Observation, type TensorDefinition, type Writer } from './observation.ts';
import { raggedAxes, type Space, widthOf } from './space.ts';

export interface ObservationDefinition {
  name: string;
  tensors: Record<string, Omit<TensorDefinition, 'dtype'>>;
  /**
   * The arrays are zeroed, with a line for each legal action or room for the most lines of an axis of your own.
   * Return the number of lines written along each such axis, such as `{ unit: 12 }`.
   */
  write(view: View, tensors: Record<string, Float32Array>): Record<string, number> | undefined;
}

export const MAX_COLUMNS = 2 ** 16;
export const MAX_LINES = 4096;
/** A batch, an export or a network's inputs use these names for other things. */
const TAKEN = /^(starts|counts|rowCount|actions|axes|lines|owners|logits|value|hexes)$|(At|Owners)$/;

export const wordSchema = z.string().regex(/^[a-z][a-zA-Z0-9]{0,39}$/, 'expected a word in camelCase');
const tensorSchema = z.strictObject({
  per: wordSchema,
  columns: z.array(z.string()).min(1).max(MAX_COLUMNS),
  most: z.int().min(1).max(MAX_LINES).optional(),
  indexes: wordSchema.optional(),
  low: z.number().optional(),
  high: z.number().optional(),
});
const definitionSchema = z.object({
  name: z.string().regex(/^[a-z][a-z0-9-]{0,39}$/, 'expected a name in lower-case-with-hyphens'),
  tensors: z.record(wordSchema, tensorSchema),
  write: z.custom((value) => typeof value === 'function', 'expected a function'),
});

function problemOf(tensors: ObservationDefinition['tensors']): string | undefined {
  const all = Object.values(tensors);
  if (all.length === 0) return 'it has no tensor';
  for (const [name, { per, most, indexes }] of Object.entries(tensors)) {
    const isOwnAxis = per !== 'decision' && per !== 'action';
    if (TAKEN.test(name) || name in Object.prototype) return `the name "${name}" is taken`;
    if (isOwnAxis && !all.some((other) => other.per === per && other.most))
      return `"${name}" needs \`most\`, the most lines that its axis can have`;
    if (!isOwnAxis && most) return `"${name}" is per ${per}, so it takes no \`most\``;
    if (indexes && !all.some((other) => other.per === indexes)) return `no tensor is per "${indexes}"`;
  }
}

function checkedWriter({ name, write }: ObservationDefinition, space: Space): Writer<Target<string>> {
  const ownAxes = raggedAxes(space).filter(([axis]) => axis !== 'action');
  return (view, into) => {
    const parts = Object.entries(space).map(([key, tensor]) => {
      const start = into[`${key}At`] as number;
      const lines = tensor.per === 'action' ? view.actionCount : tensor.most;
      return [
        key,
        tensorOf(into, key)
          .subarray(start, start + lines * widthOf(tensor))
          .fill(0) as Float32Array,
      ] as const;
    });
    try {
      const lines = write(view, Object.fromEntries(parts));
      for (const [axis, most] of ownAxes) {
        const count = lines?.[axis] ?? Number.NaN;
        if (!Number.isInteger(count) || count < 0 || count > most)
          throw new Error(`it must return { ${axis}: N }, the number of lines written, from 0 to ${most}`);
        into.lines[axis] = count;
      }
      for (const [key, numbers] of parts) {
        const { low, high } = space[key];
        const wrong = numbers.find((number) => !(number >= low && number <= high) && number !== 0);
        if (wrong !== undefined) throw new Error(`it wrote ${wrong} in "${key}", which is outside its bounds`);
      }
    } catch (error) {
      throw new InputError(`The observation "${name}" failed: ${messageOf(error)}`, { cause: error });
    }
  };
}

export function defineObservation(definition: ObservationDefinition): Observation {
  const { error } = definitionSchema.safeParse(definition);
  if (error) throw new InputError(`An observation is defined wrongly.\n${z.prettifyError(error)}`);
  const { name, tensors } = definition;
  const problem = problemOf(tensors);
  if (problem) throw new InputError(`The observation "${name}" is defined wrongly: ${problem}.`);
  const bound = { ...definition, write: definition.write.bind(definition) };
  const observation: Observation = makeObservation(name, tensors, () => checkedWriter(bound, observation.space));
  return observation;
}
