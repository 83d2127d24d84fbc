import { CARD_KINDS, type Card } from '../board/cards.ts';
import { countOf, FACES, type Face, type Throw } from '../board/faces.ts';
import type { Side } from '../board/side.ts';
import { randomBits, scaleBits } from '../random.ts';
import { BoardState } from './board-state.ts';
import * as at from './layout.ts';

export const DICE_STREAM = 0;
export const DECK_STREAM = 1;

/**
 * The part of a game that lies beside the board: cards, dice and the streams that drive them.
 * The draw pile is a count of each kind, with no order to give away: a draw picks from it at random.
 */
export class TableState extends BoardState {
  /** How many units a troop card of the side orders now. */
  command(side: Side): number {
    return this.battle.fixedCommand[side] || this.fullHand(side);
  }

  /** The cards that the side draws up to now. */
  fullHand(side: Side): number {
    const { armies, handGrowths } = this.battle;
    let cards = armies[side].hand;
    for (let growth = 0; growth < handGrowths.length; growth++)
      if (handGrowths[growth].gained.side === side) cards += this.counter(handGrowths[growth].gained);
    return cards;
  }

  handSize(side: Side): number {
    return this.cells[at.HAND_SIZE + side];
  }

  /** In a view, the other hand holds only its known cards, and the rest count as part of the pile. */
  inHand(side: Side, card: Card): number {
    return this.cells[at.HANDS + side * at.CARD_BLOCK + card];
  }

  /** The kinds of card in the hand, a bit each. */
  kindsInHand(side: Side): number {
    const start = at.HANDS + side * at.CARD_BLOCK;
    let kinds = 0;
    for (let card = 0; card < CARD_KINDS; card++) kinds |= ((0 - this.cells[start + card]) >>> 31) << card;
    return kinds;
  }

  /** How many the opponent knows the side to hold. */
  known(side: Side, card: Card): number {
    return this.cells[at.KNOWN + side * at.CARD_BLOCK + card];
  }

  /** At least this many of the side's unknown cards are ones that its opening hand was allowed. */
  unbannedCards(side: Side): number {
    return this.cells[at.UNBANNED_CARDS + side];
  }

  setUnbannedCards(side: Side, count: number): void {
    this.cells[at.UNBANNED_CARDS + side] = count;
  }

  get pileSize(): number {
    return this.cells[at.PILE_SIZE];
  }

  inPile(card: Card): number {
    return this.cells[at.PILE + card];
  }

  discarded(card: Card): number {
    return this.cells[at.DISCARDS + card];
  }

  addToPile(card: Card, count: number): void {
    this.cells[at.PILE + card] += count;
    this.cells[at.PILE_SIZE] += count;
  }

  addToHand(side: Side, card: Card, count: number): void {
    this.cells[at.HANDS + side * at.CARD_BLOCK + card] += count;
    this.cells[at.HAND_SIZE + side] += count;
  }

  addToKnown(side: Side, card: Card, count: number): void {
    this.cells[at.KNOWN + side * at.CARD_BLOCK + card] += count;
  }

  addToDiscards(card: Card, count: number): void {
    this.cells[at.DISCARDS + card] += count;
  }

  /** Counts the side's unknown cards with the pile. The sizes of hand and pile stay true. */
  protected hideHand(side: Side): void {
    const { cells } = this;
    const block = side * at.CARD_BLOCK;
    for (let card = 0; card < CARD_KINDS; card++) {
      const known = cells[at.KNOWN + block + card];
      cells[at.PILE + card] += cells[at.HANDS + block + card] - known;
      cells[at.HANDS + block + card] = known;
    }
  }

  /** Undoes `hideHand` for one card. */
  assumeInHand(side: Side, card: Card): void {
    this.cells[at.PILE + card]--;
    this.cells[at.HANDS + side * at.CARD_BLOCK + card]++;
  }

  /** Undoes `assumeInHand`. */
  forgetInHand(side: Side, card: Card): void {
    this.cells[at.PILE + card]++;
    this.cells[at.HANDS + side * at.CARD_BLOCK + card]--;
  }

  /** Dice that have been rolled and are still to be used. */
  showing(face: Face): number {
    return this.cells[at.TABLE_DICE + face];
  }

  show(thrown: Throw): void {
    for (let face = 0; face < FACES; face++) this.cells[at.TABLE_DICE + face] = countOf(thrown, face);
  }

  useDie(face: Face): void {
    this.cells[at.TABLE_DICE + face]--;
  }

  keyStream(stream: number, keyHigh: number, keyLow: number): void {
    const start = at.STREAMS + stream * at.STREAM_SIZE;
    this.setWord(start, keyHigh);
    this.setWord(start + 2, keyLow);
    this.setWord(start + 4, 0);
  }

  /** Takes another state's streams, and where each of its cards lies. */
  copyCardsAndChance(other: TableState): void {
    for (let cell = at.STREAMS; cell < at.BOARD; cell++) this.cells[cell] = other.cells[cell];
  }

  /** How many numbers the stream has given. */
  streamPosition(stream: number): number {
    return this.word(at.STREAMS + stream * at.STREAM_SIZE + 4);
  }

  /** The stream's next number, from 0 to `bound - 1`. */
  nextBelow(stream: number, bound: number): number {
    const start = at.STREAMS + stream * at.STREAM_SIZE;
    const position = this.word(start + 4);
    this.setWord(start + 4, position + 1);
    return scaleBits(randomBits(this.word(start), this.word(start + 2), position), bound);
  }

  private word(cell: number): number {
    return (this.cells[cell] << 16) | (this.cells[cell + 1] & 0xffff);
  }

  private setWord(cell: number, value: number): void {
    this.cells[cell] = value >> 16;
    this.cells[cell + 1] = value;
  }
}
