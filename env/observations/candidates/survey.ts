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
import { traitsOf } from './traits.ts';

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

/** Where a subject's prospects begin in a survey's `figures`. */
export const figuresAt = (subject: Subject) => (subject - IMAGINED) * FIGURES;

const PLACES = OFF_BOARD + 1;
/** Distances count up to this. */
const FAR = 8;
/** Roughly how often a defender is still there to battle back. */
const REPLY_CHANCE = 0.7;

/** The enemies within reach of one piece, or that reach it, each packed with its distance. */
const nearby = new Int32Array(LIMITS.unitsPerSide + 1);
/** By unit: 1 if its prospects must be worked out again. */
const isStale = new Uint8Array(256);

const merits = new Float64Array(LIMITS.unitsPerSide);

/** `Math.min` for small whole numbers, with no branch. */
const lesser = (a: number, b: number) => b + ((a - b) & ((a - b) >> 31));

/** An exchange keeps nothing between calls, and one for each of many games would fall out of the processor's cache. */
const USUAL_EXCHANGE = new Exchange();

/** Most decisions move one piece or none, so a survey that is kept for one game redoes only what has changed. */
export class Survey {
  declare state: State;
  declare threats: Threats;
  declare traits: Float32Array;
  /** The context features that follow from the pieces alone. They are kept here to be reused with the rest. */
  readonly armies = new Line(CONTEXT_SIZE);
  readonly exchange: Exchange;
  /** The units that `rank` has listed. */
  readonly ranked = new Int8Array(LIMITS.unitsPerSide);
  rankedCount = 0;
  /** By subject, its prospects. */
  figures = new Float32Array(0);
  /** By side and hex: the friendly pieces next to it, and then the leaders on it or next to it. */
  private readonly around = new Uint8Array(4 * PLACES);
  private battle: Battle | undefined;
  private side: Side = NONE;
  /** By piece: its hex and blocks. */
  private seen = new Int16Array(0);
  /** By unit: 1 if a leader is near. By leader: his hex if he is alone there, for he then counts as a friend. */
  private notes = new Uint8Array(0);

  constructor(exchange = USUAL_EXCHANGE) {
    this.exchange = exchange;
  }

  figure(subject: Subject, figure: number): number {
    return this.figures[figuresAt(subject) + figure];
  }

  friendsAround(side: Side, hex: Hex): number {
    return this.around[side * PLACES + hex];
  }

  /** 1 if a leader of the side is on the hex or next to it. */
  inspired(side: Side, hex: Hex): number {
    return +(this.around[(2 + side) * PLACES + hex] > 0);
  }

  /** Takes in a position, and tells whether its pieces or the side differ from last time. */
  read(state: State, side: Side): boolean {
    if (state.battle !== this.battle) this.begin(state.battle);
    const { seen } = this;
    let change = 0;
    for (let piece = 0; piece < seen.length; piece++)
      change |= seen[piece] ^ ((state.blocks(piece) << 7) | state.hexOf(piece));
    const isOtherSide = side !== this.side;
    this.state = state;
    this.side = side;
    if (change === 0) return isOtherSide;
    this.follow(SOUTH);
    this.follow(NORTH);
    this.refresh(SOUTH);
    this.refresh(NORTH);
    return true;
  }

  /** Lists a side's units, those with the best chances first. For orders, the nearer of equals comes first. */
  rank(side: Side, isForOrders: boolean): void {
    const { state, ranked, figures } = this;
    const end = state.battle.firstLeader[side];
    let count = 0;
    for (let unit = state.battle.firstPiece[side]; unit < end; unit++) {
      if (!(isForOrders ? canBeOrdered(state, unit) : state.isOnBoard(unit))) continue;
      const merit = figures[figuresAt(unit) + CHANCE_SOON] - (isForOrders ? figures[figuresAt(unit) + GAP] / 100 : 0);
      let at = count++;
      for (; at > 0 && merits[at - 1] < merit; at--) {
        ranked[at] = ranked[at - 1];
        merits[at] = merits[at - 1];
      }
      ranked[at] = unit;
      merits[at] = merit;
    }
    this.rankedCount = count;
  }

  /** The prospects of a piece in another hex, or with another reach or range. The next call overwrites them. */
  imagine(piece: Piece, hex: Hex, led: number, reach: number, range: number): Subject {
    this.weigh(IMAGINED, piece, hex, led, reach, range);
    return IMAGINED;
  }

  /** Becomes the survey of the battle with no piece on the board. */
  private begin(battle: Battle): void {
    const pieces = battle.profiles.length;
    this.battle = battle;
    this.side = NONE;
    this.threats = threatsOf(battle);
    this.traits = traitsOf(battle);
    this.seen = new Int16Array(pieces).fill(OFF_BOARD);
    this.notes = Uint8Array.from(battle.profiles, (_, piece) => (battle.isLeader(piece) ? OFF_BOARD : 0));
    this.around.fill(0);
    this.figures = new Float32Array(figuresAt(pieces));
    for (let piece = 0; piece < pieces; piece++) this.figures[figuresAt(piece) + GAP] = FAR;
  }

