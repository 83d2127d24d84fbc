import { InputError } from '../env/errors.ts';
import type { Scenario } from '../env/scenario.ts';
import { BUILT_IN_IDS, builtIn } from './built-in.ts';
import { type Switches, switchEach } from './switches.ts';

/** A built-in battle is loaded with no file system and no parser, so it works in a browser. */
export async function findScenario(name: string): Promise<Scenario> {
  if (typeof name !== 'string') throw new InputError('A battle is named by a text: a built-in name or a path.');
  if (BUILT_IN_IDS.includes(name)) return builtIn(name);
  const { loadNamed } = await import('./file/disk.node.ts');
  return loadNamed(name);
}

/** A fresh copy of a battle: a built-in name or the start of one, `generated:N`, or the path of a YAML or JSON file. */
export async function loadScenario(name: string, switches: Switches = {}): Promise<Scenario> {
  return switchEach([await findScenario(name)], switches)[0];
}
