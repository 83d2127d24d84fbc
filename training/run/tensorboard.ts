// TensorBoard's event files: protobuf messages, each framed by its length and two checksums.
import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import crc32c from 'crc-32/crc32c.js';
import type { Metrics } from '../ppo/ppo.ts';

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

const eventAt = (wallTime: number) => new BinaryWriter().tag(1, WireType.Bit64).double(wallTime);

export function firstEvent(wallTime: number): Buffer {
  return framed(eventAt(wallTime).tag(3, WireType.LengthDelimited).string('brain.Event:2'));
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
