// The steps that give orders. In each, the frame's count is the number of orders left.
import { withRules } from '../battle/citations.ts';
import { moveAllowance, type Order, SINGLE_ORDER } from '../battle/order.ts';
import type { Piece } from '../battle/profile.ts';
import { ANY_SECTION_CARD } from '../board/cards.ts';
import { BLUE, countOf, FACES, type Face, GREEN, HELMET, MOST_DICE, RED } from '../board/faces.ts';
import { DIRECTIONS, hexName, neighbour, partsOf, WHOLE_BOARD } from '../board/hex.ts';
import { NONE } from '../board/side.ts';
import { type Choice, DONE, LEADER_AT } from '../state/actions.ts';
import { ELIGIBLE, HALTED, LINKED, MAY_ATTACK, MAY_MOVE } from '../state/marks.ts';
import type { State } from '../state/state.ts';
import { STEP, type Step } from '../state/step.ts';
import { COMMANDS } from './commands.ts';
import { canBeOrdered } from './eligibility.ts';
import { EVERY_ZONE, openZones, tallyOrder } from './sections.ts';
import { countAmong, type Reading } from './throws.ts';

/** The frame's kind when the card orders one unit of any type instead. */
export const FALL_BACK = 1;
/** The frame's kind once a linked group has its first piece. */
const GROUP_BEGUN = 1;

/** Whether the pending orders are the one unit that a card gives in place of its own kind. */
export const isFallingBack = (state: State) => state.step === STEP.troopOrders && state.kind === FALL_BACK;

export function giveOrder(state: State, piece: Piece, order: Order): void {
  state.setOrder(piece, order);
  state.clear(piece, ELIGIBLE | LINKED);
  if (!state.battle.isLeader(piece)) state.set(piece, MAY_ATTACK);
  if (!state.has(piece, HALTED) && moveAllowance(state.profile(piece), order) > 0) state.set(piece, MAY_MOVE);
  state.log?.add({ type: 'order', piece, hex: hexName(state.hexOf(piece)), order: order.name });
}

/** An attached leader shares his hex with a unit, so he has a choice of his own. */
export function offerPiece(state: State, piece: Piece): void {
  const hex = state.hexOf(piece);
  state.offer(state.pieceAt(hex) === piece ? hex : LEADER_AT + hex);
}

export function chosenPiece(state: State, choice: Choice): Piece {
  return choice < LEADER_AT ? state.pieceAt(choice) : state.leaderAt(choice - LEADER_AT);
}

function closeOrders(state: State): void {
  const { firstPiece, endPiece } = state.battle;
  for (let piece = firstPiece[state.active], end = endPiece[state.active]; piece < end; piece++)
    state.clear(piece, ELIGIBLE | LINKED);
  state.pop();
}

function orderStep(
  name: string,
  offerPieces: (state: State) => void,
  take: (state: State, piece: Piece) => void,
): Step {
  return {
    name,
    run(state) {
      if (state.count > 0) offerPieces(state);
      state.offer(DONE);
    },
    choose(state, choice) {
      if (choice === DONE) {
        state.show(0);
        closeOrders(state);
      } else {
        state.count--;
        take(state, chosenPiece(state, choice));
      }
    },
  };
}

/** Offers the active side's pieces that have a status, if they stand in the zones (see `openZones`). */
function offerAll(state: State, status: number, zones = EVERY_ZONE): void {
  const end = state.battle.endPiece[state.active];
  for (let piece = state.battle.firstPiece[state.active]; piece < end; piece++)
    if (state.has(piece, status) && (zones >> partsOf(state.hexOf(piece))) & 1) offerPiece(state, piece);
}

function giveCardOrder(state: State, piece: Piece): void {
  giveOrder(state, piece, COMMANDS[state.actingCard].order);
}

/** The frame's detail tallies the orders given so far. */
export const sectionOrders = orderStep(
  'order',
  (state) => offerAll(state, ELIGIBLE, openZones(COMMANDS[state.actingCard], state.active, state.detail)),
  (state, piece) => {
    state.detail = tallyOrder(state.detail, partsOf(state.hexOf(piece)));
    giveCardOrder(state, piece);
  },
);

export const troopOrders = orderStep(
  'order',
  (state) => offerAll(state, ELIGIBLE),
  (state, piece) => {
    if (state.kind !== FALL_BACK) return giveCardOrder(state, piece);
    if (!state.battle.isLeader(piece)) {
      state.count = 0;
      return giveOrder(state, piece, SINGLE_ORDER);
    }
    // Leaders or the one unit, not both.
    const { firstPiece, firstLeader } = state.battle;
    for (let unit = firstPiece[state.active]; unit < firstLeader[state.active]; unit++) state.clear(unit, ELIGIBLE);
    giveCardOrder(state, piece);
  },
);

function joinGroup(state: State, piece: Piece): void {
  const ordersLeft = state.count;
  giveCardOrder(state, piece);
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const next = state.pieceAt(neighbour(state.active, state.hexOf(piece), direction));
    if (next !== NONE && state.has(next, ELIGIBLE)) state.set(next, LINKED);
  }
  state.pop();
  state.push(STEP.linkedOrders, NONE, NONE, GROUP_BEGUN, ordersLeft);
}

