// A quick reading of who can hurt whom, which the context and the rows share.
// Which pairs are near cannot be predicted, and a wrong guess costs the processor more than the sums do. So the loops
// here turn their conditions into 0 or 1 and multiply.
import { CLOSE, horizonOf, REPLY, SHOT, type Threats, threatsOf } from '../../analysis/threats.ts';
import type { Battle } from '../../battle/battle.ts';
import type { Piece, Unit } from '../../battle/profile.ts';
import { DIRECTIONS, distance, type Hex, neighbour, OFF_BOARD } from '../../board/hex.ts';
import { NONE, NORTH, opponent, type Side, SOUTH } from '../../board/side.ts';
import { canBeOrdered } from '../../play/eligibility.ts';
import { LIMITS } from '../../scenario.ts';
import type { State } from '../../state/state.ts';
import { Exchange } from './exchange.ts';
import { CONTEXT_SIZE, Line } from './layout.ts';

// A piece's prospects. The row features of the same names say what each is.
export const GAP = 0;
export const CONTACT = 1;
export const THREAT_NOW = 2;
export const THREAT_SOON = 3;
export const CHANCE_NOW = 4;
export const CHANCE_SOON = 5;
const FIGURES = 6;

/** Whose prospects: a unit where the survey found it, or the piece last given to `imagine`. */
export type Subject = number;
const IMAGINED = -1;
const IGNORED = -2;

const PLACES = OFF_BOARD + 1;
/** Distances count up to this. */
const FAR = 8;
/** Roughly how often a defender is still there to battle back. */
const REPLY_CHANCE = 0.7;

/** Pairs of an attacker and a target within its reach, each packed with their distance. */
const pairs = new Int32Array(2 * LIMITS.unitsPerSide ** 2 + 1);
const pack = (unit: Unit, target: Unit, gap: number) => (unit << 16) | (target << 8) | gap;
const gaps = new Int32Array(LIMITS.unitsPerSide);

/** `Math.min` for small whole numbers, with no branch. */
const lesser = (a: number, b: number) => b + ((a - b) & ((a - b) >> 31));

/** An exchange keeps nothing between calls, and one for each of many games would fall out of the processor's cache. */
const USUAL_EXCHANGE = new Exchange();

/** Most decisions move no piece, so a survey that is kept for one game can usually skip its work. */
export class Survey {
  declare state: State;
  declare threats: Threats;
  /** The context features that follow from the pieces alone. They are kept here to be reused with the rest. */
  readonly armies = new Line(CONTEXT_SIZE);
  readonly exchange: Exchange;
  /** The units that `rank` has listed. */
  readonly ranked = new Int8Array(LIMITS.unitsPerSide);
  rankedCount = 0;
  /** By side and hex: the friendly pieces next to it, and then whether a leader is on it or next to it. */
  private readonly around = new Uint8Array(4 * PLACES);
  private battle: Battle | undefined;
  private side: Side = NONE;
  /** By piece: its hex and blocks. */
  private seen = new Int16Array(0);
  private figures = new Float32Array(0);

  constructor(exchange = USUAL_EXCHANGE) {
    this.exchange = exchange;
  }

  figure(subject: Subject, figure: number): number {
    return this.figures[(subject - IGNORED) * FIGURES + figure];
  }

  friendsAround(side: Side, hex: Hex): number {
    return this.around[side * PLACES + hex];
  }

  /** 1 if a leader of the side is on the hex or next to it. */
  inspired(side: Side, hex: Hex): number {
    return this.around[(2 + side) * PLACES + hex];
  }

  /** Takes in a position, and tells whether its pieces or the side differ from last time. */
  read(state: State, side: Side): boolean {
    const { battle } = state;
    let change = side ^ this.side;
    if (battle !== this.battle) {
      this.battle = battle;
      this.threats = threatsOf(battle);
      this.seen = new Int16Array(battle.profiles.length).fill(NONE);
      this.figures = new Float32Array((battle.profiles.length - IGNORED) * FIGURES);
    }
    const { seen } = this;
    for (let piece = 0; piece < seen.length; piece++) {
      const now = (state.blocks(piece) << 7) | state.hexOf(piece);
      change |= now ^ seen[piece];
      seen[piece] = now;
    }
    this.state = state;
    this.side = side;
    if (change === 0) return false;
    this.figures.fill(0);
    this.around.fill(0);
    this.countArmy(SOUTH);
    this.countArmy(NORTH);
    this.weighPairs(side);
    return true;
  }

  /** Lists a side's units, those with the best chances first. For orders, the nearer of equals comes first. */
  rank(side: Side, isForOrders: boolean): void {
    const { state, ranked } = this;
    const merit = (unit: Unit) => this.figure(unit, CHANCE_SOON) - (isForOrders ? this.figure(unit, GAP) / 100 : 0);
    this.rankedCount = 0;
    for (let unit = state.battle.firstPiece[side]; unit < state.battle.firstLeader[side]; unit++) {
      if (!(isForOrders ? canBeOrdered(state, unit) : state.isOnBoard(unit))) continue;
      const own = merit(unit);
      let at = this.rankedCount++;
      for (; at > 0 && merit(ranked[at - 1]) < own; at--) ranked[at] = ranked[at - 1];
      ranked[at] = unit;
    }
  }

