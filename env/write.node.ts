// Every file is written through here, so that it holds either all of its new contents or all of its old ones.
import { randomUUID } from 'node:crypto';
import { closeSync, existsSync, openSync, readdirSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import stubborn from 'stubborn-fs';

const DRAFT = /^\.acies-[\da-f-]{36}\.draft$/;
/** Windows refuses a rename while a virus scanner or a viewer has either file open. */
const renamePatiently = stubborn.retry.renameSync({ timeout: 5000 });

export interface WriteOptions {
  /** Waits until the disk has it. Thousands of small files are far quicker without. */
  flush?: boolean;
}

export function writeWhole(file: string, contents: string | Uint8Array, { flush = true }: WriteOptions = {}): void {
  const isThere = existsSync(file);
  const path = isThere ? realpathSync(file) : file;
  const draft = join(dirname(path), `.acies-${randomUUID()}.draft`);
  try {
    // Unlike a single `write`, this goes on after a short write, and so meets the error of a full disk.
    writeFileSync(draft, contents, { flag: 'wx', flush, mode: isThere ? statSync(path).mode : undefined });
    renamePatiently(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

/** Writes a file unless its name is taken. Of two processes that try at once, only one succeeds. */
export function writeNew(file: string, contents: string | Uint8Array, options?: WriteOptions): boolean {
  try {
    closeSync(openSync(file, 'wx'));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
  try {
    writeWhole(file, contents, options);
    return true;
  } catch (error) {
    rmSync(file);
    throw error;
  }
}

/** Removes what processes that were killed while writing have left in a folder. */
export function removeDrafts(folder: string): void {
  for (const name of readdirSync(folder)) if (DRAFT.test(name)) rmSync(join(folder, name), { force: true });
}
