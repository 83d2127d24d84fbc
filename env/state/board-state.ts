import type { Battle, Counter } from '../battle/battle.ts';
import type { Order } from '../battle/order.ts';
import type { Leader, Piece, Profile, Unit } from '../battle/profile.ts';
import { type Hex, OFF_BOARD } from '../board/hex.ts';
import { NONE, type Side } from '../board/side.ts';
import type { Terrain } from '../board/terrain.ts';
import { lowestBit } from './bits.ts';
import * as at from './layout.ts';
import { MAY_ATTACK, MAY_MOVE, OWES_ATTACK } from './marks.ts';

/** The part of a game that stands on the board: pieces, their orders and marks, banners and counters. */
export class BoardState {
  declare readonly battle: Battle;
  declare readonly cells: Int16Array;

  constructor(battle: Battle, cells: Int16Array) {
    this.battle = battle;
    this.cells = cells;
  }

  profile(piece: Piece): Profile {
    return this.battle.profiles[piece];
  }

  sideOf(piece: Piece): Side {
    return this.battle.profiles[piece].side;
  }

  terrainAt(hex: Hex): Terrain {
    return this.battle.terrain[hex];
  }

  isEmpty(hex: Hex): boolean {
    return this.cells[at.BOARD + hex] === 0;
  }

  /** Empty, and with terrain that hinders nobody. */
  isOpenGround(hex: Hex): boolean {
    return this.cells[at.BOARD + hex] < this.battle.isOpen[hex];
  }

  unitAt(hex: Hex): Unit {
    return (this.cells[at.BOARD + hex] & at.PIECE_MASK) - 1;
  }

  leaderAt(hex: Hex): Leader {
    return (this.cells[at.BOARD + hex] >> at.LEADER_SHIFT) - 1;
  }

  /** The unit there, or else the lone leader. */
  pieceAt(hex: Hex): Piece {
    const unit = this.unitAt(hex);
    return unit === NONE ? this.leaderAt(hex) : unit;
  }

  hasUnitOf(side: Side, hex: Hex): boolean {
    const unit = this.unitAt(hex);
    return unit !== NONE && this.sideOf(unit) === side;
  }

  hasPieceOf(side: Side, hex: Hex): boolean {
    return !this.isEmpty(hex) && this.sideOf(this.pieceAt(hex)) === side;
  }

  hexOf(piece: Piece): Hex {
    return this.cells[at.PIECES + piece * at.PIECE_SIZE + at.PIECE_HEX];
  }

  isOnBoard(piece: Piece): boolean {
    return this.hexOf(piece) !== OFF_BOARD;
  }

  /** Where an active piece stood when the turn began. */
  turnHexOf(piece: Piece): Hex {
    return this.cells[at.PIECES + piece * at.PIECE_SIZE + at.PIECE_TURN_HEX];
  }

  leaderOf(unit: Unit): Leader {
    return this.leaderAt(this.hexOf(unit));
  }

  /** Moves one piece, alone, to a hex with room for it or off the board. */
  place(piece: Piece, hex: Hex): void {
    const shift = this.battle.isLeader(piece) ? at.LEADER_SHIFT : 0;
    this.cells[at.BOARD + this.hexOf(piece)] &= ~(at.PIECE_MASK << shift);
    if (hex !== OFF_BOARD) this.cells[at.BOARD + hex] |= (piece + 1) << shift;
    this.cells[at.PIECES + piece * at.PIECE_SIZE + at.PIECE_HEX] = hex;
  }

  /** Moves a piece; a unit takes its leader along. */
  carry(piece: Piece, hex: Hex): void {
    const leader = this.leaderAt(this.hexOf(piece));
    this.place(piece, hex);
    if (leader !== NONE && leader !== piece) this.place(leader, hex);
  }

  /** Puts a piece that is off the board on it, at full strength. */
  bringOn(piece: Piece, hex: Hex): void {
    this.place(piece, hex);
    this.setBlocks(piece, this.profile(piece).blocks);
    if (!this.battle.isLeader(piece)) this.cells[at.UNITS_LEFT + this.sideOf(piece)]++;
  }

  /** Takes a piece out of the game. */
  remove(piece: Piece): void {
    this.place(piece, OFF_BOARD);
    this.setBlocks(piece, 0);
    this.cancelOrder(piece);
    if (!this.battle.isLeader(piece)) this.cells[at.UNITS_LEFT + this.sideOf(piece)]--;
  }

  unitsLeft(side: Side): number {
    return this.cells[at.UNITS_LEFT + side];
  }

