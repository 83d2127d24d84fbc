// The odds of each unit against each other, for threats whose exact ground is not yet known.
import type { Battle } from '../battle/battle.ts';
import { perBattle } from '../battle/per-battle.ts';
import type { Profile, Unit } from '../battle/profile.ts';
import { HEXES, type Hex, neighbour, OFF_BOARD, RIGHT, seenBy } from '../board/hex.ts';
import type { Side } from '../board/side.ts';
import { TERRAIN } from '../board/terrain.ts';
import { ELEPHANTS } from '../board/types.ts';
import { diceAt } from '../combat/dice-count.ts';
import { ATTACK, BATTLE_BACK, EVADED, FIRE } from '../combat/kinds.ts';
import { type Odds, oddsOf } from '../combat/odds.ts';
import { planRoll, Roll } from '../combat/roll.ts';
import { State } from '../state/state.ts';

// A matchup is one of these,
export const ATTACKING = 0;
export const REPLYING = 1;
export const CHASING = 2;
export const FIRING = 3;
// plus any of these.
export const LED = 4;
/** Two dice at most, or one for fire. */
export const HAMPERED = 8;
/** Times the dice that a card adds, up to two. */
export const EXTRA_DIE = 16;
const MATCHUPS = 48;

const KINDS = [ATTACK, BATTLE_BACK, ATTACK, FIRE];

/** Few rolls differ, so all battles share one list, by which other tables can be laid out. Place 0 is unused. */
export const KNOWN_ODDS: Odds[] = [oddsOf(new Roll())];

function placeOf(odds: Odds): number {
  const place = KNOWN_ODDS.lastIndexOf(odds);
  return place > 0 ? place : KNOWN_ODDS.push(odds) - 1;
}

/** A hex that is clear, as is the one to its right, if the map has any. */
function openGround({ terrain }: Battle, side: Side): Hex {
  const isOpen = (hex: Hex) => terrain[hex] === TERRAIN.clear && terrain[neighbour(side, hex, RIGHT)] === TERRAIN.clear;
  return HEXES.map((hex) => seenBy(side, hex)).find(isOpen) ?? seenBy(side, 0);
}

/** The battle with every piece off the board, where there is no terrain and nobody is near. */
export function emptyField(battle: Battle): State {
  const field = new State(battle);
  field.setUp();
  for (let piece = 0; piece < battle.profiles.length; piece++) field.place(piece, OFF_BOARD);
  return field;
}

/** Lets helmets hit as they would with a leader near the roller. */
export function supposeLeader(roll: Roll, { is, helmetCap }: Profile): void {
  if (!(is & ELEPHANTS)) roll.helmetLimit = Math.max(roll.helmetLimit, helmetCap);
}

export class Matchups {
  /** Each matchup's place in `KNOWN_ODDS`, or 0 until it is first asked for. */
  private readonly places: Uint16Array;
  private readonly pieces: number;
  /** An empty board, on which two fresh units are put side by side. */
  private readonly field: State;
  private readonly grounds: Hex[];

  constructor(battle: Battle) {
    this.pieces = battle.profiles.length;
    this.places = new Uint16Array(this.pieces * this.pieces * MATCHUPS);
    this.grounds = battle.armies.map((_, side) => openGround(battle, side));
    this.field = emptyField(battle);
  }

  odds(roller: Unit, target: Unit, matchup: number): Odds {
    return KNOWN_ODDS[this.place(roller, target, matchup)];
  }

  place(roller: Unit, target: Unit, matchup: number): number {
    // Most questions are about a few of the matchups, whose tables then stay in the cache.
    const at = (matchup * this.pieces + roller) * this.pieces + target;
    this.places[at] ||= placeOf(this.workOut(roller, target, matchup));
    return this.places[at];
  }

  private workOut(roller: Unit, target: Unit, matchup: number): Odds {
    const { field } = this;
    const side = field.sideOf(roller);
    const sort = matchup % LED;
    field.place(roller, this.grounds[side]);
    field.place(target, neighbour(side, this.grounds[side], RIGHT));
    const roll = planRoll(field, roller, target, KINDS[sort], sort === CHASING ? EVADED : 0);
    field.place(roller, OFF_BOARD);
    field.place(target, OFF_BOARD);
    if (matchup & HAMPERED) roll.dice = Math.min(roll.dice, diceAt(field, target, sort === FIRING ? 1 : 2));
    roll.dice += diceAt(field, target, Math.floor(matchup / EXTRA_DIE));
    if (matchup & LED) supposeLeader(roll, field.profile(roller));
    return oddsOf(roll);
  }
}

export const matchupsOf = perBattle((battle) => new Matchups(battle));
