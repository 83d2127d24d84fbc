import type { Piece } from '../battle/profile.ts';
import { FACE_NAMES, FACES, type Face, type FaceName, oneOf, type Throw } from '../board/faces.ts';
import { NONE } from '../board/side.ts';
import { InputError } from '../errors.ts';
import type { State } from '../state/state.ts';
import { DICE_STREAM } from '../state/table-state.ts';

/** A face of a battle die, or the number on a d6 or d10. */
export type DieResult = FaceName | number;

/** As many as a saved game can count. */
const MOST_SCRIPTED = 32767;

/** Faces become their index, and numbers their negative. */
export function codeDice(dice: readonly DieResult[]): number[] {
  if (!Array.isArray(dice) || dice.length > MOST_SCRIPTED)
    throw new InputError(`Scripted dice are a list of at most ${MOST_SCRIPTED} results, such as ['sword', 'flag'].`);
  return dice.map((die) => {
    if (typeof die === 'number' && Number.isInteger(die) && die >= 1 && die <= 100) return -die;
    const face = FACE_NAMES.indexOf(die as FaceName);
    if (face < 0) throw new InputError(`"${die}" is not a die result. Use a number or ${FACE_NAMES.join(', ')}.`);
    return face;
  });
}

export function decodeDice(codes: readonly number[]): DieResult[] {
  return codes.map((code) => (code < 0 ? -code : FACE_NAMES[code]));
}

function rollFace(state: State): Face {
  const position = state.streamPosition(DICE_STREAM);
  const seeded = state.nextBelow(DICE_STREAM, FACES);
  if (position >= state.scriptedDice.length) return seeded;
  const face = state.scriptedDice[position];
  if (face < 0) throw new InputError(`Scripted die ${position + 1} is a number, but the game needs a battle die.`);
  return face;
}

/** Rolls battle dice against `piece`. */
export function throwDice(state: State, dice: number, purpose: string, piece: Piece = NONE, by: Piece = NONE): Throw {
  const faces: FaceName[] | undefined = state.log && [];
  let thrown = 0;
  for (let die = 0; die < dice; die++) {
    const face = rollFace(state);
    thrown += oneOf(face);
    faces?.push(FACE_NAMES[face]);
  }
  if (faces) {
    if (piece === NONE) state.log?.add({ type: 'roll', purpose, faces });
    else if (by === NONE) state.log?.add({ type: 'roll', purpose, piece, faces });
    else state.log?.add({ type: 'roll', purpose, piece, by, faces });
  }
  return thrown;
}

/** Rolls a numbered die: 1 to `sides`. */
export function rollNumber(state: State, sides: number, purpose: string, piece: Piece): number {
  const position = state.streamPosition(DICE_STREAM);
  const seeded = state.nextBelow(DICE_STREAM, sides) + 1;
  const value = position < state.scriptedDice.length ? -state.scriptedDice[position] : seeded;
  if (value < 1 || value > sides)
    throw new InputError(`Scripted die ${position + 1} must be a number from 1 to ${sides}, for ${purpose}.`);
  state.log?.add({ type: 'number', purpose, piece, sides, value });
  return value;
}