  blocks(piece: Piece): number {
    return this.cells[at.PIECES + piece * at.PIECE_SIZE + at.PIECE_BLOCKS];
  }

  setBlocks(piece: Piece, blocks: number): void {
    this.cells[at.PIECES + piece * at.PIECE_SIZE + at.PIECE_BLOCKS] = blocks;
  }

  /** Whether it has any of these status bits. */
  has(piece: Piece, status: number): boolean {
    return (this.cells[at.PIECES + piece * at.PIECE_SIZE + at.PIECE_STATUS] & status) !== 0;
  }

  set(piece: Piece, status: number): void {
    this.cells[at.PIECES + piece * at.PIECE_SIZE + at.PIECE_STATUS] |= status;
  }

  clear(piece: Piece, status: number): void {
    this.cells[at.PIECES + piece * at.PIECE_SIZE + at.PIECE_STATUS] &= ~status;
  }

  isOrdered(piece: Piece): boolean {
    return this.cells[at.PIECES + piece * at.PIECE_SIZE + at.PIECE_ORDER] !== 0;
  }

  orderOf(piece: Piece): Order {
    return this.battle.orders[this.cells[at.PIECES + piece * at.PIECE_SIZE + at.PIECE_ORDER]];
  }

  setOrder(piece: Piece, order: Order): void {
    this.cells[at.PIECES + piece * at.PIECE_SIZE + at.PIECE_ORDER] = order.id;
    this.cells[at.GIVEN_ORDERS + (piece >> 4)] |= 1 << (piece & 15);
  }

  /** The next piece after this one (or the first, after NONE) to have been given an order this turn, or NONE. */
  nextOrdered(after: Piece): Piece {
    for (let piece = after + 1; piece < this.battle.profiles.length; piece = (piece | 15) + 1) {
      const rest = (this.cells[at.GIVEN_ORDERS + (piece >> 4)] & 0xffff) >> (piece & 15);
      if (rest !== 0) return piece + lowestBit(rest);
    }
    return NONE;
  }

  /** Whatever is left of its order is lost. */
  cancelOrder(piece: Piece): void {
    this.cells[at.PIECES + piece * at.PIECE_SIZE + at.PIECE_ORDER] = 0;
    this.clear(piece, MAY_MOVE | MAY_ATTACK | OWES_ATTACK);
  }

  /** Forgets every piece's turn, and notes where it stands for the next. */
  refreshPieces(): void {
    const { cells } = this;
    const count = this.battle.profiles.length;
    for (let start = at.PIECES; start < at.PIECES + count * at.PIECE_SIZE; start += at.PIECE_SIZE) {
      cells[start + at.PIECE_STATUS] = 0;
      cells[start + at.PIECE_ORDER] = 0;
      cells[start + at.PIECE_TURN_HEX] = cells[start + at.PIECE_HEX];
    }
    for (let piece = 0; piece < count; piece += 16) cells[at.GIVEN_ORDERS + (piece >> 4)] = 0;
  }

  marksOf(piece: Piece): number {
    return this.cells[at.PIECES + piece * at.PIECE_SIZE + at.PIECE_MARKS];
  }

  /** Whether it has any of these marks. */
  isMarked(piece: Piece, marks: number): boolean {
    return (this.marksOf(piece) & marks) !== 0;
  }

  mark(piece: Piece, marks: number): void {
    this.cells[at.PIECES + piece * at.PIECE_SIZE + at.PIECE_MARKS] |= marks;
  }

  unmark(piece: Piece, marks: number): void {
    this.cells[at.PIECES + piece * at.PIECE_SIZE + at.PIECE_MARKS] &= ~marks;
  }

  banners(side: Side): number {
    return this.cells[at.BANNERS + side];
  }

  setBanners(side: Side, banners: number): void {
    this.cells[at.BANNERS + side] = banners;
  }

  counter(counter: Counter): number {
    return this.cells[this.cells.length - 1 - counter.id];
  }

  /** Kept from 0 to the counter's `max`. */
  setCounter(counter: Counter, value: number): void {
    this.cells[this.cells.length - 1 - counter.id] = Math.max(0, Math.min(counter.max, value));
  }

  /** Puts the scenario's pieces on an empty board. Those that start off it have no blocks until they enter. */
  protected deploy(): void {
    this.battle.profiles.forEach((profile, piece) => {
      this.cells[at.PIECES + piece * at.PIECE_SIZE + at.PIECE_HEX] = OFF_BOARD;
      if (profile.startHex !== OFF_BOARD) this.bringOn(piece, profile.startHex);
    });
    this.refreshPieces();
    for (const counter of this.battle.counters) this.setCounter(counter, counter.start);
  }
}
