import * as z from 'zod';
import { InputError } from '../env/errors.ts';
import { isKnownEnvironment } from '../env/migrations/migrate.ts';
import { ENVIRONMENT_VERSION } from '../env/version.ts';
import { graphSchema, MAX_WIDTH } from './graph.ts';
import { featureSizesSchema, inputSizes, sizesOf, spaceSchema } from './inputs.ts';
import { type Architecture, MAX_DEPTH, type Model, networkOf } from './model.ts';
import { makeSafetensors, type NamedTensors, parseSafetensors } from './safetensors.ts';
import { layersOf } from './shapes.ts';
import { VALUE_LAYOUT } from './value/layout.ts';
import { VALUE_TENSORS } from './value/model.ts';

export const MODEL_FORMAT = 1;
/** More than the file of the largest network allowed. */
export const MAX_MODEL_BYTES = 2 ** 27;

const sharedSchema = z.object({
  width: z.int().min(1).max(MAX_WIDTH),
  depth: z.int().min(1).max(MAX_DEPTH),
  critic: z.int().min(0).max(MAX_WIDTH).optional(),
  encoding: z.string().max(100).optional(),
  space: spaceSchema.optional(),
  features: featureSizesSchema.optional(),
});
const architectureSchema = z.discriminatedUnion('network', [
  sharedSchema.extend({ network: z.literal('candidate-scorer') }),
  sharedSchema.extend({ network: z.literal('graph'), graph: graphSchema }),
  sharedSchema.extend({ network: z.literal('tfjs'), tfjs: z.array(z.array(z.int().min(1))).min(1) }),
  sharedSchema.extend({ network: z.literal('value'), value: z.literal(VALUE_LAYOUT), encoding: z.literal('pieces') }),
]);

/** Each learned tensor, and where it starts in the weights. */
function tensorsOf(architecture: Architecture) {
  if (architecture.value) return VALUE_TENSORS;
  if (architecture.tfjs) {
    let end = 0;
    return architecture.tfjs.map((shape, place) => {
      const start = end;
      end += shape.reduce((size, length) => size * length, 1);
      return { name: `weights.${place}`, shape, start, end };
    });
  }
  return layersOf(networkOf(architecture), architecture).flatMap(({ name, inputs, units, weightAt, biasAt, end }) => [
    { name: `${name}.weight`, shape: [inputs, units], start: weightAt, end: biasAt },
    { name: `${name}.bias`, shape: [units], start: biasAt, end },
  ]);
}

function outlineOf({ width, depth, critic, encoding, space, features, graph, tfjs, value }: Architecture) {
  const network = graph ? 'graph' : tfjs ? 'tfjs' : value ? 'value' : 'candidate-scorer';
  return { network, width, depth, critic, encoding, space, features, graph, tfjs, value };
}

/** Whether a file could hold it. */
export function isWithinLimits(architecture: Architecture): boolean {
  return architectureSchema.safeParse(outlineOf(architecture)).success;
}

/** A model as the bytes of a safetensors file. `notes` join the versions in its metadata. */
export function makeModelFile({ architecture, weights }: Model, notes: Record<string, string> = {}): Uint8Array {
  return makeSafetensors({
    metadata: {
      ...notes,
      acies_format: String(MODEL_FORMAT),
      environment: String(ENVIRONMENT_VERSION),
      architecture: JSON.stringify(outlineOf(architecture)),
    },
    tensors: new Map(
      tensorsOf(architecture).map(({ name, shape, start, end }) => [
        name,
        { shape, data: weights.subarray(start, end) },
      ]),
    ),
  });
}

function architectureIn(metadata: NamedTensors['metadata']): Architecture {
  const { acies_format: format, environment, architecture } = metadata;
  if (format === undefined) throw new InputError('it holds tensors, but not a model of acies');
  if (format !== String(MODEL_FORMAT))
    throw new InputError(`it has model format ${format}, and this version of acies reads format ${MODEL_FORMAT}`);
  if (!isKnownEnvironment(Number(environment)))
    throw new InputError(
      `it was trained in environment ${environment}, and this is environment ${ENVIRONMENT_VERSION}`,
    );
  try {
    const { network: _kind, ...described } = architectureSchema.parse(JSON.parse(architecture));
    const { contextSize, rowSize } = described.space
      ? sizesOf(described.space)
      : inputSizes(described.encoding, described.features);
    return { ...described, contextSize, rowSize };
  } catch {
    throw new InputError(`its architecture is unknown: ${architecture?.slice(0, 200)}`);
  }
}

function modelIn({ metadata, tensors }: NamedTensors): Model {
  const architecture = architectureIn(metadata);
  const weights = new Float32Array([...tensors.values()].reduce((size, { data }) => size + data.length, 0));
  for (const { name, shape, start } of tensorsOf(architecture)) {
    const tensor = tensors.get(name);
    if (!tensor) throw new InputError(`tensor "${name}" is missing`);
    if (String(tensor.shape) !== String(shape))
      throw new InputError(`tensor "${name}" has shape [${tensor.shape}], not [${shape}]`);
    weights.set(tensor.data, start);
    tensors.delete(name);
  }
  for (const name of tensors.keys()) throw new InputError(`tensor "${name}" is no part of its network`);
  return { architecture, weights };
}

/** `name` is what to call the file in a refusal. */
export function parseModelFile(bytes: Uint8Array, name = 'The model'): Model {
  try {
    return modelIn(parseSafetensors(bytes));
  } catch (error) {
    throw error instanceof InputError
      ? new InputError(`${name} cannot be used: ${error.message.replace(/\.$/, '')}.`)
      : error;
  }
}
