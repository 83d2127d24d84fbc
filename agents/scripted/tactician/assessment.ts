// All that the tactician works out about a position for one decision, and the room in which it does so.

import { FAR, walksOf } from '../../../env/analysis/distances.ts';
import { type Matchups, matchupsOf } from '../../../env/analysis/matchups.ts';
import { STANDARD_ORDERS } from '../../../env/battle/order.ts';
import { distance, HEX_COUNT, type Hex } from '../../../env/board/hex.ts';
import { NONE, opponent } from '../../../env/board/side.ts';
import { COMMANDS } from '../../../env/play/commands.ts';
import { LIMITS, MAX_PIECES } from '../../../env/scenario.ts';
import { lowestBit } from '../../../env/state/bits.ts';
import { MAY_MOVE } from '../../../env/state/marks.ts';
import type { State } from '../../../env/state/state.ts';
import { bestOption, type Decider, type Scorer } from '../player.ts';
import { Foe, scoutFoes } from './danger.ts';
import { Trial } from './plans.ts';
import { Prices } from './worth.ts';

const UNMEASURED = -1;

export class Assessment extends Prices {
  declare walks: Int8Array;
  declare matchups: Matchups;
  readonly foes = Array.from({ length: LIMITS.unitsPerSide }, () => new Foe());
  foeCount = 0;
  /** The deciding side's units that have a move to come. */
  readonly movers = new Int8Array(MAX_PIECES);
  moverCount = 0;
  /** The parts of the board that the section cards in hand can order. */
  partsInHand = 0;
  /** By piece and order: what the order would gain. NaN until asked for. */
  readonly gains = new Float64Array(STANDARD_ORDERS.length * MAX_PIECES);
  /** The pieces that a card could order and that are not yet picked. */
  readonly pool = new Int8Array(MAX_PIECES);
  readonly isLinked = new Uint8Array(MAX_PIECES);
  /** The unit being tried, as it really is, and how it stands where it is tried. */
  readonly origin = { hex: 0, leader: NONE, hasMoved: false };
  readonly footing = { ignored: 0, room: 0, shortByOne: 0, shortByTwo: 0, led: 0, hampered: 0, hamperedReply: 0 };
  readonly trials = Array.from({ length: HEX_COUNT + 1 }, () => new Trial());
  readonly oneTrial = new Trial();
  /** The hex that `bestRoute` chose, if any beat its floor. */
  bestHex: Hex = 0;
  /** By hex. Many pieces try the same hexes, so each is measured once. */
  private readonly marches = new Int8Array(HEX_COUNT);
  private readonly flights = new Int8Array(HEX_COUNT);
  private readonly hunts = new Int8Array(HEX_COUNT);

  /** Takes in a position, for the side that is to choose. */
  read(state: State): this {
    const { battle, chooser: side } = state;
    this.walks = walksOf(battle);
    this.matchups = matchupsOf(battle);
    this.marches.fill(UNMEASURED);
    this.gains.fill(Number.NaN, 0, STANDARD_ORDERS.length * battle.profiles.length);
    this.foeCount = scoutFoes(state, side, this.foes);
    this.moverCount = this.partsInHand = 0;
    for (let unit = battle.firstPiece[side]; unit < battle.firstLeader[side]; unit++)
      if (state.has(unit, MAY_MOVE)) this.movers[this.moverCount++] = unit;
    for (let kinds = state.kindsInHand(side); kinds !== 0; kinds &= kinds - 1) {
      const { style, parts } = COMMANDS[lowestBit(kinds)];
      if (style === 'sections') this.partsInHand |= parts[side];
    }
    return this.price(state);
  }

  /** On foot, to the nearest enemy unit. */
  walkToEnemy(hex: Hex): number {
    if (this.marches[hex] === UNMEASURED) this.measure(hex);
    return this.marches[hex];
  }

  /** On foot, to the nearest enemy unit that has one block. */
  walkToPrey(hex: Hex): number {
    if (this.marches[hex] === UNMEASURED) this.measure(hex);
    return this.hunts[hex];
  }

  /** In a straight line, to the nearest enemy piece. */
  rangeToEnemy(hex: Hex): number {
    if (this.marches[hex] === UNMEASURED) this.measure(hex);
    return this.flights[hex];
  }

  private measure(hex: Hex): void {
    const { state, walks } = this;
    const { firstPiece, firstLeader, endPiece } = state.battle;
    const enemy = opponent(state.chooser);
    let walk = FAR;
    let flight = FAR;
    let hunt = FAR;
    for (let piece = firstPiece[enemy]; piece < endPiece[enemy]; piece++) {
      flight = Math.min(flight, distance(hex, state.hexOf(piece)));
      if (piece >= firstLeader[enemy]) continue;
      const way = walks[(hex << 7) | state.hexOf(piece)];
      walk = Math.min(walk, way);
      if (state.blocks(piece) === 1) hunt = Math.min(hunt, way);
    }
    this.marches[hex] = walk;
    this.flights[hex] = flight;
    this.hunts[hex] = hunt;
  }
}

const reused = new Assessment();

/** The result is reused: be done with it before assessing another position. */
export const assess = (state: State) => reused.read(state);

/** Decides by scores that need the whole assessment. */
export function assessed(score: Scorer<Assessment>): Decider {
  return (state, scores) => bestOption(state, score, assess(state), scores);
}

/** Decides by scores that need only what the pieces are worth. */
export function priced(score: Scorer<Prices>): Decider {
  return (state, scores) => bestOption(state, score, reused.price(state), scores);
}
