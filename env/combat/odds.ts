import { FACES, FLAG, HELMET, SWORD } from '../board/faces.ts';
import { LIMITS } from '../scenario.ts';
import type { Roll } from './roll.ts';

/** No unit survives more hits, so more are counted as this many. The same goes for flags. */
const MOST = LIMITS.blocks;

/** The exact chances of a roll at a unit, before any parry. */
export interface Odds {
  outcomes: { hits: number; flags: number; chance: number }[];
  /** By number: the chance of at least that many hits, and of at least that many flags. */
  hitsAtLeast: Float64Array;
  flagsAtLeast: Float64Array;
  /** By the target's blocks: how many it can expect to lose to hits. */
  expectedLoss: Float64Array;
}

/** The chance of each face on one die, once any faces that are rolled again have been. */
export function faceChances(rerolled: number): number[] {
  const faces = Array.from({ length: FACES }, (_, face) => (rerolled >> face) & 1);
  const again = faces.reduce((sum, isRerolled) => sum + isRerolled, 0) / FACES;
  return faces.map((isRerolled) => (1 - isRerolled + again) / FACES);
}

// Counts of colours, helmets, swords and flags are packed a byte each.
const tally = (counts: number, place: number) => (counts >> (8 * place)) & 255;
const [COLOURS, HELMETS, SWORDS, FLAGS] = [0, 1, 2, 3];
const hitsOf = (roll: Roll, counts: number) =>
  roll.hits(tally(counts, SWORDS), tally(counts, COLOURS), tally(counts, HELMETS));

function addDie(roll: Roll, counts: number, chance: number, chances: number[], into: Map<number, number>): void {
  const add = (after: number, share: number) => into.set(after, (into.get(after) ?? 0) + share);
  if (hitsOf(roll, counts) >= MOST) return void add(counts, chance);
  // The target's colour goes first, so that sums run in one order and equal rolls get equal odds to the last bit.
  for (const face of [roll.colour, ...[...chances.keys()].filter((other) => other !== roll.colour)]) {
    const faceChance = chances[face];
    let place = -1;
    if (face === roll.colour) place = COLOURS;
    else if (face === HELMET && tally(counts, HELMETS) < roll.helmetLimit) place = HELMETS;
    else if (face === SWORD && roll.swordHits(roll.dice) > 0) place = SWORDS;
    else if (face === FLAG && roll.flagsCount && tally(counts, FLAGS) < MOST) place = FLAGS;
    const after = place < 0 ? counts : counts + (1 << (8 * place));
    const isChained = place === SWORDS && roll.chainsSwords && hitsOf(roll, after) > hitsOf(roll, counts);
    if (isChained) addDie(roll, after, chance * faceChance, faceChances(0), into);
    else add(after, chance * faceChance);
  }
}

function workOut(roll: Roll): Odds {
  const chances = faceChances(roll.rerolledFaces);
  let spread = new Map([[0, 1]]);
  for (let die = 0; die < roll.dice; die++) {
    const next = new Map<number, number>();
    for (const [counts, chance] of spread) addDie(roll, counts, chance, chances, next);
    spread = next;
  }
  const odds: Odds = {
    outcomes: [],
    hitsAtLeast: new Float64Array(MOST + 2),
    flagsAtLeast: new Float64Array(MOST + 2),
    expectedLoss: new Float64Array(MOST + 1),
  };
  for (const [counts, chance] of spread) {
    const [hits, flags] = [Math.min(MOST, hitsOf(roll, counts)), tally(counts, FLAGS)];
    const outcome = odds.outcomes.find((other) => other.hits === hits && other.flags === flags);
    if (outcome) outcome.chance += chance;
    else odds.outcomes.push({ hits, flags, chance });
    for (let count = 0; count <= MOST; count++) {
      if (hits >= count) odds.hitsAtLeast[count] += chance;
      if (flags >= count) odds.flagsAtLeast[count] += chance;
      odds.expectedLoss[count] += chance * Math.min(hits, count);
    }
  }
  return odds;
}

const known = new Map<number, Odds>();

export function oddsOf(roll: Roll): Odds {
  const { dice } = roll;
  const swords = roll.swordHits(dice) === 0 ? 0 : 1 + Math.min(14, roll.swordsIgnored);
  // The colour matters only for which faces are rolled again.
  const rerolls = roll.rerolledFaces === 0 ? 0 : (roll.rerolledFaces << 2) | roll.colour;
  const switches = (roll.chainsSwords ? 1 : 0) | (roll.flagsCount ? 2 : 0) | (roll.colourIgnored << 2);
  const key = dice | (swords << 7) | (Math.min(MOST, roll.helmetLimit) << 11) | (rerolls << 15) | (switches << 23);
  let odds = known.get(key);
  if (!odds) {
    odds = workOut(roll);
    known.set(key, odds);
  }
  return odds;
}

/** The chance that a roll at a lone leader shows a helmet. */
export function helmetChance(dice: number): number {
  return 1 - (1 - 1 / FACES) ** dice;
}
