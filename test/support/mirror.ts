import { hexName, parseHex } from '../../env/index.ts';

export const OTHER_SIDE: Record<string, string> = { south: 'north', north: 'south' };
const NAMING_KEYS = ['name', 'leader', 'tag', 'tags', 'id', 'ref', 'notAfter', 'untilRelease'];

/** A scenario with the sides exchanged, the board turned round and every name changed. */
export function turned(value: unknown, key = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => turned(item, key));
  if (typeof value === 'object' && value !== null)
    return Object.fromEntries(
      Object.entries(value).map(([name, item]) => [OTHER_SIDE[name] ?? name, turned(item, name)]),
    );
  if (typeof value !== 'string') return value;
  if (NAMING_KEYS.includes(key)) return Buffer.from(value).toString('hex');
  const hex = parseHex(value);
  return hex === undefined ? (OTHER_SIDE[value] ?? value) : hexName(112 - hex);
}
