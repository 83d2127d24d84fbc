import { EAST, MIDDLE, WEST, WHOLE_BOARD } from '../board/hex.ts';
import { type Side, SOUTH } from '../board/side.ts';
import type { Command } from './commands.ts';

// A piece stands in one of five zones: a part of the board, or a dividing line. A tally has three bits for each.
const ZONES = [WEST, WEST | MIDDLE, MIDDLE, MIDDLE | EAST, EAST];

const ONE_IN_ZONE = Int32Array.from({ length: WHOLE_BOARD }, (_, parts) => 1 << (3 * ZONES.indexOf(parts)));

export const EVERY_ZONE = -1;

export function tallyOrder(tally: number, parts: number): number {
  return tally + ONE_IN_ZONE[parts];
}

/** Whether the orders can be shared out, with each piece on a dividing line counted in one of its sections. */
function fits(tally: number, west: number, middle: number, east: number): boolean {
  const spareWest = west - (tally & 7);
  const spareEast = east - ((tally >> 12) & 7);
  const needMiddle =
    ((tally >> 6) & 7) + Math.max(0, ((tally >> 3) & 7) - spareWest) + Math.max(0, ((tally >> 9) & 7) - spareEast);
  return spareWest >= 0 && spareEast >= 0 && needMiddle <= middle;
}

/** Where a section card has room for one more order: bit `partsOf(hex)` is set for such hexes. */
export function openZones({ sections, limit }: Command, side: Side, tally: number): number {
  // With one section, being eligible and the count of orders say it all.
  if (sections[0] === limit || sections[1] === limit || sections[2] === limit) return EVERY_ZONE;
  const west = sections[side === SOUTH ? 0 : 2];
  const east = sections[side === SOUTH ? 2 : 0];
  let open = 0;
  for (let zone = 0; zone < ZONES.length; zone++)
    if (fits(tally + (1 << (3 * zone)), west, sections[1], east)) open |= 1 << ZONES[zone];
  return open;
}
