import type * as zod from 'zod';
import { InputError } from '../env/errors.ts';
import type * as env from '../env/index.ts';

/** What a plug-in's function is given, so that it needs no imports. */
export type PluginLibrary = typeof env & { z: typeof zod };

/** Registers the rules and observations of a plug-in's default export. */
export async function registerPlugin(given: unknown, library: PluginLibrary): Promise<void> {
  const rules = typeof given === 'function' ? await given(library) : given;
  if (rules === undefined)
    throw new InputError(
      'Its default export must be a rule or an observation, a list of them, or a function that returns them.',
    );
  for (const each of [rules].flat()) {
    if ('tensors' in Object(each)) library.registerObservation(each);
    else library.registerRule(each);
  }
}
