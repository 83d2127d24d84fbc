// What all worker threads have in common. The command line's help reads this, so it imports nothing heavy.
import { availableParallelism } from 'node:os';

/** The limit only catches a slip of the hand, so it is never below the default of one thread a core. */
export const mostThreads = () => Math.max(256, availableParallelism());

const TAKES_VALUE = /^(-r|-C|--(require|import|conditions|(experimental-)?loader))$/;
const LOADS_MODULES =
  /^(-r|-C|--(require|import|conditions|(experimental-)?loader|preserve-symlinks|enable-source-maps|no-warnings|experimental-\w+-types))(=|$)/;

/**
 * Node's flags for a thread, or undefined to inherit them all. Under `--input-type` no thread can start from a file, so
 * that is cancelled. A list may hold no flag that is for the whole process, so it keeps those that load modules.
 */
export function threadFlags(): string[] | undefined {
  const flags = process.execArgv;
  if (![...flags, process.env.NODE_OPTIONS].some((flag) => /--input[-_]type/.test(flag ?? ''))) return undefined;
  return [
    ...flags.filter((flag, at) => LOADS_MODULES.test(flag) || TAKES_VALUE.test(flags[at - 1])),
    '--input-type',
    '',
  ];
}
