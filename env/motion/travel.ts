import { withRules } from '../battle/citations.ts';
import { notify, type Obstacle } from '../battle/hooks.ts';
import type { Leader, Piece, Unit } from '../battle/profile.ts';
import { countOf, HELMET } from '../board/faces.ts';
import { type Hex, hexName, OFF_BOARD } from '../board/hex.ts';
import { NONE, opponent } from '../board/side.ts';
import { escapeDice } from '../combat/dice-count.ts';
import { eliminate, leaveBoard } from '../combat/losses.ts';
import { ANY_HELMET } from '../combat/readings.ts';
import { readsDice, throwDice } from '../play/dice.ts';
import { counting, noting } from '../play/throws.ts';
import { checkVictory } from '../play/victory.ts';
import type { Journey } from '../state/events.ts';
import type { State } from '../state/state.ts';
import { takeExit } from './exits.ts';
import { NO_TRAIL, routes } from './routes.ts';

/**
 * Takes a piece along the route that ends at `node`, with all that happens on the way.
 * Returns the blocks that a unit owes to marsh, which the caller takes together with any other loss.
 * `mayGoOn` is for cavalry whose extra hex is still to be taken or declined.
 */
export function travel(state: State, piece: Piece, node: number, how: Journey, mayGoOn = false): number {
  const { hooks } = state.battle;
  let losses = 0;
  const isExit = routes.hex[node] === OFF_BOARD && how === 'move';
  if (routes.trail[node] === NO_TRAIL && !isExit) {
    if (state.log) logLeg(state, piece, how, state.hexOf(piece), routes.path(node));
    arrive(state, piece, routes.hex[node], routes.hex[routes.parent[node]]);
  } else if (state.battle.isLeader(piece)) walkLeader(state, piece, routes.path(node), how);
  else losses = walkUnit(state, piece, routes.path(node), how);
  if (state.isOver || losses >= state.blocks(piece)) return losses;
  notify(hooks.stopped, state, piece, how);
  if (!mayGoOn) notify(hooks.settled, state, piece, how);
  return losses;
}

/** A journey is logged in legs, each as far as the piece is sure to get, so the log names no hex that it never reached. */
export function logLeg(state: State, piece: Piece, how: Journey, from: Hex, path: Hex[]): void {
  state.log?.add(withRules(state, { type: 'travel', piece, how, from: hexName(from), path: path.map(hexName) }));
}

function arrive(state: State, piece: Piece, hex: Hex, from = state.hexOf(piece)): void {
  if (hex === OFF_BOARD) leaveBoard(state, piece, from);
  else {
    state.carry(piece, hex);
    notify(state.battle.hooks.vacated, state, piece);
  }
}

/** The place in the path, from `start` on, of the first hex in which the unit's journey could end. */
function legEnd(state: State, path: Hex[], start: number, blocks: number, obstacles: Obstacle[]): number {
  let marshes = 0;
  for (let place = start; place < path.length; place++) {
    if (state.terrainAt(path[place]).isMarsh) marshes++;
    if (marshes === blocks || obstacles.some((obstacle) => obstacle.place === place)) return place;
  }
  return path.length - 1;
}

/** All that a unit's coming into a hex sets off. Returns the blocks that it owes to marsh. */
export function enterHex(state: State, unit: Unit, hex: Hex): number {
  notify(state.battle.hooks.entered, state, unit, hex);
  if (state.isOver || !state.terrainAt(hex).isMarsh) return 0;
  const { colour } = state.profile(unit);
  const reading = readsDice(state) && noting(counting(1 << colour, 1), { hex: hexName(hex) });
  return countOf(throwDice(state, 1, reading, 'marsh', unit), colour);
}

function walkUnit(state: State, unit: Unit, path: Hex[], how: Journey): number {
  const obstacles = state.battle.hooks.obstacle.flatMap((find) => find(state, unit, path, how) ?? []);
  let losses = 0;
  let logged = -1;
  for (const [place, hex] of path.entries()) {
    if (place > logged) {
      logged = legEnd(state, path, place, state.blocks(unit) - losses, obstacles);
      logLeg(state, unit, how, path[place - 1] ?? state.hexOf(unit), path.slice(place, logged + 1));
    }
    if (hex === OFF_BOARD) {
      takeExit(state, unit, path[place - 1] ?? state.hexOf(unit));
      return 0;
    }
    // A friend's hex is entered but never stood in.
    if (state.unitAt(hex) === NONE) arrive(state, unit, hex);
    losses += enterHex(state, unit, hex);
    if (state.isOver) return 0;
    if (losses >= state.blocks(unit) || obstacles.some((one) => one.place === place && one.halts?.())) break;
  }
  return losses;
}

function walkLeader(state: State, leader: Leader, path: Hex[], how: Journey): void {
  let start = 0;
  for (const [place, hex] of path.entries()) {
    const enemy = state.hasUnitOf(opponent(state.sideOf(leader)), hex) ? state.unitAt(hex) : NONE;
    const { isMarsh } = state.terrainAt(hex);
    if (enemy === NONE && !isMarsh && place < path.length - 1) continue;
    logLeg(state, leader, how, path[start - 1] ?? state.hexOf(leader), path.slice(start, place + 1));
    start = place + 1;
    // He is moved only once he is through, so the log is told where he has got to.
    const reading = readsDice(state) && noting(ANY_HELMET, { hex: hexName(hex) });
    const isCaught =
      (enemy !== NONE &&
        countOf(throwDice(state, escapeDice(state, enemy, leader), reading, 'escape', leader, enemy), HELMET)) ||
      (isMarsh && countOf(throwDice(state, 1, reading, 'marsh', leader), HELMET));
    if (isCaught) {
      eliminate(state, leader, hex);
      checkVictory(state);
      return;
    }
  }
  arrive(state, leader, path[path.length - 1], path.at(-2));
}
