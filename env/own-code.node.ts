// Every module and program of a user's is started through here, so that a process can forbid them in one place.
import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';
import { InputError, messageOf } from './errors.ts';
import { importFile } from './package.node.ts';

const ALLOWED = 'acies: allowed files';

/** From now on this thread, and those that it starts, run no program and import no module but these. */
export function allowOnlyFiles(files: string[]): void {
  setEnvironmentData(ALLOWED, files);
}

export async function importOwn(file: string) {
  const allowed = getEnvironmentData(ALLOWED) as string[] | undefined;
  if (allowed && !allowed.includes(file)) throw new InputError(`this worker was not started with --plugin ${file}`);
  if (!existsSync(file)) throw new InputError('there is no such file');
  return importFile(file).catch((error) => {
    throw new InputError(messageWithLine(error, file));
  });
}

/** What a user's module threw, with its line if that is in the module itself. */
export function messageWithLine(error: unknown, file: string): string {
  const path = realpathSync(file);
  const lineAfter = (name: string, text = '') => text.split(`${name}:`)[1]?.match(/^\d+/)?.[0];
  // Node leaves the place out of a module's syntax error, and tells it only when it prints the error itself.
  const check = () => spawnSync(process.execPath, ['--check', path], { encoding: 'utf8' }).stderr;
  const line =
    lineAfter(pathToFileURL(path).href, Object(error).stack) ??
    (error instanceof SyntaxError ? lineAfter(path, check()) : undefined);
  return line ? `line ${line}: ${messageOf(error)}` : messageOf(error);
}

export function checkProgramsAllowed(): void {
  if (getEnvironmentData(ALLOWED)) throw new InputError('a worker runs no command');
}
