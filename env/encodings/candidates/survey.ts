// A quick reading of who can hurt whom, which the context and the rows share.
import type { Piece, Unit } from '../../battle/profile.ts';
import { BACK_LEFT, BACK_RIGHT, DIRECTIONS, distance, type Hex, neighbour } from '../../board/hex.ts';
import { opponent, type Side } from '../../board/side.ts';
import { LIMITS } from '../../scenario.ts';
import type { State } from '../../state/state.ts';
import { CLOSE, type Matchups, matchupsOf, REPLY, SHOT } from './matchups.ts';

const MOST_PIECES = 2 * (LIMITS.unitsPerSide + LIMITS.leadersPerSide);
/** Distances count up to this. */
export const FAR = 8;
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

export class Survey {
  declare state: State;
  declare matchups: Matchups;
  /** By unit, where it stands. */
  readonly prospects = Array.from({ length: MOST_PIECES }, () => new Prospects());
  /** By unit: 1 if a leader is near. */
  readonly inspired = new Uint8Array(MOST_PIECES);
  private readonly trial = new Prospects();
  private readonly ignored = new Prospects();

  /** Takes in a position. */
  read(state: State, side: Side): void {
    const { battle } = state;
    if (this.state?.battle !== battle) this.matchups = matchupsOf(battle);
    this.state = state;
    for (let piece = 0; piece < battle.profiles.length; piece++) {
      this.prospects[piece].clear();
      this.inspired[piece] = +isInspired(state, state.sideOf(piece), state.hexOf(piece));
    }
    for (let unit = battle.firstPiece[side]; unit < battle.firstLeader[side]; unit++)
      if (state.isOnBoard(unit))
        this.weigh(
          unit,
          state.hexOf(unit),
          this.inspired[unit],
          this.matchups.reach[unit],
          this.matchups.range[unit],
          true,
        );
  }

  /** The prospects of a piece in another hex, or with another reach or range. The next call overwrites them. */
  imagine(piece: Piece, hex: Hex, reach = this.matchups.reach[piece], range = this.matchups.range[piece]): Prospects {
    this.trial.clear();
    return this.weigh(piece, hex, +isInspired(this.state, this.state.sideOf(piece), hex), reach, range, false);
  }

  private weigh(unit: Unit, hex: Hex, led: number, reach: number, range: number, isReal: boolean): Prospects {
    const { state, matchups } = this;
    const own = isReal ? this.prospects[unit] : this.trial;
    const enemy = opponent(state.sideOf(unit));
    const blocks = state.blocks(unit);
    const end = state.battle.firstLeader[enemy];
    for (let other = state.battle.firstPiece[enemy]; other < end; other++) {
      const gap = distance(hex, state.hexOf(other));
      const theirs = isReal ? this.prospects[other] : this.ignored;
      if (gap < own.gap) own.gap = gap;
      if (gap < theirs.gap) theirs.gap = gap;
      const theirReach = matchups.reach[other];
      const theirRange = matchups.range[other];
      if (gap <= reach || gap <= range + 1)
        this.attack(
          unit,
          other,
          gap,
          reach,
          range,
          led,
          this.inspired[other],
          blocks,
          state.blocks(other),
          own,
          theirs,
        );
      if (gap <= theirReach || gap <= theirRange + 1)
        this.attack(
          other,
          unit,
          gap,
          theirReach,
          theirRange,
          this.inspired[other],
          led,
          state.blocks(other),
          blocks,
          theirs,
          own,
        );
    }
    return own;
  }

  // biome-ignore format: one line
  private attack(unit: Unit, target: Unit, gap: number, reach: number, range: number, led: number, targetLed: number, blocks: number, targetBlocks: number, own: Prospects, theirs: Prospects): void {
    const { matchups } = this;
    const close = gap <= reach ? matchups.harm(unit, target, CLOSE + led, targetBlocks) : 0;
    const gain = gap <= reach ? close - REPLY_CHANCE * (1 - close) * matchups.harm(target, unit, REPLY + targetLed, blocks) : 0;
    const shot = range > 0 && gap > 1 && gap <= range + 1 ? matchups.harm(unit, target, SHOT, targetBlocks) : 0;
    const shotNow = gap <= range ? shot : 0;
    if (gap === 1) theirs.contact++;
    theirs.threatNow += gap === 1 ? close : shotNow;
    theirs.threatSoon += gap === 1 ? 0 : Math.max(close, shot / 2 - shotNow);
    own.chanceNow = Math.max(own.chanceNow, gap === 1 ? gain : shotNow);
    own.chanceSoon = Math.max(own.chanceSoon, gain, shot / 2, shotNow);
  }
}

export function isInspired(state: State, side: Side, hex: Hex): boolean {
  for (let leader = state.battle.firstLeader[side]; leader < state.battle.endPiece[side]; leader++)
    if (distance(state.hexOf(leader), hex) <= 1) return true;
  return false;
}

export function friendsAround(state: State, side: Side, hex: Hex): number {
  let friends = 0;
  for (let direction = 0; direction < DIRECTIONS; direction++)
    friends += +state.hasPieceOf(side, neighbour(side, hex, direction));
  return friends;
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
