// How many units a card would order.
import type { Piece, Unit } from '../battle/profile.ts';
import { type Card, hasCard } from '../board/cards.ts';
import { DIRECTIONS, neighbour, partsOf } from '../board/hex.ts';
import { NONE } from '../board/side.ts';
import { calledBy } from '../motion/entries.ts';
import { COMMANDS, type Command } from '../play/commands.ts';
import { canBeOrdered, fallsBack, qualifies } from '../play/eligibility.ts';
import { openZones, tallyOrder } from '../play/sections.ts';
import { MAX_PIECES } from '../scenario.ts';
import { HELD } from '../state/marks.ts';
import type { State } from '../state/state.ts';

/** The share of dice that order or rally a unit, roughly. */
export const USEFUL_DICE = 0.55;

const isCounted = new Uint8Array(MAX_PIECES);

/** The size of the linked group that holds the piece, less any pieces already counted. */
function groupSize(state: State, command: Command, piece: Piece): number {
  if (piece === NONE || isCounted[piece] || state.sideOf(piece) !== state.active) return 0;
  isCounted[piece] = 1;
  if (!qualifies(state, command, piece)) return 0;
  let size = 1;
  for (let direction = 0; direction < DIRECTIONS; direction++)
    size += groupSize(state, command, state.pieceAt(neighbour(state.active, state.hexOf(piece), direction)));
  return size;
}

function largestGroup(state: State, command: Command): number {
  const { firstPiece, firstLeader, endPiece } = state.battle;
  const side = state.active;
  let largest = 0;
  isCounted.fill(0);
  if (command.style === 'linked') {
    for (let unit = firstPiece[side]; unit < firstLeader[side]; unit++)
      largest = Math.max(largest, groupSize(state, command, unit));
    return Math.min(largest, command.limit);
  }
  for (let leader = firstLeader[side]; leader < endPiece[side]; leader++)
    if (mayCommand(state, command, leader))
      largest = Math.max(largest, groupSize(state, command, state.pieceAt(state.hexOf(leader))));
  return Math.max(1, Math.min(largest, command.limit + 1));
}

/** Whether a Leadership card could name him. */
export function mayCommand(state: State, command: Command, leader: Piece): boolean {
  return canBeOrdered(state, leader) && (partsOf(state.hexOf(leader)) & command.parts[state.active]) !== 0;
}

export function unitsOrdered(state: State, card: Card): number {
  const command = COMMANDS[card];
  const { style } = command;
  const side = state.active;
  if (fallsBack(state, command, side)) return 1;
  if (style === 'linked' || style === 'leadership') return largestGroup(state, command);
  const limit = command.limit || state.command(side);
  const isShared = style === 'sections' && !command.sections.includes(limit);
  let count = 0;
  let tally = 0;
  for (let unit: Unit = state.battle.firstPiece[side]; unit < state.battle.firstLeader[side] && count < limit; unit++) {
    if (!qualifies(state, command, unit)) continue;
    if (isShared) {
      const parts = partsOf(state.hexOf(unit));
      if (!((openZones(command, side, tally) >> parts) & 1)) continue;
      tally = tallyOrder(tally, parts);
    }
    count++;
  }
  return style === 'dice' || style === 'rally' ? Math.min(count, limit * USEFUL_DICE) : count;
}

/** How many of the active side's pieces the card would release, or call onto the board, now. */
export function heldFor(state: State, card: Card): number {
  let count = calledBy(state, card);
  for (const { side, pieces, cards, fromTurn } of state.battle.heldForces) {
    if (side !== state.active || !hasCard(cards, card) || state.turnsOf(side) < fromTurn) continue;
    for (const piece of pieces) if (state.isOnBoard(piece) && state.isMarked(piece, HELD)) count++;
  }
  return count;
}

export function countOrderable(state: State, pieces: readonly Piece[]): number {
  let count = 0;
  for (const piece of pieces) if (canBeOrdered(state, piece)) count++;
  return count;
}
