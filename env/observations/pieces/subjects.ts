// The piece and the hex that an option concerns.
import type { Piece } from '../../battle/profile.ts';
import { type Hex, OFF_BOARD } from '../../board/hex.ts';
import { NONE } from '../../board/side.ts';
import { enteringAmbush } from '../../motion/entries.ts';
import { chosenPiece } from '../../play/orders.ts';
import { ADVANCE, type Choice, DONE, LEADER_AT, PLAY_CARD } from '../../state/actions.ts';
import type { State } from '../../state/state.ts';
import { decisionOf } from '../candidates/decisions.ts';
import { CONTEXT } from '../candidates/layout.ts';

export class Subjects {
  /** The piece that the option orders, moves or fights with. */
  piece: Piece = NONE;
  /** The piece that it attacks, answers or joins. */
  target: Piece = NONE;
  /** The hex that it names, or else that of its piece. */
  hex: Hex = OFF_BOARD;

  read(state: State, choice: Choice): this {
    if (choice < PLAY_CARD) this.readHex(state, choice);
    else this.readButton(state, choice);
    return this;
  }

  private readHex(state: State, choice: Choice): void {
    const named = chosenPiece(state, choice);
    const decision = decisionOf(state);
    const picksPiece =
      decision === CONTEXT.ordering || decision === CONTEXT.choosingMover || decision === CONTEXT.choosingAttacker;
    this.piece = state.piece === NONE || (picksPiece && !enteringAmbush(state)) ? named : state.piece;
    this.target = named === this.piece ? NONE : named;
    this.hex = choice % LEADER_AT;
  }

  /** In a combat, the side that decides may be the frame's target. */
  private readButton(state: State, choice: Choice): void {
    const isAnswer = state.target !== NONE && state.sideOf(state.target) === state.chooser;
    this.piece = choice === DONE ? NONE : isAnswer ? state.target : state.piece;
    this.target = choice === DONE ? NONE : isAnswer ? state.piece : state.target;
    this.hex = choice === ADVANCE ? state.detail : this.piece === NONE ? OFF_BOARD : state.hexOf(this.piece);
  }
}
