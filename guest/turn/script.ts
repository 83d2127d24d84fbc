import type { Piece } from '../../env/battle/profile.ts';
import type { Card } from '../../env/board/cards.ts';
import type { Hex } from '../../env/board/hex.ts';
import type { Side } from '../../env/board/side.ts';
import type { Choice } from '../../env/state/actions.ts';
import { State } from '../../env/state/state.ts';
import type { BoardChange } from '../position/change.ts';

/** The player's last move to a hex where dice may stop the piece. A further report may take it on from there. */
interface Journey {
  piece: Piece;
  path: Hex[];
  /** How many choices the script had before those of the path, and with them. */
  before: number;
  after: number;
  /** The move cannot end there, so the script's destination is only a stand-in. */
  isOpen: boolean;
}

/** A change of the board, made when the script had so many choices, dice and draws. */
export interface Correction {
  change: BoardChange;
  choices: number;
  dice: number;
  draws: number;
  isEnded: boolean;
}

/**
 * All that is known of the turn under way. The game is always played afresh from it, because the player's orders come
 * first in the rules but show only later. A script is never changed, so keeping one is enough to take a report back.
 */
export interface Script {
  readonly start: State;
  readonly bot: Side;
  /** Of both sides, but for the player's orders and the bot's forced choices. */
  readonly choices: readonly Choice[];
  /** As `codeDice` codes them. */
  readonly dice: readonly number[];
  readonly draws: readonly Card[];
  /** The player's pieces that must have had an order from the card, and the commander if one was named. */
  readonly ordered: readonly Piece[];
  readonly commander?: Hex;
  readonly journey?: Journey;
  readonly corrections: readonly Correction[];
  /** What the bot may not choose for the rest of the turn, as `vetoOf` names it. */
  readonly vetoes: readonly string[];
  /** The player has said that the turn is over. */
  readonly isEnded: boolean;
}

export function newScript({ battle, cells }: State, bot: Side): Script {
  // Cells of its own, so that a game left open does not hold on to a slab.
  const start = new State(battle, cells.slice());
  return { start, bot, choices: [], dice: [], draws: [], ordered: [], corrections: [], vetoes: [], isEnded: false };
}

export function withChoice(script: Script, choice: Choice): Script {
  return { ...script, choices: [...script.choices, choice] };
}

export function withOrder(script: Script, piece: Piece): Script {
  return script.ordered.includes(piece) ? script : { ...script, ordered: [...script.ordered, piece] };
}

export function optionsOf(state: State): Choice[] {
  return Array.from({ length: state.optionCount }, (_, index) => state.option(index));
}