  /** Moves a piece's count in one table of `around` from the neighbours of one hex to those of another. */
  private shift(table: number, from: Hex, to: Hex): void {
    const { around } = this;
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      around[table * PLACES + neighbour(SOUTH, from, direction)]--;
      around[table * PLACES + neighbour(SOUTH, to, direction)]++;
    }
  }

  /** Notes what has become of a side's pieces, and marks the units whose prospects that may change. */
  private follow(side: Side): void {
    const { state, seen, notes, around } = this;
    const { firstPiece, firstLeader, endPiece } = state.battle;
    for (let leader = firstLeader[side]; leader < endPiece[side]; leader++) {
      const from = seen[leader] & 127;
      const to = state.hexOf(leader);
      const alone = state.unitAt(to) === NONE ? to : OFF_BOARD;
      if (alone !== notes[leader]) this.shift(side, notes[leader], alone);
      notes[leader] = alone;
      seen[leader] = (state.blocks(leader) << 7) | to;
      if (from === to) continue;
      this.shift(2 + side, from, to);
      around[(2 + side) * PLACES + from]--;
      around[(2 + side) * PLACES + to]++;
    }
    for (let unit = firstPiece[side], end = firstLeader[side]; unit < end; unit++) {
      const to = state.hexOf(unit);
      const now = (state.blocks(unit) << 7) | to;
      const led = to === OFF_BOARD ? 0 : this.inspired(side, to);
      if (now === seen[unit] && led === notes[unit]) continue;
      const from = seen[unit] & 127;
      this.shift(side, from, to);
      this.markAround(unit, opponent(side), from, to);
      seen[unit] = now;
      notes[unit] = led;
    }
  }

  /** Marks a unit that has changed, and each enemy that it reaches, that reaches it, or to which it is or was the nearest. */
  private markAround(unit: Unit, enemy: Side, from: Hex, to: Hex): void {
    const { seen, figures } = this;
    const { firstPiece, firstLeader } = this.state.battle;
    const { horizon } = this.threats;
    isStale[unit] = 1;
    for (let other = firstPiece[enemy], end = firstLeader[enemy]; other < end; other++) {
      const gap = lesser(distance(from, seen[other] & 127), distance(to, seen[other] & 127));
      isStale[other] |= +(gap <= horizon[unit]) | +(gap <= horizon[other]) | +(gap <= figures[figuresAt(other) + GAP]);
    }
  }

  private refresh(side: Side): void {
    const { firstPiece, firstLeader } = this.state.battle;
    const { reach, range } = this.threats;
    for (let unit = firstPiece[side], end = firstLeader[side]; unit < end; unit++) {
      if (isStale[unit] === 0) continue;
      isStale[unit] = 0;
      this.weigh(unit, unit, this.seen[unit] & 127, this.notes[unit], reach[unit], range[unit]);
    }
  }

  /** Works out a subject's prospects from every attack that it could make or suffer. A shot after a move counts for half. */
  private weigh(subject: Subject, piece: Piece, hex: Hex, led: number, reach: number, range: number): void {
    const { state, threats, figures, seen, notes } = this;
    const { horizon } = threats;
    const enemy = opponent(state.sideOf(piece));
    const end = state.battle.firstLeader[enemy];
    const farthest = horizonOf(reach, range);
    let nearest = FAR;
    let count = 0;
    for (let other = state.battle.firstPiece[enemy]; other < end; other++) {
      const gap = distance(hex, seen[other] & 127);
      nearest = lesser(nearest, gap);
      nearby[count] = (other << 8) | gap;
      count += +(gap <= farthest) | +(gap <= horizon[other]);
    }

    const blocks = seen[piece] >> 7;
    let contact = 0;
    let threatNow = 0;
    let threatSoon = 0;
    let chanceNow = 0;
    let chanceSoon = 0;
    for (let at = 0; at < count; at++) {
      const other = nearby[at] >> 8;
      const gap = nearby[at] & 255;
      const touching = +(gap === 1);
      const reaches = +(gap <= reach);
      const close = reaches * threats.harm(piece, other, CLOSE + led, seen[other] >> 7);
      const reply = reaches * threats.harm(other, piece, REPLY + notes[other], blocks);
      const gain = close - REPLY_CHANCE * (1 - close) * reply;
      const shot = (+(gap > 1) & +(gap <= range + 1)) * threats.harm(piece, other, SHOT, seen[other] >> 7);
      const shotNow = +(gap <= range) * shot;
      chanceNow = Math.max(chanceNow, touching * gain + shotNow);
      chanceSoon = Math.max(chanceSoon, gain, shot / 2, shotNow);

      const theirRange = threats.range[other];
      const theirClose = +(gap <= threats.reach[other]) * threats.harm(other, piece, CLOSE + notes[other], blocks);
      const theirShot = (+(gap > 1) & +(gap <= theirRange + 1)) * threats.harm(other, piece, SHOT, blocks);
      const theirShotNow = +(gap <= theirRange) * theirShot;
      contact += touching;
      // Shipped weights were trained on sums that are rounded at each step.
      threatNow = Math.fround(threatNow + (touching * theirClose + theirShotNow));
      threatSoon = Math.fround(threatSoon + (1 - touching) * Math.max(theirClose, theirShot / 2 - theirShotNow));
    }
    const at = figuresAt(subject);
    figures[at + GAP] = nearest;
    figures[at + CONTACT] = contact;
    figures[at + THREAT_NOW] = threatNow;
    figures[at + THREAT_SOON] = threatSoon;
    figures[at + CHANCE_NOW] = chanceNow;
    figures[at + CHANCE_SOON] = chanceSoon;
  }
}
