// The wire between the Python client and this process. python/acies/_child.py is its other end.
// A frame is a kind and a length, each 32 bits in the machine's byte order, then that many bytes.
import type { Readable, Writable } from 'node:stream';

/** Changes with anything on the wire. */
export const PROTOCOL = 2;
export const KIND = { json: 0, arrays: 1, badInput: 2, failure: 3 };
const HEADER_BYTES = 8;
export const MAX_REQUEST_BYTES = 2 ** 22;

export interface Frame {
  kind: number;
  parts: ArrayBufferView[];
}

export const jsonFrame = (value: unknown, kind = KIND.json): Frame => ({
  kind,
  parts: [Buffer.from(JSON.stringify(value))],
});

export const arraysFrame = (parts: ArrayBufferView[]): Frame => ({ kind: KIND.arrays, parts });

/** A frame past the limit has no body, and none of it is kept. */
export async function* readFrames(input: Readable): AsyncGenerator<{ kind: number; body?: ArrayBuffer }> {
  let pending = Buffer.alloc(0);
  let dropped = 0;
  const copy = (start: number, end: number) => new Uint8Array(pending.subarray(start, end)).buffer;
  for await (const chunk of input) {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= HEADER_BYTES) {
      const [kind, length] = new Uint32Array(copy(0, HEADER_BYTES));
      const fits = length <= MAX_REQUEST_BYTES;
      const end = HEADER_BYTES + length - dropped;
      if (pending.length < end) {
        if (fits) break;
        dropped += pending.length - HEADER_BYTES;
        pending = pending.subarray(0, HEADER_BYTES);
        break;
      }
      yield { kind, body: fits ? copy(HEADER_BYTES, end) : undefined };
      pending = pending.subarray(end);
      dropped = 0;
    }
  }
}

/** The parts are not copied. They stay as they are, because the client reads a whole reply before it asks again. */
export function writeFrame(output: Writable, { kind, parts }: Frame): void {
  const length = parts.reduce((sum, part) => sum + part.byteLength, 0);
  output.cork();
  for (const part of [Uint32Array.of(kind, length), ...parts])
    output.write(Buffer.from(part.buffer, part.byteOffset, part.byteLength));
  output.uncork();
}
