import * as z from 'zod';
import { InputError } from '../env/errors.ts';

export interface NamedTensors {
  metadata: Record<string, string>;
  tensors: Map<string, { shape: number[]; data: Float32Array }>;
}

const LENGTH_BYTES = 8;
const MAX_HEADER_BYTES = 1_000_000;

const size = z.int().nonnegative();
const entrySchema = z.object({ dtype: z.string(), shape: z.array(size), data_offsets: z.tuple([size, size]) });
const headerSchema = z.object({ __metadata__: z.record(z.string(), z.string()).default({}) }).catchall(entrySchema);

/** Writes the format of https://github.com/huggingface/safetensors, for 32-bit floats. */
export function makeSafetensors({ metadata, tensors }: NamedTensors): Uint8Array {
  const header: Record<string, unknown> = { __metadata__: metadata };
  let dataBytes = 0;
  for (const [name, { shape, data }] of tensors) {
    header[name] = { dtype: 'F32', shape, data_offsets: [dataBytes, dataBytes + data.byteLength] };
    dataBytes += data.byteLength;
  }
  const text = new TextEncoder().encode(JSON.stringify(header));
  const headerBytes = Math.ceil(text.length / 8) * 8;
  const bytes = new Uint8Array(LENGTH_BYTES + headerBytes + dataBytes).fill(' '.charCodeAt(0));
  new DataView(bytes.buffer).setBigUint64(0, BigInt(headerBytes), true);
  bytes.set(text, LENGTH_BYTES);
  let at = LENGTH_BYTES + headerBytes;
  for (const { data } of tensors.values()) {
    new Float32Array(bytes.buffer, at, data.length).set(data);
    at += data.byteLength;
  }
  return bytes;
}

function parseHeader(bytes: Uint8Array): z.infer<typeof headerSchema> {
  try {
    return headerSchema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    throw new InputError('its header is damaged');
  }
}

/** Throws an `InputError` whose message is a clause about the file, such as "it is cut short". */
export function parseSafetensors(bytes: Uint8Array): NamedTensors {
  if (bytes.length === 0) throw new InputError('it is empty');
  if (bytes[LENGTH_BYTES] !== '{'.charCodeAt(0)) throw new InputError('it is not a safetensors file');
  const headerBytes = Number(new DataView(bytes.buffer, bytes.byteOffset).getBigUint64(0, true));
  if (headerBytes > MAX_HEADER_BYTES) throw new InputError('it is not a safetensors file');
  const dataAt = LENGTH_BYTES + headerBytes;
  if (dataAt > bytes.length) throw new InputError('it is cut short, inside its header');
  const { __metadata__: metadata, ...entries } = parseHeader(bytes.subarray(LENGTH_BYTES, dataAt));

  const tensors: NamedTensors['tensors'] = new Map();
  let filled = 0;
  const inOrder = Object.entries(entries).sort(([, a], [, b]) => a.data_offsets[0] - b.data_offsets[0]);
  for (const [name, { dtype, shape, data_offsets }] of inOrder) {
    const [begin, end] = data_offsets;
    if (dtype !== 'F32') throw new InputError(`tensor "${name}" is ${dtype}, not F32`);
    if (begin !== filled || end - begin !== shape.reduce((product, length) => product * length, 4))
      throw new InputError(`the offsets of tensor "${name}" do not fit its shape [${shape}]`);
    if (dataAt + end > bytes.length) throw new InputError(`it is cut short, inside tensor "${name}"`);
    const data = new Float32Array(new Uint8Array(bytes.subarray(dataAt + begin, dataAt + end)).buffer);
    if (!data.every(Number.isFinite)) throw new InputError(`tensor "${name}" holds NaN or an infinity`);
    tensors.set(name, { shape, data });
    filled = end;
  }
  if (dataAt + filled < bytes.length) throw new InputError('it has stray bytes after its last tensor');
  return { metadata, tensors };
}
