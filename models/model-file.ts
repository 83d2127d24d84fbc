import * as z from 'zod';
import { CANDIDATE_LAYOUT } from '../env/encodings/candidates.ts';
import { InputError } from '../env/errors.ts';
import { ENVIRONMENT_VERSION } from '../env/version.ts';
import { type Architecture, layersOf, MAX_DEPTH, MAX_WIDTH, type Model, networkOf, weightCount } from './model.ts';
import { makeSafetensors, type NamedTensors, parseSafetensors } from './safetensors.ts';

export const MODEL_FORMAT = 1;

const architectureSchema = z.object({
  network: z.literal('candidate-scorer'),
  width: z.int().min(1).max(MAX_WIDTH),
  depth: z.int().min(1).max(MAX_DEPTH),
});

/** Each learned tensor, and where it starts in the weights. */
function tensorsOf(architecture: Architecture) {
  return layersOf(networkOf(architecture), architecture).flatMap(({ name, inputs, units, weightAt, biasAt, end }) => [
    { name: `${name}.weight`, shape: [inputs, units], start: weightAt, end: biasAt },
    { name: `${name}.bias`, shape: [units], start: biasAt, end },
  ]);
}

/** A model as the bytes of a safetensors file. `notes` join the versions in its metadata. */
export function makeModelFile({ architecture, weights }: Model, notes: Record<string, string> = {}): Uint8Array {
  const { width, depth } = architecture;
  return makeSafetensors({
    metadata: {
      ...notes,
      acies_format: String(MODEL_FORMAT),
      environment: String(ENVIRONMENT_VERSION),
      architecture: JSON.stringify({ network: 'candidate-scorer', width, depth }),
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
  if (environment !== String(ENVIRONMENT_VERSION))
    throw new InputError(
      `it was trained in environment ${environment}, and this is environment ${ENVIRONMENT_VERSION}`,
    );
  try {
    const { width, depth } = architectureSchema.parse(JSON.parse(architecture));
    return { width, depth, contextSize: CANDIDATE_LAYOUT.contextSize, rowSize: CANDIDATE_LAYOUT.rowSize };
  } catch {
    throw new InputError(`its architecture is unknown: ${architecture?.slice(0, 200)}`);
  }
}

function modelIn({ metadata, tensors }: NamedTensors): Model {
  const architecture = architectureIn(metadata);
  const weights = new Float32Array(weightCount(layersOf(networkOf(architecture), architecture)));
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
    throw error instanceof InputError ? new InputError(`${name} cannot be used: ${error.message}.`) : error;
  }
}
