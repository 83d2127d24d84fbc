import { closeReach } from '../../analysis/distances.ts';
import { type Matchups, matchupsOf } from '../../analysis/matchups.ts';
import { frozenFlagsWithstood } from '../../analysis/retreats.ts';
import type { Battle } from '../../battle/battle.ts';
import { type Order, PLAIN_ORDER } from '../../battle/order.ts';
import type { Unit } from '../../battle/profile.ts';
import { HEX_COUNT, HEXES, OFF_BOARD } from '../../board/hex.ts';
import { NONE, NORTH, type Side, SOUTH } from '../../board/side.ts';
import { UNITS } from '../../board/types.ts';
import { LIMITS } from '../../scenario.ts';
import { HELD, PANICKED } from '../../state/marks.ts';
import type { State } from '../../state/state.ts';
import { Exchange } from '../candidates/exchange.ts';
import { Line } from '../candidates/layout.ts';
import { GAP, Survey } from '../candidates/survey.ts';
import { TACTICS_CONTEXT_SIZE } from './layout.ts';
import { Outlook } from './outlook.ts';
import { Placement } from './placement.ts';
import { Stance } from './stance.ts';

const FROZEN_EXCHANGE = new Exchange(frozenFlagsWithstood);

/** The pieces of one game as they last stood, with all that has been worked out from them. */
export class Field {
  declare state: State;
  declare odds: Matchups;
  /** By piece. A horizon is the greatest distance at which a unit is any danger. */
  hexes = new Int8Array(0);
  reaches = new Int8Array(0);
  horizons = new Int8Array(0);
  ranges = new Int8Array(0);
  stances: Stance[] = [];
  readonly survey = new Survey(FROZEN_EXCHANGE);
  /** The unit that a row describes, and one that is tried on other hexes meanwhile. */
  readonly placement = new Placement();
  readonly trial = new Placement();
  /** The hexes that a unit could walk to; and by hex, 1 more than the steps to it, or 0. */
  readonly walk = new Int8Array(HEX_COUNT);
  readonly reached = new Int8Array(HEX_COUNT + 1);
  /** The units that a card could order. Those already picked come first. */
  readonly units = new Int8Array(LIMITS.unitsPerSide);
  unitCount = 0;
  /** By hex: 1 if it is empty, and some unit could enter it. */
  readonly isFree = new Uint8Array(OFF_BOARD + 1);
  private readonly isPassable = new Uint8Array(OFF_BOARD + 1);
  /** The context features that follow from the pieces alone. */
  readonly armies = new Line(TACTICS_CONTEXT_SIZE);
  private battle: Battle | undefined;
  private side: Side = NONE;
  private seen = new Int32Array(0);
  private outlooks: Outlook[] = [];
  private plainOutlooks: Outlook[] = [];
  /** Counts the positions read, to tell an outlook that is out of date. */
  private position = 0;

  /** Takes in the position that the survey has read, and tells whether its pieces or the side differ from last time. */
  read(state: State, side: Side): boolean {
    if (state.battle !== this.battle) this.meet(state.battle);
    const { seen, hexes } = this;
    let change = 0;
    for (let piece = 0; piece < seen.length; piece++) {
      hexes[piece] = state.hexOf(piece);
      const now = (state.marksOf(piece) << 12) | (state.blocks(piece) << 7) | hexes[piece];
      change |= now ^ seen[piece];
      seen[piece] = now;
    }
    this.state = state;
    const isOtherSide = side !== this.side;
    this.side = side;
    if (change === 0) return isOtherSide;
    this.position++;
    this.isFree.set(this.isPassable);
    for (let piece = 0; piece < seen.length; piece++) this.isFree[hexes[piece]] = 0;
    this.takeStances(SOUTH);
    this.takeStances(NORTH);
    return true;
  }

  gapOf(unit: Unit): number {
    return this.survey.figure(unit, GAP);
  }

  outlook(unit: Unit, order: Order): Outlook {
    const outlook = order === PLAIN_ORDER ? this.plainOutlooks[unit] : this.outlooks[unit];
    if (outlook.position !== this.position || outlook.order !== order) outlook.workOut(this, unit, order);
    outlook.position = this.position;
    return outlook;
  }

  private meet(battle: Battle): void {
    const { profiles } = battle;
    this.battle = battle;
    this.odds = matchupsOf(battle);
    this.seen = new Int32Array(profiles.length).fill(NONE);
    this.hexes = new Int8Array(profiles.length);
    this.horizons = new Int8Array(profiles.length);
    this.reaches = Int8Array.from(profiles, (profile) => closeReach(profile, PLAIN_ORDER));
    this.ranges = Int8Array.from(profiles, (profile) => profile.range);
    this.isPassable.set(HEXES.map((hex) => +((battle.terrain[hex].impassableTo & UNITS) !== UNITS)));
    this.stances = profiles.map(() => new Stance());
    this.outlooks = profiles.map(() => new Outlook());
    this.plainOutlooks = profiles.map(() => new Outlook());
  }

  private takeStances(side: Side): void {
    const { state } = this;
    for (let unit = state.battle.firstPiece[side]; unit < state.battle.firstLeader[side]; unit++) {
      if (!state.isOnBoard(unit)) continue;
      this.stances[unit].take(this, unit, this.hexes[unit]);
      const horizon = Math.max(this.reaches[unit], this.ranges[unit]) + 1;
      this.horizons[unit] = state.isMarked(unit, HELD | PANICKED) ? 0 : horizon;
    }
  }
}
