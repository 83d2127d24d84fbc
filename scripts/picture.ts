import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import { InputError, messageOf } from '../env/errors.ts';

/** Refuses a name that is likely to be a scenario's, before any work is done. */
export function svgOption(description: string): Option {
  return new Option('--svg <file>', description).argParser((path) => {
    if (/\.(ya?ml|json)$/i.test(path))
      throw new InvalidArgumentError('It is named like a scenario. Give a name that ends in .svg.');
    return path;
  });
}

export async function writePicture(path: string, svg: string): Promise<void> {
  const { default: writeFile } = await import('write-file-atomic');
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, svg);
  } catch (error) {
    throw new InputError(`Cannot write ${path}: ${messageOf(error)}`);
  }
  console.error(`Wrote ${path}`);
}
