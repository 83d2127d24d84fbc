import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Failure, InputError, messageOf } from '../../env/errors.ts';
import { notARun, RUN_FILES } from './folder.ts';

/** A live run touches its lock every second. That of a killed one can be taken after this long. */
const STALE_MS = 2500;
/** The library may date a new lock up to a second ahead. */
const PATIENCE_MS = STALE_MS + 1200;
const RETRY_MS = 100;

export interface FolderLock {
  /** Throws if another process has taken the folder, as it may from one that is suspended. */
  check(): void;
  release(): Promise<void>;
}

export async function lockRunFolder(folder: string): Promise<FolderLock> {
  if (!(await stat(folder).catch(() => undefined))?.isDirectory()) throw notARun(folder);
  // Loading it installs signal handlers, which a program that only plays matches should not get.
  const { lock } = await import('proper-lockfile');
  let isLost = false;
  const release = await lock(folder, {
    lockfilePath: join(folder, RUN_FILES.lock),
    stale: STALE_MS,
    update: 1000,
    retries: { retries: PATIENCE_MS / RETRY_MS, factor: 1, minTimeout: RETRY_MS },
    onCompromised: () => {
      isLost = true;
    },
  }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ELOCKED') throw new InputError(`The run in ${folder} is still going, in another process.`);
    throw new InputError(`A run cannot be written to ${folder}: ${messageOf(error)}.`);
  });
  return {
    check() {
      if (isLost) throw new Failure(`Another process has taken over ${folder}, or removed its lock.`);
    },
    release: async () => (isLost ? undefined : release()),
  };
}
