// Every module and program of a user's is started through here, so that a process can forbid them in one place.
import { pathToFileURL } from 'node:url';
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';
import { InputError } from './errors.ts';

const ALLOWED = 'acies: allowed files';

/** From now on this thread, and those that it starts, run no program and import no module but these. */
export function allowOnlyFiles(files: string[]): void {
  setEnvironmentData(ALLOWED, files);
}

export async function importOwn(file: string) {
  const allowed = getEnvironmentData(ALLOWED) as string[] | undefined;
  if (allowed && !allowed.includes(file)) throw new InputError(`this worker was not started with --plugin ${file}`);
  return import(pathToFileURL(file).href);
}

export function checkProgramsAllowed(): void {
  if (getEnvironmentData(ALLOWED)) throw new InputError('a worker runs no command');
}
