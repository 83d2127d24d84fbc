// Code never travels. A task names a user's module by its fingerprint, and a worker looks among its own for the same.
import { realpathSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { InputError, messageOf } from '../../env/errors.ts';
import { readWithin } from '../../env/files.node.ts';
import { digest } from './wire.ts';

/** Room for an export of the largest network. */
const MAX_MODULE_BYTES = 2 ** 28;

export interface OwnFile {
  path: string;
  name: string;
  fingerprint: string;
  modified: number;
}

/** Copies that differ only in line ends or a byte-order mark are the same program. */
export function readOwnFile(file: string): OwnFile {
  try {
    const text = readWithin(file, MAX_MODULE_BYTES)
      .toString()
      .replace(/^\uFEFF|\r(?=\n)/g, '');
    const modified = statSync(file).mtimeMs;
    return { path: realpathSync(file), name: basename(file), fingerprint: digest(text), modified };
  } catch (error) {
    throw new InputError(`The module ${file} cannot be read: ${messageOf(error)}.`);
  }
}

/** Threads import a file when they first need it, so one that was edited since would not be what the run asked for. */
export function pathOf(fingerprint: string, files: OwnFile[], worker: string): string {
  const file = files.find((each) => each.fingerprint === fingerprint);
  if (!file) throw new InputError(`The worker ${worker} was not started with the module ${fingerprint}.`);
  const modified = statSync(file.path, { throwIfNoEntry: false })?.mtimeMs;
  if (modified !== file.modified && readOwnFile(file.path).fingerprint !== fingerprint)
    throw new InputError(`${file.name} has changed since the worker ${worker} started. Start it again.`);
  return file.path;
}
