// What a piece finds in a hex and around it.
import { anyOf } from '../battle/hooks.ts';
import type { Piece } from '../battle/profile.ts';
import { DIRECTIONS, type Hex, neighbour } from '../board/hex.ts';
import { NONE, type Side } from '../board/side.ts';
import type { State } from '../state/state.ts';

export const CLOSED = 0;
export const OPEN = 1;
/** A unit and a lone leader meet there, which ends the path. */
export const JOINS = 2;

export function isImpassable(state: State, piece: Piece, hex: Hex): boolean {
  if (state.terrainAt(hex).impassableTo & state.profile(piece).is) return true;
  return anyOf(state.battle.hooks.closesHex, state, piece, hex);
}

/** Whether the piece could stand in the hex. */
export function entry(state: State, piece: Piece, hex: Hex): number {
  if (state.isEmpty(hex)) return isImpassable(state, piece, hex) ? CLOSED : OPEN;
  const hasRoom = state.battle.isLeader(piece)
    ? state.leaderAt(hex) === NONE
    : state.unitAt(hex) === NONE && state.leaderOf(piece) === NONE;
  return hasRoom && state.hasPieceOf(state.sideOf(piece), hex) && !isImpassable(state, piece, hex) ? JOINS : CLOSED;
}

/** Whether entering the hex has an effect, which makes paths through it differ from others. */
export function isWaypoint(state: State, piece: Piece, hex: Hex): boolean {
  return state.terrainAt(hex).isMarsh || anyOf(state.battle.hooks.isWaypoint, state, piece, hex);
}

export function touchesUnitOf(state: State, side: Side, hex: Hex): boolean {
  for (let direction = 0; direction < DIRECTIONS; direction++)
    if (state.hasUnitOf(side, neighbour(side, hex, direction))) return true;
  return false;
}
