import { notify } from '../battle/hooks.ts';
import type { Unit } from '../battle/profile.ts';
import { type Face, HELMET, SWORD } from '../board/faces.ts';
import { CAMELS, ELEPHANTS, HORSES } from '../board/types.ts';
import type { State } from '../state/state.ts';
import { diceCount } from './dice-count.ts';
import { EVADED, FLAGS_VOID, hasRoll, isClose, PARRIED, type RollKind, THROW } from './kinds.ts';
import { helmetLimit, isProtected } from './support.ts';

/** The terms of one roll at a unit. The dice and the odds both go by it. */
export class Roll {
  roller: Unit = 0;
  target: Unit = 0;
  kind: RollKind = 0;
  circumstances = 0;
  dice = 0;
  colour: Face = 0;
  colourIgnored = 0;
  swordsHit = false;
  swordsIgnored = 0;
  /** Each sword that hits is rolled again. */
  chainsSwords = false;
  helmetLimit = 0;
  flagsCount = false;
  /** Faces, as bits, that are rolled once more before anything is counted. */
  rerolledFaces = 0;

  swordHits(swords: number): number {
    return this.swordsHit ? Math.max(0, swords - this.swordsIgnored) : 0;
  }

  /** Hits from everything but swords. */
  otherHits(colours: number, helmets: number): number {
    return Math.max(0, colours - this.colourIgnored) + Math.min(helmets, this.helmetLimit);
  }

  /** Before any sword is rolled again. */
  hits(swords: number, colours: number, helmets: number): number {
    return this.swordHits(swords) + this.otherHits(colours, helmets);
  }
}

/** The hits of the dice on the table. */
export function hitsShowing(state: State, roll: Roll): number {
  return roll.hits(state.showing(SWORD), state.showing(roll.colour), state.showing(HELMET));
}

const shared = new Roll();

/** Works out a roll from where the two units stand. The result is reused: read it before planning another. */
export function planRoll(state: State, roller: Unit, target: Unit, kind: RollKind, circumstances = 0): Roll {
  const roll = shared;
  const mine = state.profile(roller);
  const theirs = state.profile(target);
  const close = isClose(kind);
  roll.roller = roller;
  roll.target = target;
  roll.kind = kind;
  roll.circumstances = circumstances;
  roll.dice = diceCount(state, roller, target, kind);
  roll.colour = theirs.colour;
  roll.colourIgnored = close && mine.is & HORSES && theirs.is & (ELEPHANTS | CAMELS) ? 1 : 0;
  roll.swordsHit = kind === THROW || hasRoll(mine.swordRolls, kind);
  roll.swordsIgnored = close || theirs.is & ELEPHANTS ? theirs.swordsIgnored : 0;
  if (close && isProtected(state, target, roller, kind, state.terrainAt(state.hexOf(target)).shields))
    roll.swordsIgnored++;
  if (circumstances & PARRIED) roll.swordsIgnored++;
  roll.chainsSwords = close && (mine.is & ELEPHANTS) !== 0;
  roll.helmetLimit = close ? helmetLimit(state, roller) : 0;
  roll.flagsCount = !(circumstances & (EVADED | FLAGS_VOID));
  roll.rerolledFaces = 0;
  notify(state.battle.hooks.scoring, state, roll);
  if (circumstances & EVADED) {
    roll.swordsHit = false;
    roll.helmetLimit = 0;
  }
  return roll;
}
