import { notify } from '../battle/hooks.ts';
import type { Leader, Piece, Unit } from '../battle/profile.ts';
import { countOf, HELMET } from '../board/faces.ts';
import { type Hex, hexName, OFF_BOARD } from '../board/hex.ts';
import { NONE, opponent } from '../board/side.ts';
import { escapeDice } from '../combat/dice-count.ts';
import { eliminate, leaveBoard } from '../combat/losses.ts';
import { throwDice } from '../play/dice.ts';
import { checkVictory } from '../play/victory.ts';
import type { Journey } from '../state/events.ts';
import type { State } from '../state/state.ts';
import { takeExit } from './exits.ts';
import { NO_TRAIL, routes } from './routes.ts';

/**
 * Takes a piece along the route that ends at `node`, with all that happens on the way.
 * Returns the blocks that a unit owes to marsh, which the caller takes together with any other loss.
 */
export function travel(state: State, piece: Piece, node: number, how: Journey): number {
  const from = hexName(state.hexOf(piece));
  state.log?.add({ type: 'travel', piece, how, from, path: routes.path(node).map(hexName) });
  let losses = 0;
  const isExit = routes.hex[node] === OFF_BOARD && how === 'move';
  if (isExit) losses = walkOff(state, piece, node);
  else if (routes.trail[node] === NO_TRAIL) arrive(state, piece, routes.hex[node]);
  else if (state.battle.isLeader(piece)) walkLeader(state, piece, routes.path(node));
  else losses = walkUnit(state, piece, routes.path(node));
  if (!state.isOver && losses < state.blocks(piece)) notify(state.battle.hooks.stopped, state, piece, how);
  return losses;
}

function arrive(state: State, piece: Piece, hex: Hex): void {
  if (hex === OFF_BOARD) leaveBoard(state, piece);
  else state.carry(piece, hex);
}

function walkOff(state: State, unit: Unit, node: number): number {
  const edge = routes.parent[node];
  const from = routes.hex[edge];
  const losses = walkUnit(state, unit, routes.path(edge));
  if (state.isOver || losses >= state.blocks(unit)) return losses;
  takeExit(state, unit, from);
  return 0;
}

/** Takes a unit through the hexes, with all that entering each sets off. Returns the blocks that it owes to marsh. */
export function walkUnit(state: State, unit: Unit, path: Hex[]): number {
  let losses = 0;
  for (const hex of path) {
    // A friend's hex is entered but never stood in.
    if (state.unitAt(hex) === NONE) state.carry(unit, hex);
    notify(state.battle.hooks.entered, state, unit, hex);
    if (state.isOver) return 0;
    if (state.terrainAt(hex).isMarsh) losses += countOf(throwDice(state, 1, 'marsh', unit), state.profile(unit).colour);
    if (losses >= state.blocks(unit)) break;
  }
  return losses;
}

function walkLeader(state: State, leader: Leader, path: Hex[]): void {
  for (const hex of path) {
    const enemy = state.hasUnitOf(opponent(state.sideOf(leader)), hex) ? state.unitAt(hex) : NONE;
    const isCaught =
      (enemy !== NONE &&
        countOf(throwDice(state, escapeDice(state, enemy, leader), 'escape', leader, enemy), HELMET)) ||
      (state.terrainAt(hex).isMarsh && countOf(throwDice(state, 1, 'marsh', leader), HELMET));
    if (isCaught) {
      eliminate(state, leader);
      checkVictory(state);
      return;
    }
  }
  arrive(state, leader, path[path.length - 1]);
}
