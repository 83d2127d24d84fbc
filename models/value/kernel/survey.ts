// What follows from where the pieces stand: leaders near, the gap to the enemy, room to retreat, and goals.
import { COMMANDS, GAPS, LEADER_BUILD, STATUSES } from '../layout.ts';
import * as at from '../memory.ts';
import { FREE, pieceCount, profileOf, sideOf, TO_LEADER, TO_UNIT } from './scratch.ts';

// The bits of a piece's looks, above its hex.
export const STATE_SHIFT = 7;
export const REACH_SHIFT = 15;
export const GROUND_SHIFT = 19;
export const SIDE_SHIFT = 23;

export function wordOf(piece: i32): i32 {
  return load<i32>(piece << 2, at.POSITION + 4 * at.HEADER_WORDS);
}

export function isLeader(piece: i32): bool {
  return load<u8>(profileOf(piece), at.BUILD) === LEADER_BUILD;
}

function takeLeast(into: i32, from: i32): void {
  for (let part = 0; part < at.HEX_SLOTS; part += 16)
    v128.store(into + part, i8x16.min_u(v128.load(into + part), v128.load(from + part)));
}

function measureDistances(side: i32): void {
  const far = i8x16.splat(i8(GAPS - 1));
  const slot = side * at.HEX_SLOTS;
  for (let part = 0; part < at.HEX_SLOTS; part += 16) {
    v128.store(slot + part, far, TO_UNIT);
    v128.store(slot + part, far, TO_LEADER);
  }
  const north = load<i32>(at.FIELD + at.FIRST_NORTH);
  for (let piece = side * north, end = side ? pieceCount() : north; piece < end; piece++)
    takeLeast((isLeader(piece) ? TO_LEADER : TO_UNIT) + slot, at.DISTANCES + ((wordOf(piece) & 127) << 7));
}

/** `moved` has a bit for each side whose pieces stand elsewhere than before. */
export function surveyBoard(moved: i32): void {
  if (moved & 1) measureDistances(0);
  if (moved & 2) measureDistances(1);
  for (let part = 0; part < at.HEX_SLOTS; part += 16) {
    const nearest = i8x16.min_u(v128.load(part, TO_UNIT), v128.load(part, TO_UNIT + at.HEX_SLOTS));
    const isEmpty = i8x16.ne(nearest, i8x16.splat(0));
    v128.store(part, v128.and(isEmpty, v128.load(part, at.FIELD + at.PASSABLE_AT)), FREE);
  }
}

/** All that other pieces see of this one. */
export function looksOf(piece: i32, word: i32): i32 {
  const hex = word & 127;
  if (hex === at.NOWHERE) return hex;
  const side = sideOf(piece);
  const slot = side * at.HEX_SLOTS + hex;
  const command = isLeader(piece) ? 2 * i32(load<u8>(slot, TO_UNIT) === 0) : max(0, 2 - i32(load<u8>(slot, TO_LEADER)));
  const condition = ((word >> at.BLOCKS_SHIFT) & 7) * COMMANDS + command;
  const state = condition * STATUSES + ((word >> at.STATUS_SHIFT) & 15);
  const reach = i32(load<u8>(profileOf(piece), at.REACH));
  const ground = i32(load<u8>(hex, at.FIELD + at.GROUND_AT));
  return hex | (state << STATE_SHIFT) | (reach << REACH_SHIFT) | (ground << GROUND_SHIFT) | (side << SIDE_SHIFT);
}

export function gapToEnemy(side: i32, hex: i32): i32 {
  const slot = (1 - side) * at.HEX_SLOTS + hex;
  return min(i32(load<u8>(slot, TO_UNIT)), i32(load<u8>(slot, TO_LEADER)));
}

function isFree(hexes: u64, place: i32): i32 {
  return load<u8>(i32(hexes >> u64(8 * place)) & 127, FREE) & 1;
}

/** 0 with no way back, 1 with a single hex, 2 with one way for two hexes, and 3 with both first hexes free. */
export function roomBehind(side: i32, hex: i32): i32 {
  const hexes = load<u64>((side * at.HEX_SLOTS + hex) << 3, at.BEHIND);
  const left = isFree(hexes, 0);
  const right = isFree(hexes, 1);
  const middle = isFree(hexes, 3);
  const goesOn = (left & (isFree(hexes, 2) | middle)) | (right & (middle | isFree(hexes, 4)));
  return (left | right) + goesOn + (goesOn & left & right);
}

/** One more than the distance to the nearest of the goals, or 0 if there is none. */
export function gapToGoal(goals: i32, hex: i32): i32 {
  if (goals === 0) return 0;
  let gap = GAPS - 1;
  for (let left = goals; left !== 0; left &= left - 1)
    gap = min(gap, i32(load<u8>((hex << 7) | load<u8>(ctz(left), at.FIELD + at.GOAL_HEXES), at.DISTANCES)));
  return gap + 1;
}
