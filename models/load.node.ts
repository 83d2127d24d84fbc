import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, messageOf } from '../env/errors.ts';
import { readWithin } from '../env/files.node.ts';
import { packageFile } from '../env/package.node.ts';
import type { Model } from './model.ts';
import { MAX_MODEL_BYTES, parseModelFile } from './model-file.ts';

export const MODEL_FILE = 'model.safetensors';

function readModelBytes(file: string): Uint8Array {
  try {
    return readWithin(file, MAX_MODEL_BYTES);
  } catch (error) {
    throw new InputError(`The model ${file} cannot be read: ${messageOf(error)}.`);
  }
}

/** Reads a `.safetensors` file, or the one in a run's folder. */
export async function loadModel(path: string): Promise<Model> {
  const file = (await stat(path).catch(() => undefined))?.isDirectory() ? join(path, MODEL_FILE) : path;
  return parseModelFile(readModelBytes(file), `The model ${file}`);
}

export const GENERAL_FILE = packageFile('models/general.safetensors');

/** The network that ships in the package. */
export function loadGeneral(): Promise<Model> {
  return loadModel(GENERAL_FILE);
}
