// What a roll can be expected to do to a unit, in shares of the unit. The tactician counts in banners, with its own weights.
import type { Odds } from '../combat/odds.ts';
import { LIMITS } from '../scenario.ts';
import { KNOWN_ODDS } from './matchups.ts';

/** As one number: a unit's blocks, the flags that it may ignore, and the blocks that a flag would cost for want of room. */
export type Footing = number;
const MOST = 3;

export function footingOf(blocks: number, firmness: number, shortfall: number): Footing {
  return (blocks << 4) | (Math.min(MOST, firmness) << 2) | Math.min(MOST, shortfall);
}

export const blocksOf = (footing: Footing) => footing >> 4;
export const firmnessOf = (footing: Footing) => (footing >> 2) & MOST;
export const shortfallOf = (footing: Footing) => footing & MOST;

// What a roll does: its harm, its chance of eliminating, and about how often the unit is still there to battle back.
export const HARM = 0;
export const KILL = 1;
export const HOLDS = 2;
const EFFECTS = 3;
const FOOTINGS = (LIMITS.blocks + 1) << 4;

/** About how often a unit that ignores so many flags is left standing where it was. */
export function chanceToHold({ hitsAtLeast, flagsAtLeast }: Odds, blocks: number, firmness: number): number {
  return (1 - hitsAtLeast[blocks]) * (1 - flagsAtLeast[firmness + 1]);
}

export function effectsOf(odds: Odds, footing: Footing): number[] {
  const { hitsAtLeast, flagsAtLeast, expectedLoss } = odds;
  const blocks = Math.max(1, blocksOf(footing));
  const pushed = flagsAtLeast[firmnessOf(footing) + 1];
  const slain = hitsAtLeast[blocks];
  const kill = slain + pushed * (hitsAtLeast[Math.max(0, blocks - shortfallOf(footing))] - slain);
  const lost = expectedLoss[blocks] + pushed * Math.min(shortfallOf(footing), blocks - expectedLoss[blocks]);
  return [(lost / blocks + kill) / 2, kill, chanceToHold(odds, blocks, firmnessOf(footing))];
}

/** By place in `KNOWN_ODDS`, then by footing. */
const tables: Float32Array[] = [];

function extendTables(): void {
  for (const odds of KNOWN_ODDS.slice(tables.length))
    tables.push(Float32Array.from(Array.from({ length: FOOTINGS }, (_, footing) => effectsOf(odds, footing)).flat()));
}

export function effect(place: number, footing: Footing, which: number): number {
  if (place >= tables.length) extendTables();
  return tables[place][footing * EFFECTS + which];
}
