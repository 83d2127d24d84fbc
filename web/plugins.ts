// The rules that `--plugin` put in the page. The page and its worker each have an engine, and each registers them.
import * as z from 'zod';
import * as env from '../env/index.ts';
import { registerPlugin } from '../scenarios/index.ts';
import { PLUGINS_GLOBAL } from './launch.ts';

const library = { ...env, z };

export async function addPlugins(): Promise<void> {
  const addPlugin = (given: unknown) => registerPlugin(given, library);
  await Reflect.get(globalThis, PLUGINS_GLOBAL)?.({ library, addPlugin });
}
