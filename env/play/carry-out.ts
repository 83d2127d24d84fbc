import { notify } from '../battle/hooks.ts';
import type { Order } from '../battle/order.ts';
import { COUNTER_ATTACK_CARD } from '../board/cards.ts';
import { WHOLE_BOARD } from '../board/hex.ts';
import { NONE, opponent } from '../board/side.ts';
import { ELIGIBLE } from '../state/marks.ts';
import type { State } from '../state/state.ts';
import { STEP, type Step } from '../state/step.ts';
import { COMMANDS, type Command } from './commands.ts';
import { throwDice } from './dice.ts';
import { canBeOrdered, fallsBack, qualifies } from './eligibility.ts';
import { FALL_BACK, giveOrder, ordersReading } from './orders.ts';

/** Pushes the steps in which ordered pieces move and fight. */
export function pushMovesAndBattles(state: State, order: Order): void {
  if (order.movesAgain) state.push(STEP.secondMoves);
  state.push(STEP.battles);
  if (order.moveCap > 0) state.push(STEP.moves);
}

function openFallBack(state: State, command: Command): void {
  const { firstPiece, firstLeader, endPiece } = state.battle;
  const side = state.active;
  for (let piece = firstPiece[side]; piece < endPiece[side]; piece++) {
    // Order Mounted Troops may still go to leaders instead.
    const mayTake = piece < firstLeader[side] ? canBeOrdered(state, piece) : qualifies(state, command, piece);
    if (mayTake) state.set(piece, ELIGIBLE);
  }
  state.push(STEP.battles);
  state.push(STEP.moves);
  state.push(STEP.troopOrders, NONE, NONE, FALL_BACK, state.command(side));
}

function openOrders(state: State, command: Command): void {
  const side = state.active;
  const { style, order } = command;
  const limit = command.limit || state.command(side);
  const isAutomatic = style === 'engaged' || style === 'missiles';
  for (let piece = state.battle.firstPiece[side], end = state.battle.endPiece[side]; piece < end; piece++) {
    if (!qualifies(state, command, piece)) continue;
    if (isAutomatic) giveOrder(state, piece, order);
    else state.set(piece, ELIGIBLE);
  }
  pushMovesAndBattles(state, order);
  if (style === 'sections') state.push(STEP.sectionOrders, NONE, NONE, 0, limit);
  else if (style === 'troops') state.push(STEP.troopOrders, NONE, NONE, 0, limit);
  else if (style === 'linked') state.push(STEP.linkedOrders, NONE, NONE, 0, limit);
  else if (style === 'leadership') {
    const parts = state.playedCard === COUNTER_ATTACK_CARD ? state.partsToCopy(opponent(side)) : WHOLE_BOARD;
    state.push(STEP.commander, NONE, NONE, 0, limit, parts);
  } else if (style === 'dice' || style === 'rally') {
    const reading = state.supplier && ordersReading(state, style === 'rally');
    state.show(throwDice(state, limit, reading, style === 'dice' ? 'orders' : 'rally'));
    state.push(style === 'dice' ? STEP.diceOrders : STEP.rally, NONE, NONE, 0, limit);
  }
}

export const carryOut: Step = {
  name: 'carry-out',
  run(state) {
    const card = state.actingCard;
    state.pop();
    if (card === NONE) return;
    if (fallsBack(state, COMMANDS[card], state.active)) openFallBack(state, COMMANDS[card]);
    else openOrders(state, COMMANDS[card]);
    notify(state.battle.hooks.ordersOpened, state, card);
  },
};
