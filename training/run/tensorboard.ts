// TensorBoard's event files: protobuf messages, each framed by its length and two checksums.
import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import crc32c from 'crc-32/crc32c.js';
import type { Metrics } from '../learner.ts';

function maskedCrc(bytes: Uint8Array): Buffer {
  const crc = crc32c.buf(bytes);
  const masked = Buffer.alloc(4);
  masked.writeUInt32LE((((crc >>> 15) | (crc << 17)) + 0xa282ead8) >>> 0);
  return masked;
}

function framed(event: BinaryWriter): Buffer {
  const payload = event.finish();
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(payload.length));
  return Buffer.concat([length, maskedCrc(length), payload, maskedCrc(payload)]);
}

/** How many of a file's bytes are whole events. A crash can cut the last one short. */
export function wholeEventsLength(file: Buffer): number {
  let end = 0;
  while (end + 12 <= file.length && maskedCrc(file.subarray(end, end + 8)).equals(file.subarray(end + 8, end + 12))) {
    const next = end + 16 + Number(file.readBigUInt64LE(end));
    if (next > file.length) break;
    end = next;
  }
  return end;
}

const eventAt = (wallTime: number) => new BinaryWriter().tag(1, WireType.Bit64).double(wallTime);

export function firstEvent(wallTime: number): Buffer {
  return framed(eventAt(wallTime).tag(3, WireType.LengthDelimited).string('brain.Event:2'));
}

/** A `SessionLog.START`. At each but the first, TensorBoard forgets what it has read from this step on. */
export function sessionEvent(wallTime: number, step: number): Buffer {
  const event = eventAt(wallTime).tag(2, WireType.Varint).int64(step);
  return framed(event.tag(7, WireType.LengthDelimited).fork().tag(1, WireType.Varint).int32(1).join());
}

/** A row of metrics as scalars. Its wall time is `startTime` plus the row's own seconds. */
export function metricsEvent({ global_step: step, seconds, ...scalars }: Metrics, startTime: number): Buffer {
  const event = eventAt(startTime + seconds)
    .tag(2, WireType.Varint)
    .int64(step);
  event.tag(5, WireType.LengthDelimited).fork();
  for (const [name, value] of Object.entries(scalars)) {
    event.tag(1, WireType.LengthDelimited).fork();
    event.tag(1, WireType.LengthDelimited).string(name).tag(2, WireType.Bit32).float(Math.fround(value)).join();
  }
  return framed(event.join());
}
