export const FACE_NAMES = ['green', 'blue', 'red', 'helmet', 'flag', 'sword'] as const;
export type FaceName = (typeof FACE_NAMES)[number];

/** An index into `FACE_NAMES`. The first three are also the colours of units. */
export type Face = number;
export const GREEN = 0;
export const BLUE = 1;
export const RED = 2;
export const HELMET = 3;
export const FLAG = 4;
export const SWORD = 5;
export const FACES = 6;

/** How many dice show each face, five bits to a face. Throws add up like numbers. */
export type Throw = number;

/** The most dice that one throw can count. */
export const MOST_DICE = 31;

export function oneOf(face: Face): Throw {
  return 1 << (5 * face);
}

export function countOf(thrown: Throw, face: Face): number {
  return (thrown >> (5 * face)) & 31;
}

/** A bit for each face. */
export function faceSet(names: readonly FaceName[]): number {
  return names.reduce((set, name) => set | (1 << FACE_NAMES.indexOf(name)), 0);
}
