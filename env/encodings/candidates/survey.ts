// A quick reading of who can hurt whom, which the context and the rows share.
import type { Piece, Unit } from '../../battle/profile.ts';
import { BACK_LEFT, BACK_RIGHT, DIRECTIONS, distance, type Hex, neighbour, OFF_BOARD } from '../../board/hex.ts';
import { NONE, NORTH, opponent, type Side, SOUTH } from '../../board/side.ts';
import { LIMITS } from '../../scenario.ts';
import type { State } from '../../state/state.ts';
import { CLOSE, horizonOf, type Matchups, matchupsOf, REPLY, SHOT } from './matchups.ts';

const MOST_PIECES = 2 * (LIMITS.unitsPerSide + LIMITS.leadersPerSide);
const PLACES = OFF_BOARD + 1;
/** Distances count up to this. */
const FAR = 8;
/** Roughly how often a defender is still there to battle back. */
const REPLY_CHANCE = 0.7;

/** What awaits a piece in one hex. The features of the same names say what each figure is. */
export class Prospects {
  gap = 0;
  contact = 0;
  threatNow = 0.5;
  threatSoon = 0.5;
  chanceNow = 0.5;
  chanceSoon = 0.5;

  clear(): this {
    this.gap = FAR;
    this.contact = this.threatNow = this.threatSoon = this.chanceNow = this.chanceSoon = 0;
    return this;
  }
}

/** The pairs of an attacker and a target within its reach, each packed with their distance. */
const pairs = new Int32Array(2 * LIMITS.unitsPerSide ** 2 + 1);
const pack = (unit: Unit, target: Unit, gap: number) => (unit << 16) | (target << 8) | gap;

/**
 * Which pairs are near cannot be predicted, and a wrong guess costs the processor more than the sums do. So the loops
 * here turn their conditions into 0 or 1 and multiply.
 */
export class Survey {
  declare state: State;
  declare matchups: Matchups;
  /** By unit, where it stands. */
  readonly prospects = Array.from({ length: MOST_PIECES }, () => new Prospects());
  /** By side and hex: the friendly pieces next to it, and whether a leader is on it or next to it. */
  private readonly around = new Uint8Array(4 * PLACES);
  /** By unit: `inspired` for its hex. */
  private readonly led = new Uint8Array(MOST_PIECES);
  private readonly trial = new Prospects();
  private readonly ignored = new Prospects();

  friendsAround(side: Side, hex: Hex): number {
    return this.around[side * PLACES + hex];
  }

  /** 1 if a leader of the side is on the hex or next to it. */
  inspired(side: Side, hex: Hex): number {
    return this.around[(2 + side) * PLACES + hex];
  }

  /** Takes in a position. */
  read(state: State, side: Side): void {
    const { battle } = state;
    if (this.state?.battle !== battle) this.matchups = matchupsOf(battle);
    this.state = state;
    const { prospects, matchups } = this;
    this.around.fill(0);
    this.countArmy(SOUTH);
    this.countArmy(NORTH);

    const first = battle.firstPiece[opponent(side)];
    const end = battle.firstLeader[opponent(side)];
    let count = 0;
    for (let unit = battle.firstPiece[side]; unit < battle.firstLeader[side]; unit++) {
      const hex = state.hexOf(unit);
      if (hex === OFF_BOARD) continue;
      const horizon = matchups.horizon[unit];
      let nearest = FAR;
      for (let other = first; other < end; other++) {
        const gap = distance(hex, state.hexOf(other));
        nearest = lesser(nearest, gap);
        prospects[other].gap = lesser(prospects[other].gap, gap);
        pairs[count] = pack(unit, other, gap);
        count += +(gap <= horizon);
        pairs[count] = pack(other, unit, gap);
        count += +(gap <= matchups.horizon[other]);
      }
      prospects[unit].gap = nearest;
    }
    for (let at = 0; at < count; at++) {
      const unit = pairs[at] >> 16;
      const target = (pairs[at] >> 8) & 255;
      this.attack(
        unit,
        target,
        pairs[at] & 255,
        matchups.reach[unit],
        matchups.range[unit],
        prospects[unit],
        prospects[target],
      );
    }
  }

