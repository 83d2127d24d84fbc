import { existsSync, realpathSync } from 'node:fs';
import { InputError, messageOf } from '../env/errors.ts';
import * as env from '../env/index.ts';
import { importOwn, messageWithLine } from '../env/own-code.node.ts';
import { registerPlugin } from './plugin-rules.ts';

async function register(path: string): Promise<void> {
  const { default: given } = await importOwn(path);
  // The build leaves this to the installed package. The copy in dist/ has only the parts that we use.
  const z = await import('zod');
  await registerPlugin(given, { ...env, z }).catch((error) => {
    throw new InputError(messageWithLine(error, path));
  });
}

const loading = new Map<string, Promise<void>>();

export async function loadPlugin(given: string): Promise<string> {
  if (!existsSync(given)) throw new InputError(`There is no plug-in file ${given}.`);
  const path = realpathSync(given);
  if (!loading.has(path)) loading.set(path, register(path));
  try {
    await loading.get(path);
  } catch (error) {
    throw new InputError(`The plug-in ${given} cannot be loaded: ${messageOf(error)}`);
  }
  return path;
}
