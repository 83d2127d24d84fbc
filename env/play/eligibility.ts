import { anyOf } from '../battle/hooks.ts';
import type { Piece, Unit } from '../battle/profile.ts';
import { distance, OFF_BOARD, partsOf } from '../board/hex.ts';
import { NONE, opponent, type Side } from '../board/side.ts';
import { LEADERS, UNITS } from '../board/types.ts';
import { touchesUnitOf } from '../motion/ground.ts';
import { RESTING } from '../state/marks.ts';
import type { State } from '../state/state.ts';
import type { Command } from './commands.ts';

/** Whether the piece counts when a card asks what its side has. */
function isPresent(state: State, piece: Piece): boolean {
  return state.isOnBoard(piece) && !anyOf(state.battle.hooks.hidesFromCards, state, piece);
}

export function canBeOrdered(state: State, piece: Piece): boolean {
  return isPresent(state, piece) && !state.has(piece, RESTING) && !anyOf(state.battle.hooks.barsOrder, state, piece);
}

function canBeRallied(state: State, unit: Unit): boolean {
  const { side, rallyLimit } = state.profile(unit);
  if (state.blocks(unit) >= rallyLimit) return false;
  for (let leader = state.battle.firstLeader[side]; leader < state.battle.endPiece[side]; leader++)
    if (distance(state.hexOf(leader), state.hexOf(unit)) <= 1 && isPresent(state, leader)) return true;
  return false;
}

/** Whether the card could order the piece, leaving aside how many it orders, links and dice. */
export function qualifies(state: State, command: Command, piece: Piece): boolean {
  const profile = state.profile(piece);
  const hex = state.hexOf(piece);
  if (!(profile.is & command.takers) || hex === OFF_BOARD) return false;
  if (command.style === 'sections')
    return (partsOf(hex) & command.parts[profile.side]) !== 0 && canBeOrdered(state, piece);
  if (!canBeOrdered(state, piece)) return false;
  switch (command.style) {
    case 'leadership':
      return !(profile.is & LEADERS) || state.unitAt(hex) === NONE;
    case 'engaged':
      return touchesUnitOf(state, opponent(profile.side), hex);
    case 'missiles':
      return profile.range > 0;
    case 'rally':
      return canBeRallied(state, piece);
    default:
      return true;
  }
}

/** Whether the side has nothing of the kind that the card asks for, and so orders any one unit instead. */
export function fallsBack(state: State, command: Command, side: Side): boolean {
  const { style } = command;
  if (style !== 'troops' && style !== 'linked' && style !== 'missiles' && style !== 'rally') return false;
  const wanted = style === 'rally' ? LEADERS : command.takers & UNITS;
  for (let piece = state.battle.firstPiece[side]; piece < state.battle.endPiece[side]; piece++) {
    const profile = state.profile(piece);
    if (profile.is & wanted && (style !== 'missiles' || profile.range > 0) && isPresent(state, piece)) return false;
  }
  return true;
}
