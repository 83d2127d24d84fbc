import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, messageOf } from '../env/errors.ts';
import { packageFile } from '../env/package.node.ts';
import type { Model } from './model.ts';
import { MAX_MODEL_BYTES, parseModelFile } from './model-file.ts';

export const MODEL_FILE = 'model.safetensors';

async function readModelBytes(path: string): Promise<{ file: string; bytes: Uint8Array }> {
  let file = path;
  try {
    if ((await stat(path)).isDirectory()) file = join(path, MODEL_FILE);
    const found = await stat(file);
    if (!found.isFile() || found.size > MAX_MODEL_BYTES)
      throw new Error(`it is not a file of at most ${MAX_MODEL_BYTES >> 20} MB`);
    return { file, bytes: await readFile(file) };
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw new InputError(
      `The model ${file} cannot be read: ${isMissing ? 'there is no such file' : messageOf(error)}.`,
    );
  }
}

/** Reads a `.safetensors` file, or the one in a run's folder. */
export async function loadModel(path: string): Promise<Model> {
  const { file, bytes } = await readModelBytes(path);
  return parseModelFile(bytes, `The model ${file}`);
}

export const GENERAL_FILE = packageFile('models/general.safetensors');

/** The network that ships in the package. */
export function loadGeneral(): Promise<Model> {
  return loadModel(GENERAL_FILE);
}