  private countArmy(side: Side): void {
    const { state, around } = this;
    const { firstPiece, firstLeader, endPiece } = state.battle;
    for (let leader = firstLeader[side]; leader < endPiece[side]; leader++) {
      const hex = state.hexOf(leader);
      const isLone = +(state.unitAt(hex) === NONE);
      around[(2 + side) * PLACES + hex] = 1;
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        around[(2 + side) * PLACES + neighbour(SOUTH, hex, direction)] = 1;
        around[side * PLACES + neighbour(SOUTH, hex, direction)] += isLone;
      }
    }
    for (let unit = firstPiece[side]; unit < firstLeader[side]; unit++) {
      const hex = state.hexOf(unit);
      this.prospects[unit].clear();
      this.led[unit] = this.inspired(side, hex);
      for (let direction = 0; direction < DIRECTIONS; direction++)
        around[side * PLACES + neighbour(SOUTH, hex, direction)]++;
    }
  }

  /** The prospects of a piece in another hex, or with another reach or range. The next call overwrites them. */
  imagine(
    piece: Piece,
    hex: Hex,
    led: number,
    reach = this.matchups.reach[piece],
    range = this.matchups.range[piece],
  ): Prospects {
    const { state, matchups, trial, ignored } = this;
    const enemy = opponent(state.sideOf(piece));
    const end = state.battle.firstLeader[enemy];
    const horizon = horizonOf(reach, range);
    const wasLed = this.led[piece];
    this.led[piece] = led;
    trial.clear();
    let count = 0;
    for (let other = state.battle.firstPiece[enemy]; other < end; other++) {
      const gap = distance(hex, state.hexOf(other));
      trial.gap = lesser(trial.gap, gap);
      pairs[count] = pack(piece, other, gap);
      count += +(gap <= horizon) | +(gap <= matchups.horizon[other]);
    }
    for (let at = 0; at < count; at++) {
      const other = (pairs[at] >> 8) & 255;
      const gap = pairs[at] & 255;
      this.attack(piece, other, gap, reach, range, trial, ignored);
      this.attack(other, piece, gap, matchups.reach[other], matchups.range[other], ignored, trial);
    }
    this.led[piece] = wasLed;
    return trial;
  }

  /** Adds one possible attack to the prospects of both units. A shot after a move counts for half. */
  // biome-ignore format: one line
  private attack(unit: Unit, target: Unit, gap: number, reach: number, range: number, own: Prospects, theirs: Prospects): void {
    const { state, matchups, led } = this;
    const touching = +(gap === 1);
    const reaches = +(gap <= reach);
    const close = reaches * matchups.harm(unit, target, CLOSE + led[unit], state.blocks(target));
    const reply = reaches * matchups.harm(target, unit, REPLY + led[target], state.blocks(unit));
    const gain = close - REPLY_CHANCE * (1 - close) * reply;
    const shot = (+(gap > 1) & +(gap <= range + 1)) * matchups.harm(unit, target, SHOT, state.blocks(target));
    const shotNow = +(gap <= range) * shot;
    theirs.contact += touching;
    theirs.threatNow += touching * close + shotNow;
    theirs.threatSoon += (1 - touching) * Math.max(close, shot / 2 - shotNow);
    own.chanceNow = Math.max(own.chanceNow, touching * gain + shotNow);
    own.chanceSoon = Math.max(own.chanceSoon, gain, shot / 2, shotNow);
  }
}

/** `Math.min` for small whole numbers, with no branch. */
function lesser(a: number, b: number): number {
  return b + ((a - b) & ((a - b) >> 31));
}

/** The share of its two rear hexes that the piece could not retreat to. */
export function closedBehind(state: State, piece: Piece, hex: Hex): number {
  const { side, is } = state.profile(piece);
  let closed = 0;
  for (let direction = BACK_LEFT; direction <= BACK_RIGHT; direction++) {
    const behind = neighbour(side, hex, direction);
    if (!state.isEmpty(behind) || state.terrainAt(behind).impassableTo & is) closed += 0.5;
  }
  return closed;
}

/** 1 on an open objective of the side, falling with distance. With a piece, only those that it can take count. */
export function objectiveNearness(state: State, side: Side, hex: Hex, taker?: Piece): number {
  let nearness = 0;
  for (const objective of state.battle.objectives)
    if (
      objective.side === side &&
      state.counter(objective.open) > 0 &&
      (taker === undefined || objective.takers[taker])
    )
      nearness = Math.max(nearness, 1 / (1 + distance(hex, objective.hex)));
  return nearness;
}
