// What an option would do, in the engine's terms, whether or not our rules allow it.
import { hexNamed, type Piece, placeNamed, type Unit } from '../../env/battle/profile.ts';
import { CARD_NAMES, cardNamed, FIRST_STRIKE_CARD } from '../../env/board/cards.ts';
import { type Hex, hexName, OFF_BOARD } from '../../env/board/hex.ts';
import { NONE, type Side } from '../../env/board/side.ts';
import { flagsToAnswer } from '../../env/combat/flags.ts';
import { InputError } from '../../env/errors.ts';
import {
  ADVANCE,
  actionName,
  type Choice,
  DECLINE,
  DONE,
  describeChoice,
  EVADE,
  IGNORE,
  LEAVE_BOARD,
  MOST_FLAGS_IGNORED,
  PLAY_CARD,
  playsCard,
  SPECIAL,
  STAND,
  STRIKE_BACK,
} from '../../env/state/actions.ts';
import type { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import { fold } from '../../scenarios/words.ts';
import { type BoardChange, changeTo } from '../position/change.ts';
import type { Option } from '../protocol/advice.ts';
import { ORDER_STEPS, pieceOrderedBy } from '../turn/orders.ts';

export type Proposal =
  | { type: 'choice'; choice: Choice }
  | { type: 'orders'; pieces: Piece[] }
  | { type: 'rally'; piece: Unit }
  | { type: 'move'; piece: Piece; to: Hex }
  | { type: 'attack'; piece: Unit; target: Piece }
  | { type: 'board'; change: BoardChange }
  | { type: 'unknown'; note: string };

const choosing = (choice: Choice): Proposal => ({ type: 'choice', choice });
const unknown = (note: string): Proposal => ({ type: 'unknown', note });

/** `place` is that of the option in the question. */
export function pieceOf(state: State, { from, leader }: { from: string; leader?: boolean }, place: number): Piece {
  const piece = leader ? state.leaderAt(hexNamed(from)) : state.pieceAt(hexNamed(from));
  if (piece === NONE) throw new InputError(`options.${place}: There is no ${leader ? 'leader' : 'piece'} on ${from}.`);
  return piece;
}

/** A choice of the pending decision. */
export function proposalAt(state: State, choice: Choice): Proposal {
  const { piece, step } = state;
  const { verb, route } = state.battle.steps[step];
  if (choice === ADVANCE) return { type: 'move', piece, to: state.detail };
  if (choice === LEAVE_BOARD) return { type: 'move', piece, to: OFF_BOARD };
  if (choice >= PLAY_CARD) return choosing(choice);
  if (ORDER_STEPS.includes(step)) return { type: 'orders', pieces: [pieceOrderedBy(state, choice)] };
  if (step === STEP.rally) return { type: 'rally', piece: state.unitAt(choice) };
  if (route || step === STEP.extraHex) return { type: 'move', piece, to: choice };
  return verb === 'attack' ? { type: 'attack', piece, target: state.pieceAt(choice) } : choosing(choice);
}

/** Front ends have many words for doing nothing, and each step has one choice for it. */
function passing(state: State): Proposal {
  const { step, piece } = state;
  if (step === STEP.card) return unknown('A turn with no card cannot be weighed.');
  if (step === STEP.respond) return choosing(STAND);
  if (step === STEP.flags) return choosing(IGNORE + Math.min(flagsToAnswer(state), MOST_FLAGS_IGNORED));
  if (state.battle.steps[step].route) return { type: 'move', piece, to: state.hexOf(piece) };
  return choosing(piece === NONE ? DONE : DECLINE);
}

function named(state: State, text: string): Proposal {
  const { step, battle } = state;
  const says = (choice: Choice) => fold(actionName(choice)) === fold(text);
  const special = battle.specialActions.findIndex(({ name }) => fold(name) === fold(text));
  const ignored = /^ignore(\d+)$/.exec(fold(text));
  if (step === STEP.card && special >= 0) return choosing(SPECIAL + special);
  if (step === STEP.flags && ignored && Number(ignored[1]) < Math.min(flagsToAnswer(state), MOST_FLAGS_IGNORED))
    return choosing(IGNORE + Number(ignored[1]));
  if (step === STEP.respond && says(EVADE)) return choosing(EVADE);
  if (step === STEP.battleBack && says(STRIKE_BACK)) return choosing(STRIKE_BACK);
  if (step === STEP.advance && says(ADVANCE)) return moving(state, state.piece, state.detail);
  if (battle.steps[step].route && says(LEAVE_BOARD)) return moving(state, state.piece, OFF_BOARD);
  if ([DONE, DECLINE, STAND].some(says) || (step === STEP.flags && (ignored || says(STRIKE_BACK))))
    return passing(state);
  return unknown(`"${text}" means nothing in this decision. An option of type "board" can show what it does.`);
}

function moving(state: State, piece: Piece, to: Hex): Proposal {
  const from = state.hexOf(piece);
  if (to === from) return state.piece === NONE ? { type: 'move', piece, to } : passing(state);
  const carried = [piece, state.leaderAt(from)].filter((each) => each !== NONE);
  const isTaken = (each: Piece) => (state.battle.isLeader(each) ? state.leaderAt(to) : state.unitAt(to)) !== NONE;
  const hasRoom = state.isEmpty(to) || (state.hasPieceOf(state.sideOf(piece), to) && !carried.some(isTaken));
  if (hasRoom) return { type: 'move', piece, to };
  return unknown(`There is no room on ${hexName(to)}. An option of type "board" can show what the move does.`);
}

export function readOption(state: State, bot: Side, option: Option, place: number): Proposal {
  const at = (from: string, leader?: boolean) => pieceOf(state, { from, leader }, place);
  const ifOwn = (pieces: Piece[], proposal: Proposal) =>
    pieces.every((piece) => state.sideOf(piece) === bot) && state.active === bot
      ? proposal
      : unknown('The bot can do that only with its own pieces, in its own turn.');
  switch (option.type) {
    case 'card': {
      const card = cardNamed(option.card);
      const isDue = state.step === STEP.card || (state.step === STEP.respond && card === FIRST_STRIKE_CARD);
      return isDue ? choosing(PLAY_CARD + card) : unknown('That card does nothing in this decision.');
    }
    case 'order':
    case 'orders': {
      const pieces =
        option.type === 'order'
          ? [at(option.hex, option.leader && state.step !== STEP.commander)]
          : [...new Set(option.hexes.map((hex) => at(hex)))];
      const fresh = pieces.filter((piece) => !state.isOrdered(piece));
      return fresh.length === 0 ? passing(state) : ifOwn(fresh, { type: 'orders', pieces: fresh });
    }
    case 'rally':
      return ifOwn([at(option.hex)], { type: 'rally', piece: at(option.hex) });
    case 'move':
      return moving(state, at(option.from, option.leader), placeNamed(option.to));
    case 'attack': {
      const [piece, target] = [at(option.from), at(option.to)];
      if (state.step === STEP.battleBack && piece === state.target) return choosing(STRIKE_BACK);
      if (state.battle.isLeader(piece) || state.sideOf(target) === bot)
        return unknown("Only a unit's attack on an enemy can be weighed.");
      return ifOwn([piece], { type: 'attack', piece, target });
    }
    case 'end':
      return passing(state);
    case 'choice':
      return named(state, option.choice);
    case 'board':
      return { type: 'board', change: changeTo(state, option.board) };
  }
}

/** One of our own options, as a front end would give it. */
export function optionOf(state: State, proposal: Proposal): Option {
  const where = (piece: Piece) => hexName(state.hexOf(piece));
  const apart = (piece: Piece) => state.pieceAt(state.hexOf(piece)) !== piece && { leader: true };
  if (proposal.type === 'orders')
    return { type: 'order', hex: where(proposal.pieces[0]), ...apart(proposal.pieces[0]) };
  if (proposal.type === 'rally') return { type: 'rally', hex: where(proposal.piece) };
  if (proposal.type === 'attack') return { type: 'attack', from: where(proposal.piece), to: where(proposal.target) };
  if (proposal.type === 'move')
    return { type: 'move', from: where(proposal.piece), to: hexName(proposal.to), ...apart(proposal.piece) };
  const { choice } = proposal as Extract<Proposal, { type: 'choice' }>;
  if (playsCard(choice)) return { type: 'card', card: CARD_NAMES[choice - PLAY_CARD] };
  return { type: 'choice', choice: describeChoice(state, choice) };
}
