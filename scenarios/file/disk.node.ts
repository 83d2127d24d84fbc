import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, parse } from 'node:path';
import { InputError, messageOf } from '../../env/errors.ts';
import { readText } from '../../env/files.node.ts';
import type { Scenario } from '../../env/scenario.ts';
import { builtInNamed, earlierBuiltInNamed } from '../built-in.ts';
import { generatedNamed } from '../generate/generate.ts';
import { FILE_LIMITS } from './limits.ts';
import { type Checked, checkSource, type LoadMode, playable } from './parse.ts';
import { type Source, sourceOfScenario, tooLarge } from './text.ts';

const isFile = (path: string) => existsSync(path) && statSync(path).isFile();

function sourceOfFile(path: string): Source {
  try {
    return sourceOfScenario(readText(path, FILE_LIMITS.bytes));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EFBIG') return tooLarge();
    throw new InputError(code === 'ENOENT' ? `There is no file ${path}.` : `Cannot read ${path}: ${messageOf(error)}`);
  }
}

/**
 * Checks the battle that a name stands for: a file, from `folder`, if the name looks like a path or there is such a
 * file, and otherwise one of ours. `chain` holds the files that extend it.
 */
export function checkNamed(name: string, folder = '.', chain: string[] = [], mode: LoadMode = {}): Checked {
  const path = isAbsolute(name) ? name : join(folder, name);
  if (!/[./\\]/.test(name) && !isFile(path)) {
    const file = ['yaml', 'yml', 'json'].map((ending) => `${name}.${ending}`).find((one) => isFile(join(folder, one)));
    const builtIn = mode.isEarlier ? earlierBuiltInNamed : builtInNamed;
    return { scenario: generatedNamed(name) ?? builtIn(name, file), problems: [] };
  }
  if (/\.m?js$/.test(name)) throw new InputError(`${name} is code, not a battle. Name a plug-in with --plugin.`);
  const source = sourceOfFile(path);
  const findBase = (base: string, isEarlier: boolean): Scenario => {
    const real = realpathSync(path);
    if (chain.includes(real))
      throw new InputError(`"extends" goes round in a circle, back to ${path}. Break the cycle.`);
    if (chain.length >= FILE_LIMITS.bases)
      throw new InputError(`The chain of "extends" is longer than the limit of ${FILE_LIMITS.bases} files.`);
    return loadNamed(base, dirname(path), [...chain, real], isEarlier);
  };
  return checkSource(source, { id: parse(path).name, findBase }, mode);
}

export function loadNamed(name: string, folder?: string, chain?: string[], isEarlier = false): Scenario {
  return playable(checkNamed(name, folder, chain, { isLoading: true, isEarlier }), name);
}
