// Builds the game at the decision that a question describes. The front end is the referee, so only what makes no sense is refused.
import type { Battle } from '../../env/battle/battle.ts';
import { notify } from '../../env/battle/hooks.ts';
import { isCharge, mayAttackAfter, type Order, PLAIN_ORDER } from '../../env/battle/order.ts';
import type { Piece } from '../../env/battle/profile.ts';
import { cardNamed } from '../../env/board/cards.ts';
import { FACE_NAMES, HELMET, oneOf } from '../../env/board/faces.ts';
import { WHOLE_BOARD } from '../../env/board/hex.ts';
import { NONE, opponent, parseSide, SIDE_NAMES } from '../../env/board/side.ts';
import { InputError } from '../../env/errors.ts';
import { pushMovesAndBattles } from '../../env/play/carry-out.ts';
import { COMMANDS } from '../../env/play/commands.ts';
import { applyChoice, runStep } from '../../env/play/machine.ts';
import { giveOrder } from '../../env/play/orders.ts';
import { actsAs } from '../../env/play/turn.ts';
import { DONE } from '../../env/state/actions.ts';
import { ELIGIBLE, HALTED, MAY_ATTACK, MAY_MOVE, MOVED, OWES_ATTACK } from '../../env/state/marks.ts';
import type { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import { DICE_STREAM } from '../../env/state/table-state.ts';
import { noteLastCard } from '../position/cards.ts';
import { setBanners, setCounters } from '../position/counts.ts';
import { entriesOf, placePieces } from '../position/pieces.ts';
import { inferCounters, setUpAt } from '../position/read.ts';
import type { Moment, Question } from '../protocol/advice.ts';
import { ORDER_STEPS } from '../turn/orders.ts';
import { dealLoosely } from './cards.ts';
import { combatOf, pushCombat } from './combat.ts';
import { giveOrders } from './lines.ts';
import { pieceOf } from './proposals.ts';

/** What a piece has done this turn. */
interface Acted {
  piece: Piece;
  hexes: number;
  hasFought: boolean;
}

/** Returns the pieces that are said to have an order. */
function layOutBoard(state: State, position: Moment): Acted[] {
  const entries = entriesOf(position) ?? [];
  const pieces = position.units ? placePieces(state, entries, true) : [];
  setBanners(state, position.banners);
  for (const [side, name] of SIDE_NAMES.entries()) {
    if (state.unitsLeft(side) === 0) throw new InputError(`In this position ${name} has no unit, so the game is over.`);
    // The front end is playing on, so it must need more banners than the scenario says.
    state.setBanners(side, Math.min(state.banners(side), state.battle.armies[side].banners - 1));
  }
  inferCounters(state);
  return entries.flatMap((entry, place) => {
    const acted = {
      piece: pieces[place],
      hexes: Number(entry.moved ?? 0),
      hasFought: 'fought' in entry && !!entry.fought,
    };
    return entry.ordered || acted.hexes > 0 || acted.hasFought ? [acted] : [];
  });
}

/** The board is past whatever happens as a turn begins, but counters that the position leaves out are not. */
function beginTurn(state: State, position: Moment): void {
  state.countTurn();
  state.step = STEP.endTurn;
  const { counters, hooks } = state.battle;
  const begun = state.clone();
  notify(hooks.turnStarted, begun);
  for (const counter of counters) state.setCounter(counter, begun.counter(counter));
  setCounters(state, position.counters);
  noteLastCard(state, position);
}

export function orderOfCard({ actingCard }: State): Order {
  return actingCard === NONE ? PLAIN_ORDER : COMMANDS[actingCard].order;
}

export const isOrdering = ({ step }: State) => ORDER_STEPS.includes(step) || step === STEP.rally;

/** Leaves the card's step for orders on top of the stack, if it has one. */
function playCard(state: State, position: Moment): void {
  const played = position.card ? cardNamed(position.card) : NONE;
  const acting = position.actsAs ? cardNamed(position.actsAs) : actsAs(state, state.active, played);
  state.setCards(played, acting);
  state.setCopy(state.active, acting, WHOLE_BOARD);
  state.push(STEP.carryOut);
  runStep(state);
  while (state.step > STEP.endTurn) state.pop();
  if (state.step === STEP.endTurn) pushMovesAndBattles(state, PLAIN_ORDER);
  if (state.streamPosition(DICE_STREAM) > 0) state.show(state.count * oneOf(HELMET));
}

/** Our own rules give what orders they can, so that they know how many are left. The others are simply given. */
function replayOrders(state: State, pieces: Piece[], dice: Moment['dice']): void {
  const { firstPiece, endPiece } = state.battle;
  // Some cards order by themselves.
  for (let piece = firstPiece[state.active]; piece < endPiece[state.active]; piece++)
    if (pieces.length > 0 && !pieces.includes(piece)) state.cancelOrder(piece);
  giveOrders(state, pieces);
  for (const piece of pieces.filter((each) => !state.isOrdered(each))) {
    const mayRallyAgain = state.step === STEP.rally && state.has(piece, ELIGIBLE);
    giveOrder(state, piece, orderOfCard(state));
    if (mayRallyAgain) state.set(piece, ELIGIBLE);
    if (isOrdering(state)) state.count = Math.max(0, state.count - 1);
  }
  if (!dice || (state.step !== STEP.rally && state.step !== STEP.diceOrders)) return;
  state.show(dice.reduce((thrown, face) => thrown + oneOf(FACE_NAMES.indexOf(face)), 0));
  state.count = dice.length;
}

function noteDeeds(state: State, { piece, hexes, hasFought }: Acted): void {
  const [profile, order] = [state.profile(piece), state.orderOf(piece)];
  if (hexes > 0) {
    state.clear(piece, MAY_MOVE | (mayAttackAfter(profile, order, hexes) ? 0 : MAY_ATTACK));
    state.set(piece, MOVED | (state.terrainAt(state.hexOf(piece)).stops & profile.is ? HALTED : 0));
    if (isCharge(profile, order, hexes)) state.set(piece, OWES_ATTACK);
  }
  if (hasFought) state.clear(piece, MAY_ATTACK | OWES_ATTACK);
}

/** From the end of the orders to the step of the turn in which the decision falls. */
function goOnTo(state: State, decision: Question['decision']): void {
  if (isOrdering(state)) applyChoice(state, DONE);
  if (decision === 'second-moves') {
    while (state.step !== STEP.endTurn) state.pop();
    for (let piece = state.nextOrdered(NONE); piece !== NONE; piece = state.nextOrdered(piece))
      state.clear(piece, MAY_ATTACK);
  }
  if (state.step !== STEP.moves) state.push(STEP.moves);
  if (decision !== 'moves' && decision !== 'second-moves') applyChoice(state, DONE);
}

/** The step of the decision is on top of the stack, and has not been run. The other hand is hidden, as in a view. */
export function readMoment(battle: Battle, question: Question): State {
  const bot = parseSide(question.bot);
  const { position, decision, options = [] } = question;
  const state = setUpAt(battle, position);
  const acted = layOutBoard(state, position);
  const combat = combatOf(state, bot, question);
  // A leader may have to evade in either side's turn, and his attacker is no sign of which.
  const isSaid = decision === 'leader-evade' && position.active;
  if (!isSaid) state.active = combat ? state.sideOf(combat.attacker) : bot;
  if (position.active && parseSide(position.active) !== state.active)
    throw new InputError(
      `This decision falls in the turn of ${SIDE_NAMES[state.active]}, and "active" says otherwise.`,
    );
  const stray = acted.find(({ piece }) => state.sideOf(piece) !== state.active);
  if (stray)
    throw new InputError(
      `A piece of ${SIDE_NAMES[opponent(state.active)]} has an order, and it is not that side's turn.`,
    );
  beginTurn(state, position);
  dealLoosely(state, bot, question);
  if (decision === 'card') {
    if (position.card) throw new InputError('The decision is the card, and the position has one in play already.');
    state.push(STEP.card);
    return state;
  }

  // A piece that is offered a deed, or is in the midst of one, has an order whether or not the position says so.
  const doers = options.flatMap((option, place) => ('from' in option ? [pieceOf(state, option, place)] : []));
  const implied = (combat ? [combat.attacker] : doers).filter((piece) => state.sideOf(piece) === state.active);
  playCard(state, position);
  replayOrders(state, [...new Set([...acted.map(({ piece }) => piece), ...implied])], position.dice);
  for (const each of acted) noteDeeds(state, each);
  if (decision !== 'order' && decision !== 'rally') goOnTo(state, decision);
  if (combat) pushCombat(state, decision, combat);
  state.keyStream(DICE_STREAM, 0, 0);
  return state;
}
