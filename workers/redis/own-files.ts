// Code never travels. A task names a user's module by its fingerprint, and a worker looks among its own for the same.
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { InputError } from '../../env/errors.ts';
import { moduleFingerprint, readModule } from '../../env/fingerprint.node.ts';

export interface OwnFile {
  path: string;
  name: string;
  fingerprint: string;
  /** The module and the files that it imports, with their sizes and times as they were read. */
  parts: string[];
  stamp: string;
}

function stampOf(files: string[]): string {
  const found = files.map((file) => statSync(file, { throwIfNoEntry: false }));
  return found.map((each) => [each?.size, each?.mtimeMs, each?.ctimeMs]).join();
}

export async function readOwnFile(file: string): Promise<OwnFile> {
  const { files: parts, fingerprint } = await readModule(file);
  return { path: parts[0], name: basename(file), fingerprint, parts, stamp: stampOf(parts) };
}

export function ownFileOf(fingerprint: string, files: OwnFile[], worker: string): OwnFile {
  const file = files.find((each) => each.fingerprint === fingerprint);
  if (!file) throw new InputError(`The worker ${worker} was not started with the module ${fingerprint}.`);
  return file;
}

/** Threads import a file when they first need it, so one that was edited since would not be what the run asked for. */
export async function checkUnchanged(
  { path, name, fingerprint, parts, stamp }: OwnFile,
  worker: string,
): Promise<void> {
  if (stampOf(parts) !== stamp && (await moduleFingerprint(path)) !== fingerprint)
    throw new InputError(`${name} has changed since the worker ${worker} started. Start it again.`);
}
