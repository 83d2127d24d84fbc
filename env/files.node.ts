// Reads users' files without ever taking in more than is wanted. An error's message is a clause about the file.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { decodeText } from './decode.ts';

const CAUSES: Record<string, string> = { ENOENT: 'there is no such file', EISDIR: 'it is a folder' };

function withFile<Result>(path: string, use: (file: number) => Result): Result {
  try {
    const file = openSync(path, 'r');
    try {
      return use(file);
    } finally {
      closeSync(file);
    }
  } catch (error) {
    const failure = error as NodeJS.ErrnoException;
    throw Object.assign(failure, { message: CAUSES[failure.code ?? ''] ?? failure.message });
  }
}

function take(file: number, most: number): Buffer {
  const bytes = Buffer.alloc(most);
  let length = 0;
  for (let more = 1; more > 0 && length < most; length += more) more = readSync(file, bytes.subarray(length));
  return bytes.subarray(0, length);
}

export function readStart(path: string, bytes: number): Buffer {
  return withFile(path, (file) => take(file, bytes));
}

export function beginsWith(path: string, heading: string): boolean {
  return readStart(path, Buffer.byteLength(heading)).toString() === heading;
}

/** The whole of a file or a pipe, which may hold at most `limit` bytes. */
export function readWithin(path: string, limit: number): Buffer {
  return withFile(path, (file) => {
    const found = fstatSync(file);
    // A pipe has no size to ask for.
    const bytes = found.size <= limit && take(file, found.isFile() ? found.size : limit + 1);
    if (bytes && bytes.length <= limit) return bytes;
    const size = limit < 2 ** 20 ? `${limit / 2 ** 10} KB` : `${limit / 2 ** 20} MB`;
    throw Object.assign(new Error(`it is larger than the limit of ${size}`), { code: 'EFBIG' });
  });
}

/** The same, for a file that people may edit and save again. */
export function readText(path: string, limit: number): string {
  return decodeText(readWithin(path, limit));
}
