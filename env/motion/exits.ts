// Ordered moves that take a unit off the board, for banners.
import type { Exit } from '../battle/battle.ts';
import { notify } from '../battle/hooks.ts';
import { isCharge, type Order } from '../battle/order.ts';
import type { Piece, Unit } from '../battle/profile.ts';
import { type Hex, hexName, OFF_BOARD } from '../board/hex.ts';
import { NONE } from '../board/side.ts';
import { addBanners, checkVictory, endGame, hasBannersToWin } from '../play/victory.ts';
import type { State } from '../state/state.ts';
import { routes, START } from './routes.ts';

/** The exit by which the piece could step off the board from this hex. */
export function exitAt({ battle }: State, piece: Piece, hex: Hex): Exit | undefined {
  return battle.exits.find(({ takers, hexes }) => takers[piece] && hexes.includes(hex));
}

/** What the piece would gain by leaving. All its exits give the same, and 0 means that it has none. */
export function exitBanners({ battle }: State, piece: Piece): number {
  return battle.exits.find(({ takers }) => takers[piece])?.banners ?? 0;
}

/** The result if the unit left now: 1 if its side would win, -1 if it would lose for want of units, and otherwise 0. */
export function resultOfExit(state: State, unit: Unit): number {
  const side = state.sideOf(unit);
  return hasBannersToWin(state, side, exitBanners(state, unit)) ? 1 : state.unitsLeft(side) === 1 ? -1 : 0;
}

/** Adds the step off the board to those of the moves just searched that have a hex to spare. */
export function searchExits(state: State, piece: Piece, order: Order, allowance: number): void {
  for (let node = START, size = routes.size; node < size; node++) {
    const steps = routes.steps[node] + 1;
    if (steps > allowance || routes.isFinal(node) || isCharge(state.profile(piece), order, steps)) continue;
    const off = exitAt(state, piece, routes.hex[node]) ? routes.extend(node, OFF_BOARD, false, true) : NONE;
    if (off !== NONE) routes.accept(off);
  }
}

/** Whether the `left` event that was logged last is of an exit: of the unit, or of its leader after it. */
export function leftByExit({ log }: State): boolean {
  let link = log?.events;
  while (link?.item.type === 'left') link = link.earlier;
  return link?.item.type === 'rule' && link.item.what === 'exit';
}

/** Takes a unit and its leader off the board from a hex of an exit. */
export function takeExit(state: State, unit: Unit, from: Hex): void {
  const { side, banners, rule } = exitAt(state, unit, from) as Exit;
  state.log?.add({ type: 'rule', rule, what: 'exit', piece: unit, hex: hexName(from) });
  for (const piece of [unit, state.leaderOf(unit)]) {
    if (piece === NONE) continue;
    state.log?.add({ type: 'left', piece, hex: hexName(from) });
    state.remove(piece);
  }
  notify(state.battle.hooks.vacated, state, unit);
  addBanners(state, side, banners, rule);
  // The banners count first, so they win even if the side now has no unit left.
  if (hasBannersToWin(state, side)) endGame(state, side);
  else checkVictory(state);
}
