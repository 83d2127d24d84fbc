// How many flags a unit can stand, and how much room it has to retreat for the rest.
import type { Piece, Unit } from '../battle/profile.ts';
import { BACK_LEFT, BACK_RIGHT, type Hex, neighbour, rankOf } from '../board/hex.ts';
import type { Side } from '../board/side.ts';
import { FIRE, type RollKind } from '../combat/kinds.ts';
import { flagAllowance, flagsRefusedBy } from '../combat/support.ts';
import { searchRetreats, shortfall } from '../motion/escape-routes.ts';
import { entry, OPEN } from '../motion/ground.ts';
import { routes } from '../motion/routes.ts';
import type { State } from '../state/state.ts';

/** How many flags of a roll the unit need not retreat for: those that it must ignore, and those that it may. */
export function flagsWithstood(state: State, unit: Unit, roller: Unit, kind: RollKind): number {
  return flagAllowance(state, unit, roller, kind) + flagsRefusedBy(state, unit, kind === FIRE);
}

/**
 * `flagsWithstood` as the frozen tactician and the weights that read `tactics` know it. It counts against fire the
 * flags that a unit refuses only in close combat.
 */
export function frozenFlagsWithstood(
  state: State,
  unit: Unit,
  roller: Unit,
  kind: RollKind,
  circumstances = 0,
): number {
  return flagAllowance(state, unit, roller, kind, circumstances) + state.profile(unit).flagsRefused;
}

function closedHexesBehind(state: State, piece: Piece, hex: Hex): number {
  const { side, is } = state.profile(piece);
  const left = neighbour(side, hex, BACK_LEFT);
  const right = neighbour(side, hex, BACK_RIGHT);
  // With no branch, since which are closed cannot be predicted.
  const isLeftClosed = +!state.isEmpty(left) | +((state.terrainAt(left).impassableTo & is) !== 0);
  const isRightClosed = +!state.isEmpty(right) | +((state.terrainAt(right).impassableTo & is) !== 0);
  return isLeftClosed + isRightClosed;
}

/** The roughest measure of room: the share of its two rear hexes that the piece could not retreat to. */
export function closedBehind(state: State, piece: Piece, hex: Hex): number {
  // Kept short so that V8 inlines it, since a real call would box the fraction.
  return closedHexesBehind(state, piece, hex) * 0.5;
}

/** Room by a map of free hexes, for a unit that has left `home`. Unlike `retreatRoom`, it asks no rule. */
export function roomBehind(isFree: Uint8Array, side: Side, hex: Hex, home: Hex, wanted: number): number {
  let room = 0;
  for (let direction = BACK_LEFT; direction <= BACK_RIGHT && room < wanted; direction++) {
    const behind = neighbour(side, hex, direction);
    if (isFree[behind] || behind === home)
      room = Math.max(room, 1 + roomBehind(isFree, side, behind, home, wanted - 1));
  }
  return room;
}

/** Whether taking the first open rear hex each time gets the unit so far. It usually does, which saves a search. */
function hasClearRun(state: State, unit: Unit, length: number): boolean {
  const side = state.sideOf(unit);
  let hex = state.hexOf(unit);
  for (let step = 0; step < length; step++) {
    const left = neighbour(side, hex, BACK_LEFT);
    hex = entry(state, unit, left) === OPEN ? left : neighbour(side, hex, BACK_RIGHT);
    if (hex !== left && entry(state, unit, hex) !== OPEN) return false;
  }
  return true;
}

/** How many hexes of a retreat of this length the unit could make, by the rules. */
export function retreatRoom(state: State, unit: Unit, length: number): number {
  const { side, freeRetreat } = state.profile(unit);
  const most = freeRetreat ? length : Math.min(length, rankOf(side, state.hexOf(unit)));
  if (hasClearRun(state, unit, most)) return most;
  searchRetreats(state, unit, length);
  return routes.endCount === 0 ? 0 : length - shortfall(routes.ends[0], length);
}
