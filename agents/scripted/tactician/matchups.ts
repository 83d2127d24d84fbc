// The odds of each unit against each other, for threats whose exact ground is not yet known.
import type { Battle } from '../../../env/battle/battle.ts';
import type { Unit } from '../../../env/battle/profile.ts';
import { HEXES, type Hex, neighbour, OFF_BOARD, RIGHT, seenBy } from '../../../env/board/hex.ts';
import type { Side } from '../../../env/board/side.ts';
import { TERRAIN } from '../../../env/board/terrain.ts';
import { ELEPHANTS } from '../../../env/board/types.ts';
import { ATTACK, BATTLE_BACK, EVADED, FIRE } from '../../../env/combat/kinds.ts';
import { type Odds, oddsOf } from '../../../env/combat/odds.ts';
import { planRoll } from '../../../env/combat/roll.ts';
import { State } from '../../../env/state/state.ts';
import { perBattle } from '../per-battle.ts';

// A matchup is one of these,
export const ATTACKING = 0;
export const REPLYING = 1;
export const CHASING = 2;
export const FIRING = 3;
// plus any of these.
export const LED = 4;
/** Two dice at most, or one for fire. */
export const HAMPERED = 8;
const MATCHUPS = 16;

const KINDS = [ATTACK, BATTLE_BACK, ATTACK, FIRE];

/** A hex that is clear, as is the one to its right, if the map has any. */
function openGround({ terrain }: Battle, side: Side): Hex {
  const isOpen = (hex: Hex) => terrain[hex] === TERRAIN.clear && terrain[neighbour(side, hex, RIGHT)] === TERRAIN.clear;
  return HEXES.map((hex) => seenBy(side, hex)).find(isOpen) ?? seenBy(side, 0);
}

export class Matchups {
  private readonly known: (Odds | undefined)[];
  private readonly pieces: number;
  /** An empty board, on which two fresh units are put side by side. */
  private readonly field: State;
  private readonly grounds: Hex[];

  constructor(battle: Battle) {
    this.pieces = battle.profiles.length;
    this.known = new Array(this.pieces * this.pieces * MATCHUPS).fill(undefined);
    this.grounds = battle.armies.map((_, side) => openGround(battle, side));
    this.field = new State(battle);
    this.field.setUp();
    for (let piece = 0; piece < this.pieces; piece++) this.field.place(piece, OFF_BOARD);
  }

  odds(roller: Unit, target: Unit, matchup: number): Odds {
    const place = (roller * this.pieces + target) * MATCHUPS + matchup;
    this.known[place] ??= this.workOut(roller, target, matchup);
    return this.known[place];
  }

  private workOut(roller: Unit, target: Unit, matchup: number): Odds {
    const { field } = this;
    const { side, is, helmetCap } = field.profile(roller);
    const sort = matchup % LED;
    field.place(roller, this.grounds[side]);
    field.place(target, neighbour(side, this.grounds[side], RIGHT));
    const roll = planRoll(field, roller, target, KINDS[sort], sort === CHASING ? EVADED : 0);
    field.place(roller, OFF_BOARD);
    field.place(target, OFF_BOARD);
    if (matchup & HAMPERED) roll.dice = Math.min(roll.dice, sort === FIRING ? 1 : 2);
    if (matchup & LED && !(is & ELEPHANTS)) roll.helmetLimit = Math.max(roll.helmetLimit, helmetCap);
    return oddsOf(roll);
  }
}

export const matchupsOf = perBattle((battle) => new Matchups(battle));
