// Ways to spoil what a reader is given, and what a reader may do about it.
import fc from 'fast-check';
import { InputError } from '../../env/index.ts';

const nested = (levels) => JSON.parse('['.repeat(levels) + ']'.repeat(levels));
const ODDITIES = [
  null,
  true,
  -1,
  0,
  0.5,
  2 ** 31,
  1e300,
  '',
  'constructor',
  '__proto__',
  [],
  {},
  [null],
  { toString: 1 },
];

const isTree = (value) => Array.isArray(value) || value?.constructor === Object;

/** Of a long list only the ends are visited, so that it does not crowd out the rest. */
function placesIn(value, path = []) {
  const keys = isTree(value) ? Object.keys(value) : [];
  const visited = Array.isArray(value) && keys.length > 3 ? [keys[0], keys[1], keys.at(-1)] : keys;
  return [{ path, value }, ...visited.flatMap((key) => placesIn(value[key], [...path, key]))];
}

function replaced(value, [key, ...rest], other) {
  if (key === undefined) return other;
  const copy = Array.isArray(value) ? [...value] : { ...value };
  copy[key] = replaced(value[key], rest, other);
  if (copy[key] === undefined && !Array.isArray(copy)) delete copy[key];
  return copy;
}

/** Copies with one part, at any depth, left out or replaced: by an odd value, or by another part. */
export function withWrongPart(sample) {
  const places = placesIn(sample);
  const other = fc.oneof(
    fc.constantFrom(undefined, nested(100), ...ODDITIES),
    fc.integer({ min: -2, max: 130 }),
    fc.constantFrom(...places.map(({ value }) => value)),
  );
  const place = fc.noBias(fc.constantFrom(...places));
  return fc.tuple(place, other).map(([{ path }, value]) => replaced(sample, path, value));
}

/** Copies with a stretch of bytes replaced by another, which may be longer or shorter. */
export function withWrongBytes(sample) {
  const change = fc.tuple(
    fc.nat(sample.length),
    fc.oneof(fc.nat(4), fc.nat(sample.length)),
    fc.uint8Array({ maxLength: 4 }),
  );
  return change.map(([at, length, bytes]) =>
    Buffer.concat([sample.subarray(0, at), bytes, sample.subarray(at + length)]),
  );
}

/**
 * Fails if `read` throws anything but an `InputError`, or if `use` then throws at all. Gives the outcomes that were
 * seen, sorted, so that a test can show that its inputs reach both. `FUZZ=10` in the environment tries ten times as many.
 */
export async function outcomesOf(inputs, read, { use = (_result) => {}, runs = 400 } = {}) {
  const seen = new Set();
  const property = fc.asyncProperty(inputs, async (input) => {
    let result: unknown;
    try {
      result = await read(input);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      seen.add('refused');
      return;
    }
    seen.add('read');
    await use(result);
  });
  await fc.assert(property, { seed: 1, numRuns: runs * Number(process.env.FUZZ ?? 1), endOnFailure: true });
  return [...seen].sort();
}

export const BOTH = ['read', 'refused'];
