import { Deserializer, Serializer } from 'node:v8';

/** In V8's own format, as between threads, so that no number changes. */
export function encode(value: unknown): Buffer {
  const serializer = new Serializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

export function decode<Value>(bytes: Buffer): Value {
  const deserializer = new Deserializer(bytes);
  deserializer.readHeader();
  return deserializer.readValue();
}
