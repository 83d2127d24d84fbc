// The rules that `--plugin` put in the page. The page and its worker each have an engine, and each registers them.
import { addPlugin, library } from '../scenarios/plugin-library.ts';
import { PLUGINS_GLOBAL } from './launch.ts';

export async function addPlugins(): Promise<void> {
  await Reflect.get(globalThis, PLUGINS_GLOBAL)?.({ library, addPlugin });
}
