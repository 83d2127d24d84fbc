import { whereabouts, withRules } from '../battle/citations.ts';
import type { Piece } from '../battle/profile.ts';
import { FACE_NAMES, FACES, type Face, type FaceName, oneOf, type Throw } from '../board/faces.ts';
import { NONE, SIDE_NAMES } from '../board/side.ts';
import { InputError } from '../errors.ts';
import type { EventOf } from '../state/events.ts';
import type { State } from '../state/state.ts';
import { DICE_STREAM } from '../state/table-state.ts';
import { outcomesOfNumber, outcomesOfThrow, type Reading, type RollOutcome } from './throws.ts';

/** A face of a battle die, or the number on a d6 or d10. */
export type DieResult = FaceName | number;

/** A roll that is about to be made. */
export interface WantedRoll {
  /** As in the roll's event. */
  purpose: string;
  /** How many dice. */
  count: number;
  /** Of a numbered die. */
  sides?: number;
  /** The piece that is rolled at or for, and the piece that rolls. */
  piece?: Piece;
  by?: Piece;
}

export interface DiceSupplier {
  /** The roll's result, coded by `codeDice`, or undefined to leave it to the game's dice. Call `outcomes` at once or never. */
  supply(roll: WantedRoll, outcomes: () => readonly RollOutcome[]): readonly number[] | undefined;
}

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

function rollFace(state: State, supplied: number | undefined): Face {
  const position = state.streamPosition(DICE_STREAM);
  const seeded = state.nextBelow(DICE_STREAM, FACES);
  if (supplied !== undefined) return supplied;
  if (position >= state.scriptedDice.length) return seeded;
  const face = state.scriptedDice[position];
  if (face < 0) throw new InputError(`Scripted die ${position + 1} is a number, but the game needs a battle die.`);
  return face;
}

function askForFaces(state: State, count: number, purpose: string, piece: Piece, by: Piece, reading?: Reading) {
  const roll: WantedRoll = { purpose, count };
  if (piece !== NONE) roll.piece = piece;
  if (by !== NONE) roll.by = by;
  return state.supplier?.supply(roll, () => outcomesOfThrow(count, reading as Reading));
}

/** Only a supplier and the log need the reading of a roll, so play with neither makes none. */
export const readsDice = (state: State) => state.supplier ?? state.log;

/** Rolls battle dice against `piece`. */
export function throwDice(
  state: State,
  dice: number,
  reading: Reading | undefined,
  purpose: string,
  piece: Piece = NONE,
  by: Piece = NONE,
): Throw {
  const supplied = state.supplier && askForFaces(state, dice, purpose, piece, by, reading);
  const faces: FaceName[] | undefined = state.log && [];
  let thrown = 0;
  for (let die = 0; die < dice; die++) {
    const face = rollFace(state, supplied?.[die]);
    thrown += oneOf(face);
    faces?.push(FACE_NAMES[face]);
  }
  if (faces) {
    // Object spread and `assign` are slow, and every game with a log comes here.
    const event = whereabouts(state, piece, by, { type: 'roll', purpose }) as EventOf<'roll'>;
    event.faces = faces;
    if (piece === NONE) event.side = SIDE_NAMES[state.active];
    else reading?.account?.(thrown, event);
    state.log?.add(withRules(state, event));
  }
  return thrown;
}

/**
 * Rolls a numbered die: 1 to `sides`. Look-ahead merges the numbers for which `effectOf` gives the same value.
 * With the label of a `rule`, the log names that, and gives the value as the outcome.
 */
export function rollNumber(
  state: State,
  sides: number,
  purpose: string,
  piece: Piece,
  effectOf?: (value: number) => unknown,
  rule?: string,
): number {
  const supplied = state.supplier?.supply({ purpose, count: 1, sides, piece }, () => outcomesOfNumber(sides, effectOf));
  const position = state.streamPosition(DICE_STREAM);
  const seeded = state.nextBelow(DICE_STREAM, sides) + 1;
  const value = -(supplied?.[0] ?? (position < state.scriptedDice.length ? state.scriptedDice[position] : -seeded));
  if (value < 1 || value > sides)
    throw new InputError(`Scripted die ${position + 1} must be a number from 1 to ${sides}, for ${purpose}.`);
  if (state.log) {
    const account = rule === undefined ? undefined : { outcome: String(effectOf?.(value) ?? value), rules: [rule] };
    state.log.add(
      withRules(state, { type: 'number', purpose, ...whereabouts(state, piece), piece, sides, value, ...account }),
    );
  }
  return value;
}

/** What the game's own dice would show in a roll, coded by `codeDice`. */
export function ownResult(state: State, { count, sides, purpose }: WantedRoll): number[] {
  const copy = state.clone();
  if (sides !== undefined) return [-rollNumber(copy, sides, purpose, NONE)];
  return Array.from({ length: count }, () => rollFace(copy, undefined));
}

/** Codes a result, having checked that the roll can show it. */
export function codeResult({ count, sides, purpose }: WantedRoll, dice: readonly DieResult[]): number[] {
  const codes = Array.isArray(dice)
    ? dice.map((die) => (sides === undefined ? FACE_NAMES.indexOf(die) : Number.isInteger(die) ? -die : 0))
    : [];
  const fits = (code: number) => (sides === undefined ? code >= 0 : code < 0 && code >= -sides);
  if (codes.length === count && codes.every(fits)) return codes;
  const wanted = sides === undefined ? `${count} of ${FACE_NAMES.join(', ')}` : `one number from 1 to ${sides}`;
  throw new InputError(`The ${purpose} roll shows ${wanted}, not ${JSON.stringify(dice)}.`);
}
