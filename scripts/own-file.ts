import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { InputError, messageOf } from '../env/errors.ts';

/** Writes a file, replacing only an earlier one of its kind, which is known by how it begins. */
export async function writeOwnFile(file: string, text: string, heading: string, kind: string): Promise<void> {
  try {
    if (existsSync(file) && !(statSync(file).isFile() && readFileSync(file, 'utf8').startsWith(heading)))
      throw new Error(`something is there already that is not an earlier ${kind}`);
    mkdirSync(dirname(file), { recursive: true });
    await writeFileAtomic(file, text);
  } catch (error) {
    throw new InputError(`The ${kind} cannot be written to ${file}: ${messageOf(error)}.`);
  }
}
