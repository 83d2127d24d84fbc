import type { Leader, Unit } from '../battle/profile.ts';
import type { Card } from '../board/cards.ts';
import { NONE, type Side } from '../board/side.ts';
import * as at from './layout.ts';
import { TableState } from './table-state.ts';

/** An outcome is the winning side, or one of these. */
export const ONGOING = -1;
export const DRAW = 2;

const ATTACKER_FULL = 1;
const DEFENDER_FULL = 2;
const STRUCK_FIRST = 4;
const SHOT = 8;
/** The last turn number that a cell holds. Counting stops there; play does not. */
export const LAST_TURN = 32767;

/** Where a game has got to: its outcome, the turn, the card in play and the combat under way. */
export class TurnState extends TableState {
  get outcome(): number {
    return this.cells[at.OUTCOME];
  }

  set outcome(outcome: number) {
    this.cells[at.OUTCOME] = outcome;
  }

  get isOver(): boolean {
    return this.cells[at.OUTCOME] !== ONGOING;
  }

  /** Whose turn it is. */
  get active(): Side {
    return this.cells[at.ACTIVE];
  }

  set active(side: Side) {
    this.cells[at.ACTIVE] = side;
  }

  /** Player-turns begun. */
  get turn(): number {
    return this.cells[at.TURN];
  }

  turnsOf(side: Side): number {
    return this.cells[at.TURNS + side];
  }

  setTurns(side: Side, turns: number): void {
    this.cells[at.TURN] += turns - this.turnsOf(side);
    this.cells[at.TURNS + side] = turns;
  }

  countTurn(): void {
    this.cells[at.SPECIALS_TAKEN] = 0;
    if (this.turn === LAST_TURN) return;
    this.cells[at.TURN]++;
    this.cells[at.TURNS + this.active]++;
  }

  get playedCard(): Card {
    return this.cells[at.PLAYED_CARD];
  }

  /** The card being carried out, which for a Counter Attack is the copy. */
  get actingCard(): Card {
    return this.cells[at.ACTING_CARD];
  }

  setCards(played: Card, acting: Card): void {
    this.cells[at.PLAYED_CARD] = played;
    this.cells[at.ACTING_CARD] = acting;
  }

  /** What a Counter Attack would copy from the side's last turn, and the parts of the board it would be tied to. */
  cardToCopy(side: Side): Card {
    return this.cells[at.CARD_TO_COPY + side];
  }

  partsToCopy(side: Side): number {
    return this.cells[at.PARTS_TO_COPY + side];
  }

  setCopy(side: Side, card: Card, parts: number): void {
    this.cells[at.CARD_TO_COPY + side] = card;
    this.cells[at.PARTS_TO_COPY + side] = parts;
  }

  /** This turn's special actions, a bit each. */
  get specialsTaken(): number {
    return this.cells[at.SPECIALS_TAKEN];
  }

  noteSpecial(special: number): void {
    this.cells[at.SPECIALS_TAKEN] |= 1 << special;
  }

  // The combat under way.

  get attacker(): Unit {
    return this.cells[at.ATTACKER];
  }

  get defender(): Unit {
    return this.cells[at.DEFENDER];
  }

  beginCombat(attacker: Unit, defender: Unit): void {
    this.endCombat();
    this.cells[at.COMBAT_NOTES] =
      (this.isFullStrength(attacker) ? ATTACKER_FULL : 0) | (this.isFullStrength(defender) ? DEFENDER_FULL : 0);
    this.cells[at.ATTACKER] = attacker;
    this.cells[at.DEFENDER] = defender;
  }

  endCombat(): void {
    this.cells[at.ATTACKER] = NONE;
    this.cells[at.DEFENDER] = NONE;
    this.cells[at.COMBAT_NOTES] = 0;
    this.cells[at.CHECKED_LEADERS] = 0;
  }

  /** For the two units of a combat, as it was when the combat was declared. */
  isFullStrength(unit: Unit): boolean {
    if (unit === this.attacker) return (this.cells[at.COMBAT_NOTES] & ATTACKER_FULL) !== 0;
    if (unit === this.defender) return (this.cells[at.COMBAT_NOTES] & DEFENDER_FULL) !== 0;
    return this.blocks(unit) >= this.profile(unit).blocks;
  }

  get struckFirst(): boolean {
    return (this.cells[at.COMBAT_NOTES] & STRUCK_FIRST) !== 0;
  }

  noteFirstStrike(): void {
    this.cells[at.COMBAT_NOTES] |= STRUCK_FIRST;
  }

  /** Whether the combat is ranged fire. */
  get isShot(): boolean {
    return (this.cells[at.COMBAT_NOTES] & SHOT) !== 0;
  }

  noteShot(): void {
    this.cells[at.COMBAT_NOTES] |= SHOT;
  }

  /** Whether he has had this combat's casualty check. */
  wasChecked(leader: Leader): boolean {
    return (this.cells[at.CHECKED_LEADERS] & this.leaderBit(leader)) !== 0;
  }

  noteCheck(leader: Leader): void {
    this.cells[at.CHECKED_LEADERS] |= this.leaderBit(leader);
  }

  private leaderBit(leader: Leader): number {
    const side = this.sideOf(leader);
    return 1 << (2 * (leader - this.battle.firstLeader[side]) + side);
  }
}