  private countArmy(side: Side): void {
    const { state, around } = this;
    const { firstPiece, firstLeader, endPiece } = state.battle;
    for (let piece = firstPiece[side]; piece < endPiece[side]; piece++) {
      const hex = state.hexOf(piece);
      if (piece >= firstLeader[side]) {
        around[(2 + side) * PLACES + hex] = 1;
        for (let direction = 0; direction < DIRECTIONS; direction++)
          around[(2 + side) * PLACES + neighbour(SOUTH, hex, direction)] = 1;
        if (state.unitAt(hex) !== NONE) continue;
      }
      for (let direction = 0; direction < DIRECTIONS; direction++)
        around[side * PLACES + neighbour(SOUTH, hex, direction)]++;
    }
  }

  private weighPairs(side: Side): void {
    const { state, figures, seen } = this;
    const { firstPiece, firstLeader } = state.battle;
    const { reach, range, horizon } = this.threats;
    const first = firstPiece[opponent(side)];
    const end = firstLeader[opponent(side)];
    for (let other = first; other < end; other++) gaps[other - first] = FAR;
    let count = 0;
    for (let unit = firstPiece[side]; unit < firstLeader[side]; unit++) {
      const hex = state.hexOf(unit);
      const farthest = horizon[unit];
      let nearest = FAR;
      for (let other = first; other < end; other++) {
        const gap = distance(hex, seen[other] & 127);
        nearest = lesser(nearest, gap);
        gaps[other - first] = lesser(gaps[other - first], gap);
        pairs[count] = pack(unit, other, gap);
        count += +(gap <= farthest);
        pairs[count] = pack(other, unit, gap);
        count += +(gap <= horizon[other]);
      }
      figures[(unit - IGNORED) * FIGURES + GAP] = nearest;
    }
    for (let other = first; other < end; other++) figures[(other - IGNORED) * FIGURES + GAP] = gaps[other - first];
    for (let at = 0; at < count; at++) {
      const unit = pairs[at] >> 16;
      const target = (pairs[at] >> 8) & 255;
      this.attack(
        unit,
        target,
        pairs[at] & 255,
        reach[unit],
        range[unit],
        this.isLed(unit),
        this.isLed(target),
        unit,
        target,
      );
    }
  }

  private isLed(unit: Unit): number {
    return this.inspired(+(unit >= this.state.battle.firstPiece[NORTH]), this.seen[unit] & 127);
  }

  /** The prospects of a piece in another hex, or with another reach or range. The next call overwrites them. */
  imagine(piece: Piece, hex: Hex, led: number, reach: number, range: number): Subject {
    const { state, threats, figures, seen } = this;
    const enemy = opponent(state.sideOf(piece));
    const end = state.battle.firstLeader[enemy];
    const farthest = horizonOf(reach, range);
    let nearest = FAR;
    let count = 0;
    for (let other = state.battle.firstPiece[enemy]; other < end; other++) {
      const gap = distance(hex, seen[other] & 127);
      nearest = lesser(nearest, gap);
      pairs[count] = pack(piece, other, gap);
      count += +(gap <= farthest) | +(gap <= threats.horizon[other]);
    }
    for (let figure = 0; figure < FIGURES; figure++) figures[(IMAGINED - IGNORED) * FIGURES + figure] = 0;
    figures[(IMAGINED - IGNORED) * FIGURES + GAP] = nearest;
    for (let at = 0; at < count; at++) {
      const other = (pairs[at] >> 8) & 255;
      const gap = pairs[at] & 255;
      const otherLed = this.isLed(other);
      this.attack(piece, other, gap, reach, range, led, otherLed, IMAGINED, IGNORED);
      this.attack(other, piece, gap, threats.reach[other], threats.range[other], otherLed, led, IGNORED, IMAGINED);
    }
    return IMAGINED;
  }

  /** Adds one possible attack to the prospects of both units. A shot after a move counts for half. */
  // biome-ignore format: one line
  private attack(unit: Unit, target: Unit, gap: number, reach: number, range: number, led: number, targetLed: number, attacker: Subject, defender: Subject): void {
    const { threats, figures, seen } = this;
    const touching = +(gap === 1);
    const reaches = +(gap <= reach);
    const close = reaches * threats.harm(unit, target, CLOSE + led, seen[target] >> 7);
    const reply = reaches * threats.harm(target, unit, REPLY + targetLed, seen[unit] >> 7);
    const gain = close - REPLY_CHANCE * (1 - close) * reply;
    const shot = (+(gap > 1) & +(gap <= range + 1)) * threats.harm(unit, target, SHOT, seen[target] >> 7);
    const shotNow = +(gap <= range) * shot;
    const own = (attacker - IGNORED) * FIGURES;
    const theirs = (defender - IGNORED) * FIGURES;
    figures[theirs + CONTACT] += touching;
    figures[theirs + THREAT_NOW] += touching * close + shotNow;
    figures[theirs + THREAT_SOON] += (1 - touching) * Math.max(close, shot / 2 - shotNow);
    figures[own + CHANCE_NOW] = Math.max(figures[own + CHANCE_NOW], touching * gain + shotNow);
    figures[own + CHANCE_SOON] = Math.max(figures[own + CHANCE_SOON], gain, shot / 2, shotNow);
  }
}
