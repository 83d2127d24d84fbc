// The wire between the Python client and this process. python/acies/_child.py is its other end.
// A frame is a kind and a length, each 32 bits in the machine's byte order, then that many bytes.
import { writeSync, writevSync } from 'node:fs';

/** Changes with anything on the wire. */
export const PROTOCOL = 3;
/** The bytes of `shared` are arrays at the start of the shared file. `release` lists ids to forget, and gets no reply. */
export const KIND = { json: 0, arrays: 1, badInput: 2, failure: 3, shared: 4, release: 5 };
const HEADER_BYTES = 8;
const STDOUT = 1;
/** Enough for the weights of the largest network, as base64. */
export const MAX_REQUEST_BYTES = 2 ** 28;
export const MAX_REPLY_BYTES = 2 ** 31 - 2 ** 16;
/** So many bytes fit in an empty pipe, and cross it as quickly as they would a shared file. */
const SMALL = 2 ** 13;

export interface Frame {
  kind: number;
  parts: NodeJS.ArrayBufferView[];
}

export const jsonFrame = (value: unknown, kind = KIND.json): Frame => ({
  kind,
  parts: [Buffer.from(JSON.stringify(value ?? null))],
});

export const arraysFrame = (parts: Frame['parts']): Frame => ({ kind: KIND.arrays, parts });
export const lengthOf = ({ parts }: Frame) => parts.reduce((sum, part) => sum + part.byteLength, 0);

export const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView) =>
  Buffer.from(buffer, byteOffset, byteLength);

/** Gives a function that takes the input's bytes, cut up in any way. A frame past the limit has no body, and none of it is kept. */
export function frameReader(onFrame: (kind: number, body?: ArrayBuffer) => void): (chunk: Uint8Array) => void {
  const header = new Uint32Array(2);
  const headerBytes = new Uint8Array(header.buffer);
  let into: Uint8Array<ArrayBuffer> | undefined = headerBytes;
  let [filled, wanted] = [0, HEADER_BYTES];
  return (chunk) => {
    for (let at = 0; ; filled = 0) {
      const length = Math.min(chunk.length - at, wanted - filled);
      into?.set(chunk.subarray(at, at + length), filled);
      at += length;
      filled += length;
      if (filled < wanted) return;
      if (into === headerBytes) {
        wanted = header[1];
        into = wanted <= MAX_REQUEST_BYTES ? new Uint8Array(wanted) : undefined;
      } else {
        onFrame(header[0], into?.buffer);
        into = headerBytes;
        wanted = HEADER_BYTES;
      }
    }
  };
}

/**
 * `shared` is a file in memory that the client has mapped. Large arrays go there, which takes one copy where a pipe takes
 * two, and lets every worker write at once. The parts must stay as they are until the client asks again.
 */
export function frameWriter(output: NodeJS.WriteStream, shared?: number): (frame: Frame) => void {
  const header = new Uint32Array(2);
  return (frame) => {
    const { kind, parts } = frame;
    const length = lengthOf(frame);
    const isShared = shared !== undefined && kind === KIND.arrays && length >= SMALL;
    header[0] = isShared ? KIND.shared : kind;
    header[1] = length;
    if (isShared) {
      if (writevSync(shared, parts, 0) < length) throw new Error('There is no memory left for the reply.');
      writeSync(STDOUT, header);
    } else if (length < SMALL) writevSync(STDOUT, [header, ...parts]);
    else for (const part of [header, ...parts]) if (part.byteLength > 0) output.write(bytesOf(part));
  };
}
