import { mkdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError, messageOf } from '../env/errors.ts';
import { readWithin } from '../env/files.node.ts';
import { PACKAGE_FOLDER } from '../env/package.node.ts';
import type { Model, ShippedName } from './model.ts';
import { MAX_MODEL_BYTES, makeModelFile, parseModelFile } from './model-file.ts';
import { parseSafetensors } from './safetensors.ts';

export const MODEL_FILE = 'model.safetensors';

function readModelBytes(file: string): Uint8Array {
  try {
    return readWithin(file, MAX_MODEL_BYTES);
  } catch (error) {
    throw new InputError(`The model ${file} cannot be read: ${messageOf(error)}.`);
  }
}

async function modelFileAt(path: string): Promise<string> {
  return (await stat(path).catch(() => undefined))?.isDirectory() ? join(path, MODEL_FILE) : path;
}

/** Reads a `.safetensors` file, or the one in a run's folder. */
export async function loadModel(path: string): Promise<Model> {
  const file = await modelFileAt(path);
  return parseModelFile(readModelBytes(file), `The model ${file}`);
}

/** What a model's file says beside its weights, such as how it was trained. */
export async function loadModelNotes(path: string): Promise<Record<string, string>> {
  const file = await modelFileAt(path);
  const bytes = readModelBytes(file);
  parseModelFile(bytes, `The model ${file}`);
  return parseSafetensors(bytes).metadata;
}

/** Writes a `.safetensors` file. It replaces an earlier model there, and no other file. */
export async function saveModel(file: string, model: Model, notes: Record<string, string> = {}): Promise<void> {
  const bytes = makeModelFile(model, notes);
  parseModelFile(bytes, 'The model to be saved');
  const { writeNew, writeWhole } = await import('../env/write.node.ts');
  try {
    await mkdir(dirname(file), { recursive: true });
    if (writeNew(file, bytes)) return;
    parseModelFile(readModelBytes(file), 'what is there already');
    writeWhole(file, bytes);
  } catch (error) {
    throw new InputError(`The model cannot be written to ${file}: ${messageOf(error).replace(/\.$/, '')}.`);
  }
}

/** Where a shipped network lies. Only `loadShipped` finds it in a bundle too. */
export const shippedFile = (name: ShippedName) => join(PACKAGE_FOLDER ?? 'acies', `models/${name}.safetensors`);

export async function loadShipped(name: ShippedName): Promise<Model> {
  const module = await (name === 'consul' ? import('./consul.safetensors') : import('./general.safetensors'));
  return parseModelFile(Buffer.from(module.default, 'base64'), `The shipped network ${name}`);
}

/** The policy network that ships in the package. */
export const loadGeneral = (): Promise<Model> => loadShipped('general');

/** The value network that ships in the package. */
export const loadConsul = (): Promise<Model> => loadShipped('consul');
