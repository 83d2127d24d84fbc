// Loads the modules in which a researcher writes a network, features, a reward or a learner.

import { resolve } from 'node:path';
import * as z from 'zod';
import { Failure, InputError, messageOf } from '../env/errors.ts';
import { moduleFingerprint } from '../env/fingerprint.node.ts';
import type { View } from '../env/game/view.ts';
import { importOwn, messageWithLine } from '../env/own-code.node.ts';
import { type Features, featureSizesSchema } from './inputs.ts';
import type { SizedNetwork } from './make.ts';
import type { Architecture, OwnCode } from './model.ts';
import type { MakeLayersModel } from './tfjs/raw.tfjs.ts';

export const aFunction = <Type>() => z.custom<Type>((value) => typeof value === 'function', 'expected a function');

const networkSchema = z
  .object({
    encoding: z.string().optional(),
    network: aFunction<SizedNetwork>().optional(),
    tfjs: aFunction<MakeLayersModel>().optional(),
  })
  .refine(({ network, tfjs }) => !network !== !tfjs, 'expected one function, `network` or `tfjs`');
const featuresSchema = featureSizesSchema.extend({ write: aFunction<Features['write']>() });

const loaded = new Map<string, Promise<unknown>>();

export async function loadDefault<Schema extends z.ZodType>(
  what: string,
  file: string,
  schema: Schema,
): Promise<z.output<Schema>> {
  try {
    if (!loaded.has(file)) loaded.set(file, importOwn(resolve(file)));
    const { data, error } = schema.safeParse(Object(await loaded.get(file)).default);
    if (error) throw new Error(`its default export is wrong.\n${z.prettifyError(error)}`);
    return data;
  } catch (error) {
    loaded.delete(file);
    throw new InputError(`The ${what} in ${file} cannot be loaded: ${messageOf(error)}`);
  }
}

/** Turns whatever a user's function throws into a message with its file and line. */
export function blamed<Args extends unknown[], Result>(what: string, file: string, own: (...args: Args) => Result) {
  function blame(error: unknown): never {
    // A task's error has been told with its line already, and a failure of the machines is not the module's.
    if (error instanceof Failure || messageOf(error).startsWith(`The ${what} in `)) throw error;
    throw new InputError(`The ${what} in ${file} failed: ${messageWithLine(error, file)}`);
  }
  return (...args: Args): Result => {
    try {
      const result = own(...args);
      return (result instanceof Promise ? result.catch(blame) : result) as Result;
    } catch (error) {
      return blame(error);
    }
  };
}

export const loadNetworkModule = (file: string) => loadDefault('network', file, networkSchema);

export async function loadFeatures(file: string): Promise<Features> {
  const features = await loadDefault('features', file, featuresSchema);
  const { fingerprint = await moduleFingerprint(file) } = features;
  return { ...features, fingerprint, write: blamed('features', file, features.write.bind(features)) };
}

export async function loadLead(file: string): Promise<(view: View) => number> {
  return blamed('lead', file, await loadDefault('lead', file, aFunction<(view: View) => number>()));
}

/** Throws unless the code that a model needs is named. */
export function checkOwnCode({ features, tfjs }: Architecture, code: OwnCode, name: string): void {
  if (features && !code.features)
    throw new InputError(
      `${name} was trained with the features "${features.name}". Name their file with features=FILE.`,
    );
  if (tfjs && !code.network) throw new InputError(`${name} is a tfjs model. Name its file with network=FILE.`);
  if (!tfjs && code.network) throw new InputError(`${name} holds its whole network. Leave out network=FILE.`);
  if (!features && code.features) throw new InputError(`${name} was trained without features of its own.`);
}

/** The features that a model was trained with, if any. */
export async function featuresFor({ features: wanted }: Architecture, code: OwnCode): Promise<Features | undefined> {
  if (!wanted || !code.features) return undefined;
  const found = await loadFeatures(code.features);
  const outline = ({ name, context, row }: typeof wanted) => `"${name}" (${context} for the context, ${row} a row)`;
  if (outline(found) !== outline(wanted))
    throw new InputError(
      `${code.features} has the features ${outline(found)}, but the model needs ${outline(wanted)}.`,
    );
  if (wanted.fingerprint && wanted.fingerprint !== found.fingerprint)
    throw new InputError(
      `${code.features} is not the code of the features "${wanted.name}" that the model was trained with. ` +
        `If it writes the same numbers, say so in its default export with fingerprint: '${wanted.fingerprint}'.`,
    );
  return found;
}

/** A model's own tfjs network, on a backend that has been started. */
export async function openRawNetwork(architecture: Architecture, weights: Float32Array, { network = '' }: OwnCode) {
  const { tfjs } = await loadNetworkModule(network);
  if (!tfjs) throw new InputError(`${network} has no function \`tfjs\`, which the model needs.`);
  return new (await import('./tfjs/raw.tfjs.ts')).RawNetwork(tfjs, architecture, weights);
}
