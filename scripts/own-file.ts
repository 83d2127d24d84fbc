import { accessSync, constants, existsSync, mkdirSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError, messageOf } from '../env/errors.ts';
import { beginsWith } from '../env/files.node.ts';

export interface OwnFile {
  file: string;
  contents: string | Uint8Array;
  /** How an earlier file of this kind begins. Without one, nothing is replaced. */
  heading?: string;
}

function refusal(file: string, kind: string, cause: unknown): InputError {
  return new InputError(`The ${kind} cannot be written to ${file}: ${messageOf(cause)}.`);
}

/** Throws if the file could not be written, or would replace what is not an earlier one of its kind. */
export function checkOwnFile({ file, heading }: Omit<OwnFile, 'contents'>, kind: string): void {
  try {
    const path = resolve(file);
    let folder = dirname(path);
    while (!existsSync(folder) && folder !== dirname(folder)) folder = dirname(folder);
    if (!statSync(folder).isDirectory()) throw new Error(`${folder} is not a folder`);
    accessSync(folder, constants.W_OK);
    const found = statSync(path, { throwIfNoEntry: false });
    if (found && !(found.isFile() && (found.size === 0 || (heading !== undefined && beginsWith(path, heading)))))
      throw new Error(`something is there already that is not an earlier ${kind}`);
  } catch (error) {
    throw refusal(file, kind, error);
  }
}

/** Writes files that belong together. If any is refused, none is written. */
export async function writeOwnFiles(files: OwnFile[], kind: string): Promise<void> {
  const { writeWhole } = await import('../env/write.node.ts');
  for (const each of files) checkOwnFile(each, kind);
  for (const { file, contents } of files) {
    try {
      mkdirSync(dirname(file), { recursive: true });
      writeWhole(file, contents);
    } catch (error) {
      throw refusal(file, kind, error);
    }
  }
}

export function writeOwnFile(file: string, contents: string, heading: string, kind: string): Promise<void> {
  return writeOwnFiles([{ file, contents, heading }], kind);
}
