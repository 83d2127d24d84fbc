import { Console } from 'node:console';

let reserved: NodeJS.WriteStream | undefined;

/** Keeps the real stdout for the caller. From now on, what users' modules print on any thread goes to stderr. */
export function reserveStdout(): NodeJS.WriteStream {
  if (reserved) return reserved;
  // A reader that has gone away needs no more.
  reserved = process.stdout.on('error', () => process.exit());
  Object.defineProperty(process, 'stdout', { value: process.stderr });
  globalThis.console = new Console(process.stderr);
  return reserved;
}
