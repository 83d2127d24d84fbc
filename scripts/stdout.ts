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

/** Control characters other than tabs and line ends, and the marks that reorder a line. */
const CONTROL = /(?![\t\n]|\r\n)[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu;
// biome-ignore lint/suspicious/noControlCharactersInRegex: this is the escape code that sets a colour
const COLOUR = /\x1B\[[\d;]*m/g;

/** JSON and YAML read the spelling `\u009b` back as the same character, so output for programs keeps its value. */
function printable(text: string): string {
  return text.replace(COLOUR, '').replace(CONTROL, (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/**
 * Names in files, arguments and other programs' messages may hold escape codes. From now on no text that this process
 * prints can give the terminal a command. Bytes are written as they are.
 */
export function guardTerminal(): void {
  for (const stream of [process.stdout, process.stderr]) {
    const write = stream.write.bind(stream) as (...parts: unknown[]) => boolean;
    stream.write = (chunk, ...rest: unknown[]) => write(typeof chunk === 'string' ? printable(chunk) : chunk, ...rest);
  }
  // Node's own report of such an error does not go through the streams.
  process.on('uncaughtException', (error) => {
    console.error(error);
    process.exit(1);
  });
}

/** Stderr for a progress bar, whose escape codes are meant. Give it no text of a user's. */
export function stderrWithCodes(): NodeJS.WriteStream {
  const write = (text: string) => process.stderr.write(Buffer.from(text));
  return Object.create(process.stderr, { write: { value: write } });
}
