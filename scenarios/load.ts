import { InputError } from '../env/errors.ts';
import type { Scenario } from '../env/scenario.ts';
import { BUILT_IN_IDS, builtIn, matchingIds } from './built-in.ts';
import { applySwitches, type Switches } from './switches.ts';

export async function loadScenario(name: string, switches: Switches = {}): Promise<Scenario> {
  const ids = matchingIds(name);
  if (ids.length !== 1) throw new InputError(`There is no battle "${name}". There are: ${BUILT_IN_IDS.join(', ')}.`);
  return applySwitches(builtIn(ids[0]), switches);
}
