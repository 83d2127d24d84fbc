// Which throws at a unit or a leader have the same effect, and what that is. Only look-ahead and the log ask.

import { countOf, FACES, FLAG, HELMET, MOST_DICE, SWORD, type Throw } from '../board/faces.ts';
import { countAmong, counting, type Reading, type RollAccount } from '../play/throws.ts';
import { DISORDERED } from '../state/marks.ts';
import type { State } from '../state/state.ts';
import { THROW } from './kinds.ts';
import { missesOf, type Tally } from './misses.ts';
import type { Roll } from './roll.ts';
import { isLed } from './support.ts';

export const ANY_HELMET = counting(1 << HELMET, 1);
export const TWO_HELMETS = counting(1 << HELMET, 2, 2);

/** The `thrown` hooks that read only the sword hits and flags of a roll at a led unit. Any other may read every face. */
export const parryHooks = new WeakSet<object>();

/** What a throw comes to, if `again` dice are then rolled again and `chained` swords after those. */
function effectOn(roll: Roll, blocks: number, tally: Tally, again: number, chained: number): number[] {
  const { swords, colours, helmets, flags } = tally;
  const hits = roll.hits(swords, colours, helmets);
  if (hits >= blocks) return [blocks];
  const effect = [hits, roll.flagsCount ? flags : 0, again, chained];
  if (again + chained === 0) return effect;
  // The dice to come meet what is left of the target's immunities and of the roller's helmets.
  return [
    ...effect,
    Math.min(colours, roll.colourIgnored),
    roll.helmetLimit < MOST_DICE ? Math.min(helmets, roll.helmetLimit) : 0,
    again > 0 && roll.swordHits(swords + again) > 0 ? Math.min(swords, roll.swordsIgnored) : 0,
  ];
}

function tallyOf(roll: Roll, thrown: Throw, voidFaces = 0): Tally {
  const count = (face: number) => ((voidFaces >> face) & 1 ? 0 : countOf(thrown, face));
  return { swords: count(SWORD), colours: count(roll.colour), helmets: count(HELMET), flags: count(FLAG) };
}

/** Tells an event what the faces `more` add to a roll whose faces so far are `before`. */
function addAccount(event: RollAccount, state: State, roll: Roll, before: Tally, more: Tally): void {
  const swords = roll.swordHits(before.swords + more.swords) - roll.swordHits(before.swords);
  const colours = roll.otherHits(before.colours + more.colours, 0) - roll.otherHits(before.colours, 0);
  const helmets = roll.otherHits(0, before.helmets + more.helmets) - roll.otherHits(0, before.helmets);
  const flags = roll.flagsCount ? more.flags : 0;
  const misses = missesOf(state, roll, {
    swords: more.swords - swords,
    colours: more.colours - colours,
    helmets: more.helmets - helmets,
    flags: more.flags - flags,
  });
  event.hits = swords + colours + helmets;
  event.flags = flags;
  if (helmets > 0) event.helmets = helmets;
  if (misses.length > 0) event.misses = misses;
}

function termsOf(roll: Roll, blocks: number): string {
  const { colour, colourIgnored, swordsHit, swordsIgnored, chainsSwords, helmetLimit, flagsCount } = roll;
  const switches = +swordsHit + 2 * +chainsSwords + 4 * +flagsCount;
  return `${blocks} ${colour} ${colourIgnored} ${swordsIgnored} ${helmetLimit} ${switches}`;
}

/** Of dice that go on the table beside those `kept`, but for any that show `rerolled` faces. */
export function strikeReading(state: State, roll: Roll, kept: Throw, rerolled: number): Reading {
  const hooks = state.battle.hooks.thrown;
  const isWatched = hooks.some((hook) => !parryHooks.has(hook));
  const mayBeParried = hooks.length > 0 && isLed(state, roll.target);
  const blocks = isWatched || mayBeParried ? Infinity : state.blocks(roll.target);
  const scored = (thrown: Throw) => {
    const tally = tallyOf(roll, kept + thrown, rerolled);
    const swordHits = roll.swordHits(tally.swords);
    return { tally, swordHits, again: countAmong(thrown, rerolled), chained: roll.chainsSwords ? swordHits : 0 };
  };
  return {
    terms: () => `strike ${termsOf(roll, blocks)} ${kept} ${rerolled} ${isWatched}`,
    effectOf(thrown) {
      const { tally, swordHits, again, chained } = scored(thrown);
      const effect = effectOn(roll, blocks, tally, again, chained);
      if (!isWatched) return mayBeParried ? [...effect, swordHits] : effect;
      return [...effect, ...Array.from({ length: FACES }, (_, face) => countAmong(thrown, (1 << face) & ~rerolled))];
    },
    againAfter(thrown) {
      const { again, chained } = scored(thrown);
      return again + chained;
    },
    account(thrown, event) {
      const again = countAmong(thrown, rerolled);
      addAccount(event, state, roll, tallyOf(roll, kept), tallyOf(roll, thrown, rerolled));
      if (again > 0) event.again = again;
      if (roll.kind !== THROW && state.isMarked(roll.roller, DISORDERED)) event.isDisordered = true;
    },
  };
}

/** Of an elephant's swords, rolled again after the faces that have counted so far. */
export function chainReading(state: State, roll: Roll, before: Tally): Reading {
  const { swords, colours, helmets, flags } = before;
  const blocks = state.blocks(roll.target);
  return {
    terms: () => `chain ${termsOf(roll, blocks)} ${swords} ${colours} ${helmets} ${flags}`,
    effectOf(thrown) {
      const more = tallyOf(roll, thrown);
      const tally = {
        swords: swords + more.swords,
        colours: colours + more.colours,
        helmets: helmets + more.helmets,
        flags: flags + more.flags,
      };
      return effectOn(roll, blocks, tally, 0, more.swords);
    },
    againAfter: (thrown) => countOf(thrown, SWORD),
    account(thrown, event) {
      addAccount(event, state, roll, before, tallyOf(roll, thrown));
      event.isChained = true;
    },
  };
}
