import type { Readable } from 'node:stream';

const NEWLINE = 10;

/** The lines that are not blank, trimmed. One that passes `limit` bytes gives undefined at once, and none of it is kept. */
export async function* linesOf(input: Readable, limit: number): AsyncGenerator<string | undefined> {
  let parts: Buffer[] = [];
  let length = 0;
  function endLine(): string {
    const line = length > limit ? '' : Buffer.concat(parts).toString().trim();
    [parts, length] = [[], 0];
    return line;
  }
  for await (const chunk of input as AsyncIterable<Buffer>) {
    for (let start = 0, end = 0; end >= 0; start = end + 1) {
      end = chunk.indexOf(NEWLINE, start);
      const part = chunk.subarray(start, end < 0 ? undefined : end);
      length += part.length;
      if (length <= limit) parts.push(part);
      else if (length - part.length <= limit) yield undefined;
      const line = end >= 0 && endLine();
      if (line) yield line;
    }
  }
  const last = endLine();
  if (last) yield last;
}
