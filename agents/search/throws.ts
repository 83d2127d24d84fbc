// Every way that a roll can fall, from the least harmful to the most, so that one number from 0 to 1 picks a throw.
import { countOf, FLAG, HELMET, SWORD, type Throw } from '../../env/board/faces.ts';
import { faceChances } from '../../env/combat/odds.ts';
import type { Roll } from '../../env/combat/roll.ts';
import { spreadOf } from '../../env/play/throws.ts';

const COLOURS = 3;

interface RankedThrow {
  thrown: Throw;
  /** The chance of this throw or an earlier one. */
  upTo: number;
}

export function hitsOf(roll: Roll, thrown: Throw): number {
  return roll.hits(countOf(thrown, SWORD), countOf(thrown, roll.colour), countOf(thrown, HELMET));
}

function rank(roll: Roll): RankedThrow[] {
  const chances = faceChances(roll.rerolledFaces);
  // The two colours that miss are shown as one of them.
  const shownAs = (face: number) => (face < COLOURS && face !== roll.colour ? (roll.colour + 1) % COLOURS : face);
  const spread = spreadOf(roll.dice, chances, shownAs);
  let upTo = 0;
  return [...spread]
    .sort(([one], [other]) => hitsOf(roll, one) - hitsOf(roll, other) || countOf(one, FLAG) - countOf(other, FLAG))
    .map(([thrown, chance]) => {
      upTo += chance;
      return { thrown, upTo };
    });
}

/** By the roll's terms. */
const ranked = new Map<number, RankedThrow[]>();

function termsOf(roll: Roll): number {
  const { dice, colour, colourIgnored, helmetLimit, rerolledFaces } = roll;
  const faces = colour | (colourIgnored << 2) | (rerolledFaces << 4);
  return faces | (dice << 10) | (roll.swordHits(dice) << 15) | (Math.min(dice, helmetLimit) << 20);
}

export function throwAt(roll: Roll, quantile: number): Throw {
  const terms = termsOf(roll);
  let throws = ranked.get(terms);
  if (!throws) {
    throws = rank(roll);
    ranked.set(terms, throws);
  }
  let low = 0;
  let high = throws.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (throws[middle].upTo > quantile) high = middle;
    else low = middle + 1;
  }
  return throws[low].thrown;
}
