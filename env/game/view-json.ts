import type { Piece } from '../battle/profile.ts';
import { CARD_NAMES, type Card, type CardName } from '../board/cards.ts';
import { FACE_NAMES, type FaceName } from '../board/faces.ts';
import { hexName } from '../board/hex.ts';
import { NOBODY, NONE, NORTH, opponent, SIDE_NAMES, type Side, type SideName, SOUTH } from '../board/side.ts';
import type { PieceType, UnitType } from '../board/types.ts';
import { enteringAmbush, waitingPieces } from '../motion/entries.ts';
import { resultOf } from '../play/victory.ts';
import type { Scenario } from '../scenario.ts';
import type { Action } from '../state/actions.ts';
import type { Result } from '../state/events.ts';
import { MAY_ATTACK, MAY_MOVE, MOVED, RESTING } from '../state/marks.ts';
import type { State } from '../state/state.ts';
import { ENVIRONMENT_VERSION } from '../version.ts';
import { describeLegal } from './legal.ts';
import { sealOf } from './saved.ts';

interface PieceJson {
  /** The number that events know it by. */
  id: Piece;
  hex: string;
  side: SideName;
  tags: string[];
  /** What special rules have marked it with, such as `pilum` or `panicked`. */
  marks: string[];
  ordered: boolean;
  moved: boolean;
  mayMove: boolean;
}

export interface UnitJson extends PieceJson {
  type: UnitType;
  blocks: number;
  fullBlocks: number;
  mayAttack: boolean;
  /** It acted before the card, which therefore cannot order it. */
  resting: boolean;
  leader: string | null;
}

export interface LeaderJson extends PieceJson {
  name: string;
  attached: boolean;
}

/** A piece that has still to enter the board. */
export interface WaitingJson {
  id: Piece;
  side: SideName;
  type: PieceType;
  /** A leader's name. */
  name: string | null;
  tags: string[];
  /** The pending decision is where it enters. */
  entering: boolean;
}

/** One side's view as plain JSON. */
export interface ViewJson {
  environment: number;
  side: SideName;
  turn: number;
  /** Whose turn it is, and who must decide now. */
  active: SideName;
  toAct: SideName | null;
  result: Result | null;
  /** The pending decision, and the hexes of the piece and the target that it is about. */
  decision: { name: string; piece: string | null; target: string | null } | null;
  /** Empty unless this side is to act. */
  legal: { action: Action; text: string }[];
  banners: Record<SideName, number>;
  units: UnitJson[];
  leaders: LeaderJson[];
  waiting: WaitingJson[];
  /** Each side's Command now, which is its full hand size unless a rule fixes it. */
  command: Record<SideName, number>;
  hand: CardName[];
  opponentHand: { size: number; known: CardName[] };
  /** At least this many of its unknown cards are none of those that its opening hand was denied. */
  opponentUnbanned: number;
  drawPile: number;
  discards: CardName[];
  /** This turn's card, and what is being carried out for it. */
  card: CardName | null;
  actsAs: CardName | null;
  /** Dice that have been rolled and are still to be used. */
  dice: FaceName[];
  /** The special actions of this turn so far. */
  specialsTaken: string[];
  counters: { name: string; side: SideName; value: number; max: number }[];
  /** `lostWhen` is there for one whose banners can be lost again. */
  objectives: { hex: string; side: SideName; banners: number; taken: boolean; lostWhen?: 'left' | 'captured' }[];
  scenario: Scenario;
  /** The same view in the engine's own form, from which `resample` rebuilds it. */
  position: number[];
}

export function repeated<Name>(names: readonly Name[], count: (index: number) => number): Name[] {
  const list: Name[] = [];
  for (let index = 0; index < names.length; index++)
    for (let left = count(index); left > 0; left--) list.push(names[index]);
  return list;
}

/** Many times quicker than `Array.from`, which goes through an iterator. */
function sealedCells(state: State, side: Side): number[] {
  const { cells } = state;
  const numbers = new Array<number>(cells.length + 1);
  for (let cell = 0; cell < cells.length; cell++) numbers[cell] = cells[cell];
  numbers[cells.length] = sealOf(state, side);
  return numbers;
}

export function pieceJson(state: State, id: Piece): PieceJson {
  return {
    id,
    hex: hexName(state.hexOf(id)),
    side: SIDE_NAMES[state.sideOf(id)],
    tags: [...state.profile(id).tags],
    marks: state.marksOf(id) === 0 ? [] : state.battle.markNames.filter((_, bit) => state.isMarked(id, 1 << bit)),
    ordered: state.isOrdered(id),
    moved: state.has(id, MOVED),
    mayMove: state.has(id, MAY_MOVE),
  };
}

