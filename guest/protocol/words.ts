// The words of the protocol, which are read as people type them: "c7" and "Line Command" will do.
import * as z from 'zod';
import { CARD_NAMES } from '../../env/board/cards.ts';
import { FACE_NAMES } from '../../env/board/faces.ts';
import { HEXES, hexName, SECTION_NAMES } from '../../env/board/hex.ts';
import { SIDE_NAMES } from '../../env/board/side.ts';
import { UNIT_TYPES } from '../../env/board/types.ts';
import { nearest, recognise } from '../../scenarios/words.ts';

const LONGEST_WORD = 80;

/** Says what was given and what was expected, with a guess at what was meant. */
export function misread(expected: string, names: readonly string[] = []) {
  return ({ input }: { input?: unknown }) => {
    if (typeof input !== 'string') return `Expected ${expected}`;
    const guess = nearest(input, names);
    return `Expected ${expected}, not "${input.slice(0, LONGEST_WORD)}"${guess ? `. The nearest is "${guess}"` : ''}`;
  };
}

export function oneOf<const Name extends string>(names: readonly Name[], expected = `one of ${names.join(', ')}`) {
  const tidy = (given: Name) =>
    (typeof given === 'string' && given.length <= LONGEST_WORD && recognise(given, names)) || given;
  return z.preprocess(tidy, z.enum(names, { error: misread(expected, names) }));
}

const HEX_NAMES = HEXES.map(hexName);

export const word = z.string().min(1).max(LONGEST_WORD);
export const hex = oneOf(HEX_NAMES, 'a hex, from A1 to I13').meta({ id: 'Hex' });
export const place = oneOf([...HEX_NAMES, 'off'], 'a hex, from A1 to I13, or "off"').meta({
  id: 'Place',
  description: 'A hex, or `off` for beyond the edge.',
});
export const card = oneOf(CARD_NAMES, 'a card, such as "line-command"').meta({ id: 'Card' });
export const face = oneOf(FACE_NAMES);
export const die = z.union([face, z.int().min(1).max(100)], {
  error: misread(`a face (${FACE_NAMES.join(', ')}) or the number on a die`, FACE_NAMES),
});
export const side = oneOf(SIDE_NAMES);
export const section = oneOf(SECTION_NAMES);
export const unitType = oneOf(UNIT_TYPES);

export const bySide = <Value extends z.ZodType>(value: Value) => z.strictObject({ south: value, north: value });