/** Any linked group can be built by adding neighbours, so only neighbours are offered. */
export const linkedOrders = orderStep(
  'order',
  (state) => offerAll(state, state.kind === GROUP_BEGUN ? LINKED : ELIGIBLE),
  joinGroup,
);

/** The die that a piece would use: its own colour if one is showing, since a wild face is never worth less. */
function dieFor(state: State, piece: Piece, wildFaces: number): Face {
  const { colour } = state.profile(piece);
  if (state.showing(colour) > 0) return colour;
  for (let face = 0; face < FACES; face++) if ((wildFaces >> face) & 1 && state.showing(face) > 0) return face;
  return NONE;
}

function offerDiceTakers(state: State, wildFaces: number): void {
  const end = state.battle.endPiece[state.active];
  for (let piece = state.battle.firstPiece[state.active]; piece < end; piece++)
    if (state.has(piece, ELIGIBLE) && dieFor(state, piece, wildFaces) !== NONE) offerPiece(state, piece);
}

/** Of a roll for orders, or to rally. Dice that no piece could use are all alike. */
export function ordersReading(state: State, isRally: boolean): Reading {
  const { firstPiece, endPiece, wildRallyFaces, hooks } = state.battle;
  const wildFaces = isRally ? wildRallyFaces[state.active] : 1 << HELMET;
  // By face. A rule that acts once the orders are open may change what is wanted.
  const wanted = new Array<number>(FACES).fill(0).fill(hooks.ordersOpened.length > 0 ? MOST_DICE : 0, GREEN, HELMET);
  for (let piece = firstPiece[state.active]; piece < endPiece[state.active]; piece++) {
    const { colour, rallyLimit } = state.profile(piece);
    if (state.has(piece, ELIGIBLE)) wanted[colour] += isRally ? rallyLimit - state.blocks(piece) : 1;
  }
  return {
    terms: () => `orders ${wildFaces} ${wanted}`,
    effectOf(thrown) {
      const used = [GREEN, BLUE, RED].map((colour) => Math.min(countOf(thrown, colour), wanted[colour]));
      const coloured = used[GREEN] + used[BLUE] + used[RED];
      const wild = Math.min(countAmong(thrown, wildFaces), wanted.reduce((sum, count) => sum + count) - coloured);
      return [coloured + wild, wild, ...used];
    },
  };
}

export const diceOrders = orderStep(
  'order',
  (state) => offerDiceTakers(state, 1 << HELMET),
  (state, piece) => {
    state.useDie(dieFor(state, piece, 1 << HELMET));
    giveCardOrder(state, piece);
  },
);

export const rally = orderStep(
  'rally',
  (state) => offerDiceTakers(state, state.battle.wildRallyFaces[state.active]),
  (state, unit) => {
    state.useDie(dieFor(state, unit, state.battle.wildRallyFaces[state.active]));
    state.setBlocks(unit, state.blocks(unit) + 1);
    state.log?.add(withRules(state, { type: 'rally', piece: unit, hex: hexName(state.hexOf(unit)) }));
    if (state.orderOf(unit) !== COMMANDS[state.actingCard].order) giveCardOrder(state, unit);
    if (state.blocks(unit) < state.profile(unit).rallyLimit) state.set(unit, ELIGIBLE);
    else state.clear(unit, ELIGIBLE);
  },
);

/** Names the leader of a Leadership card, or one unit instead. The frame's detail is where a copy is tied to. */
export const commander: Step = {
  name: 'commander',
  verb: 'order',
  leaderVerb: 'command',
  run(state) {
    const { firstPiece, firstLeader, endPiece } = state.battle;
    const side = state.active;
    const leaderParts = COMMANDS[state.actingCard].parts[side] & state.detail;
    for (let leader = firstLeader[side]; leader < endPiece[side]; leader++) {
      const hex = state.hexOf(leader);
      if (canBeOrdered(state, leader) && partsOf(hex) & leaderParts && state.has(state.pieceAt(hex), ELIGIBLE))
        state.offer(LEADER_AT + hex);
    }
    for (let unit = firstPiece[side]; unit < firstLeader[side]; unit++)
      if (state.has(unit, ELIGIBLE) && partsOf(state.hexOf(unit)) & state.detail) state.offer(state.hexOf(unit));
    state.offer(DONE);
  },
  choose(state, choice) {
    if (choice === DONE) return closeOrders(state);
    const hex = choice % LEADER_AT;
    state.setCopy(state.active, state.actingCard, state.actingCard === ANY_SECTION_CARD ? partsOf(hex) : WHOLE_BOARD);
    if (choice >= LEADER_AT) return joinGroup(state, state.pieceAt(hex));
    giveOrder(state, state.pieceAt(hex), SINGLE_ORDER);
    state.pop();
    state.push(STEP.troopOrders, NONE, NONE, FALL_BACK, 0);
  },
};