function unitJson(state: State, unit: Piece): UnitJson {
  const leader = state.leaderOf(unit);
  return Object.assign(pieceJson(state, unit), {
    type: state.profile(unit).type as UnitType,
    blocks: state.blocks(unit),
    fullBlocks: state.profile(unit).blocks,
    mayAttack: state.has(unit, MAY_ATTACK),
    resting: state.has(unit, RESTING),
    leader: leader === NONE ? null : state.profile(leader).leaderName,
  });
}

function leaderJson(state: State, leader: Piece): LeaderJson {
  const attached = state.unitAt(state.hexOf(leader)) !== NONE;
  return Object.assign(pieceJson(state, leader), { name: state.profile(leader).leaderName, attached });
}

function waitingJson(state: State, id: Piece): WaitingJson {
  const { side, type, leaderName, tags } = state.profile(id);
  const entering = !state.isOver && enteringAmbush(state) !== undefined && state.piece === id;
  return { id, side: SIDE_NAMES[side], type, name: leaderName || null, tags: [...tags], entering };
}

export const bannersOf = (state: State) => ({ south: state.banners(SOUTH), north: state.banners(NORTH) });

/** `state` must have had its secrets wiped. */
export function viewToJson(state: State, side: Side): ViewJson {
  const { battle } = state;
  const nobodyActs = state.isOver || state.chooser === NOBODY;
  const onBoard = battle.profiles.map((_, piece) => piece).filter((piece) => state.isOnBoard(piece));
  const where = (piece: Piece) => (piece === NONE || !state.isOnBoard(piece) ? null : hexName(state.hexOf(piece)));
  const cardName = (card: Card) => CARD_NAMES[card] ?? null;
  const handOf = (holder: Side) => repeated(CARD_NAMES, (card) => state.inHand(holder, card));
  return {
    environment: ENVIRONMENT_VERSION,
    side: SIDE_NAMES[side],
    turn: state.turn,
    active: SIDE_NAMES[state.active],
    toAct: nobodyActs ? null : SIDE_NAMES[state.chooser],
    result: resultOf(state) ?? null,
    decision: nobodyActs
      ? null
      : { name: battle.steps[state.step].name, piece: where(state.piece), target: where(state.target) },
    legal: describeLegal(state),
    banners: bannersOf(state),
    units: onBoard.filter((piece) => !battle.isLeader(piece)).map((unit) => unitJson(state, unit)),
    leaders: onBoard.filter((piece) => battle.isLeader(piece)).map((leader) => leaderJson(state, leader)),
    waiting: waitingPieces(state).map((piece) => waitingJson(state, piece)),
    command: { south: state.command(SOUTH), north: state.command(NORTH) },
    hand: handOf(side),
    opponentHand: { size: state.handSize(opponent(side)), known: handOf(opponent(side)) },
    opponentUnbanned: state.unbannedCards(opponent(side)),
    drawPile: state.pileSize,
    discards: repeated(CARD_NAMES, (card) => state.discarded(card)),
    card: cardName(state.playedCard),
    actsAs: cardName(state.actingCard),
    dice: repeated(FACE_NAMES, (face) => state.showing(face)),
    specialsTaken: battle.specialActions.filter((_, at) => (state.specialsTaken >> at) & 1).map(({ name }) => name),
    counters: battle.counters
      .filter(({ hex }) => hex === undefined)
      .map((counter) => ({
        name: counter.name,
        side: SIDE_NAMES[counter.side],
        value: state.counter(counter),
        max: counter.max,
      })),
    objectives: battle.objectives.map(({ hex, side: taker, banners, open, lostWhen }) => ({
      hex: hexName(hex),
      side: SIDE_NAMES[taker],
      banners,
      taken: state.counter(open) === 0,
      ...(lostWhen && { lostWhen }),
    })),
    scenario: battle.scenario,
    position: sealedCells(state, side),
  };
}

/** Whether `given` says nothing that `truth` does not. A front end may add keys, drop keys, and sort a list such as its hand. */
function agrees(given: unknown, truth: unknown): boolean {
  if (given === undefined || given === truth) return true;
  if (typeof given !== 'object' || typeof truth !== 'object' || !given || !truth) return false;
  if (!Array.isArray(truth)) {
    for (const key in truth) if (!agrees(Object(given)[key], Object(truth)[key])) return false;
    return true;
  }
  if (!Array.isArray(given) || given.length !== truth.length) return false;
  if (truth.every((item, place) => agrees(given[place], item))) return true;
  const unmatched = [...truth];
  return given.every((item) => {
    const place = unmatched.findIndex((other) => agrees(item, other));
    return place >= 0 && unmatched.splice(place, 1);
  });
}

/** A key of a view's JSON that no longer says what its `position` does. `state` is what that position holds. */
export function editedKey(json: ViewJson, state: State, side: Side): string | undefined {
  const { environment: _environment, scenario: _scenario, position: _position, ...shown } = viewToJson(state, side);
  return Object.entries(shown).find(([key, truth]) => !agrees(json[key as keyof ViewJson], truth))?.[0];
}
