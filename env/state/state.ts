import type { Battle } from '../battle/battle.ts';
import type { Piece } from '../battle/profile.ts';
import type { Throw } from '../board/faces.ts';
import { WHOLE_BOARD } from '../board/hex.ts';
import { NONE, NORTH, opponent, type Side, SOUTH } from '../board/side.ts';
import type { Roll } from '../combat/roll.ts';
import type { DiceSupplier } from '../play/dice.ts';
import type { Choice } from './actions.ts';
import type { Log } from './events.ts';
import * as at from './layout.ts';
import { carve } from './slab.ts';
import { DECK_STREAM, DICE_STREAM } from './table-state.ts';
import { ONGOING, TurnState } from './turn-state.ts';

export const NO_DICE: readonly number[] = [];

export function cellCount(battle: Battle): number {
  return at.PIECES + battle.profiles.length * at.PIECE_SIZE + battle.counters.length;
}

/** A whole game at one moment: the board, the table, whose turn it is, and the stack of pending steps. */
export class State extends TurnState {
  declare log: Log | undefined;
  /** Is told of each roll at a unit while its dice are on the table. Like the log, it is not copied. */
  declare onRoll: ((roll: Roll) => void) | undefined;
  /** Results that come before the seeded ones, coded by `codeDice`. */
  declare scriptedDice: readonly number[];
  /** Stop at decisions with one option too. */
  declare askAlways: boolean;
  /** Which search found the routes on offer, so that they are not searched for twice. */
  declare routeSearch: number;
  /** Makes the rolls at units in place of the dice stream, in a game that search imagines. Copies do not get it. */
  declare thrower: ((state: State, roll: Roll) => Throw) | undefined;
  /** Is asked before every other roll, while a guest or look-ahead runs the steps. Copies do not get it. */
  declare supplier: DiceSupplier | undefined;

  constructor(battle: Battle, cells = carve(cellCount(battle))) {
    super(battle, cells);
    this.log = undefined;
    this.onRoll = undefined;
    this.scriptedDice = NO_DICE;
    this.askAlways = false;
    this.routeSearch = NONE;
    this.thrower = undefined;
    this.supplier = undefined;
  }

  /** Becomes a copy of another state of the same battle. The log stays its own. */
  copyFrom(other: State): this {
    this.cells.set(other.cells);
    this.scriptedDice = other.scriptedDice;
    this.askAlways = other.askAlways;
    this.routeSearch = other.routeSearch;
    return this;
  }

  clone(): State {
    return new State(this.battle).copyFrom(this);
  }

  /** The position before any card is dealt. */
  setUp(): void {
    this.cells.fill(0);
    this.cells[at.TOP] = at.STACK - at.FRAME_SIZE;
    this.outcome = ONGOING;
    this.active = this.battle.first;
    this.setCards(NONE, NONE);
    this.endCombat();
    for (const side of [SOUTH, NORTH]) this.setCopy(side, NONE, WHOLE_BOARD);
    this.battle.deck.forEach((count, card) => {
      this.addToPile(card, count);
    });
    this.deploy();
  }

  /** Wipes all that `side` may not know: the other hand, the other side's options, and every roll and draw to come. */
  keepOnlyKnownTo(side: Side): void {
    this.hideHand(opponent(side));
    this.keyStream(DICE_STREAM, 0, 0);
    this.keyStream(DECK_STREAM, 0, 0);
    this.scriptedDice = NO_DICE;
    if (this.chooser !== side) this.clearOptions();
  }

  // The stack. A frame names a step, the piece that it is about, a target, and three numbers of the step's own.

  push(step: number, piece: Piece = NONE, target: Piece = NONE, kind = 0, count = 0, detail = 0): void {
    const top = this.cells[at.TOP] + at.FRAME_SIZE;
    if (top >= at.STACK_END) throw new Error('Too many steps are pending: a rule pushes steps without finishing them.');
    this.cells[at.TOP] = top;
    this.writeFrame(top, step, piece, target, kind, count, detail);
  }

  /** Wipes the frame too, so that equal positions are equal arrays. */
  pop(): void {
    const top = this.cells[at.TOP];
    this.writeFrame(top, 0, 0, 0, 0, 0, 0);
    this.cells[at.TOP] = top - at.FRAME_SIZE;
  }

  // biome-ignore format: one line
  private writeFrame(top: number, step: number, piece: Piece, target: Piece, kind: number, count: number, detail: number) {
    const { cells } = this;
    cells[top + at.FRAME_STEP] = step;
    cells[top + at.FRAME_PIECE] = piece;
    cells[top + at.FRAME_TARGET] = target;
    cells[top + at.FRAME_KIND] = kind;
    cells[top + at.FRAME_COUNT] = count;
    cells[top + at.FRAME_DETAIL] = detail;
  }

  get step(): number {
    return this.cells[this.cells[at.TOP] + at.FRAME_STEP];
  }

  /** Turns the top frame into another step with the same figures. */
  set step(step: number) {
    this.cells[this.cells[at.TOP] + at.FRAME_STEP] = step;
  }

  get piece(): Piece {
    return this.cells[this.cells[at.TOP] + at.FRAME_PIECE];
  }

  get target(): Piece {
    return this.cells[this.cells[at.TOP] + at.FRAME_TARGET];
  }

  get kind(): number {
    return this.cells[this.cells[at.TOP] + at.FRAME_KIND];
  }

  get count(): number {
    return this.cells[this.cells[at.TOP] + at.FRAME_COUNT];
  }

  set count(count: number) {
    this.cells[this.cells[at.TOP] + at.FRAME_COUNT] = count;
  }

  get detail(): number {
    return this.cells[this.cells[at.TOP] + at.FRAME_DETAIL];
  }

  set detail(detail: number) {
    this.cells[this.cells[at.TOP] + at.FRAME_DETAIL] = detail;
  }

  // The pending decision.

  /** Who decides: the active side, unless the step says otherwise. */
  get chooser(): Side {
    return this.cells[at.CHOOSER];
  }

  set chooser(side: Side) {
    this.cells[at.CHOOSER] = side;
  }

  get optionCount(): number {
    return this.cells[at.OPTION_COUNT];
  }

  option(index: number): Choice {
    return this.cells[at.OPTIONS + index];
  }

  isOffered(choice: Choice): boolean {
    for (let index = this.optionCount - 1; index >= 0; index--) if (this.option(index) === choice) return true;
    return false;
  }

  offer(choice: Choice): void {
    const count = this.optionCount;
    if (count === at.MAX_OPTIONS) throw new Error(`A decision has more than ${at.MAX_OPTIONS} options.`);
    this.cells[at.OPTIONS + count] = choice;
    this.cells[at.OPTION_COUNT] = count + 1;
  }

  /** Wipes them, since old options tell what a hand held. */
  clearOptions(): void {
    const { cells } = this;
    for (let index = this.optionCount - 1; index >= 0; index--) cells[at.OPTIONS + index] = 0;
    cells[at.OPTION_COUNT] = 0;
  }
}
