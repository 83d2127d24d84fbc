// What a bundle for browsers has in place of the two files that read the disk: see `browser` in package.json.
import { InputError } from '../env/errors.ts';
import type { Scenario } from '../env/scenario.ts';
import { builtInNamed } from './built-in.ts';
import { generatedNamed } from './generate/generate.ts';

export function loadNamed(name: string): Scenario {
  if (/[./\\]/.test(name)) throw new InputError(`Only Node can read ${name}. Give its text to parseScenario.`);
  return generatedNamed(name) ?? builtInNamed(name);
}

export function loadPlugin(path: string): never {
  throw new InputError(`Only Node can load ${path}. Import its rules and give each to registerRule.`);
}
