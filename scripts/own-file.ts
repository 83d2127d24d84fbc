import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { InputError, messageOf } from '../env/errors.ts';

export interface OwnFile {
  file: string;
  contents: string | Uint8Array;
  /** How an earlier file of this kind begins. Without one, nothing is replaced. */
  heading?: string;
}

function mayWrite({ file, heading }: OwnFile): boolean {
  if (!existsSync(file)) return true;
  return heading !== undefined && statSync(file).isFile() && readFileSync(file, 'utf8').startsWith(heading);
}

/** Writes files that belong together. If any would replace what is not an earlier one of its kind, none is written. */
export async function writeOwnFiles(files: OwnFile[], kind: string): Promise<void> {
  let file = '';
  try {
    for (const each of files) {
      file = each.file;
      if (!mayWrite(each)) throw new Error(`something is there already that is not an earlier ${kind}`);
    }
    for (const each of files) {
      file = each.file;
      mkdirSync(dirname(file), { recursive: true });
      await writeFileAtomic(file, Buffer.from(each.contents));
    }
  } catch (error) {
    throw new InputError(`The ${kind} cannot be written to ${file}: ${messageOf(error)}.`);
  }
}

export function writeOwnFile(file: string, contents: string, heading: string, kind: string): Promise<void> {
  return writeOwnFiles([{ file, contents, heading }], kind);
}
