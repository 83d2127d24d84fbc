// A position as the value network reads it, from one seat. The only cards in it are that seat's own.
import { bannersNeeded } from '../../env/analysis/objectives.ts';
import type { Order } from '../../env/battle/order.ts';
import { perBattle } from '../../env/battle/per-battle.ts';
import type { Piece } from '../../env/battle/profile.ts';
import { opponent, type Side } from '../../env/board/side.ts';
import { UNLIMITED } from '../../env/board/terrain.ts';
import { diceCount } from '../../env/combat/dice-count.ts';
import { ATTACK, BATTLE_BACK, BONUS_ATTACK, EVADED, FIRE, FIRST_STRIKE, ROLL_NAMES } from '../../env/combat/kinds.ts';
import type { Roll } from '../../env/combat/roll.ts';
import { deriveSeed } from '../../env/random.ts';
import { ELIGIBLE, LINKED, MAY_ATTACK, MAY_MOVE, MOVED, RESTING, WAITING } from '../../env/state/marks.ts';
import type { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import { countersOf, goalsOf } from './field.ts';
import { COUNTER_KINDS, COUNTER_VALUES, COUNTS, HAND_SIZES, MOMENTS, MOST_BLOCKS } from './layout.ts';
import * as at from './memory.ts';

// The moments after the base game's steps: a roll of each kind, a roll at a unit that evades, and the special rules' steps.
const ROLLING = STEP.endTurn + 1;
const CHASING = ROLLING + ROLL_NAMES.length;
const SPECIAL = CHASING + 1;

/** The moments at which a matchup is about to count, grouped by how. */
export const CLASH_MOMENTS = [
  [STEP.respond, ROLLING + ATTACK, ROLLING + BONUS_ATTACK],
  [CHASING],
  [ROLLING + FIRE],
  [STEP.battleBack, ROLLING + BATTLE_BACK, ROLLING + FIRST_STRIKE],
];

/** Rules may bring any number of steps and counters, so those share a few rows by the hash of their names. */
const bucketOf = (name: string, buckets: number) => deriveSeed(0, name) % buckets;

function kindOf(order: Order): number {
  if (order.extraDice > 0) return order.extraDice > 1 ? 4 : 3;
  if (order.shots > 1) return 5;
  if (order.movesAgain) return 6;
  if (order.marchesTwo || order.marchesThree || order.fixedMove) return 2;
  if (order.moveCap < UNLIMITED || order.hexesSpent > 0) return 1;
  return order.passesThrough ? 7 : 0;
}

const tablesOf = perBattle((battle) => ({
  orderKinds: Uint8Array.from(battle.orders, kindOf),
  // The pieces' statuses tell moving from fighting.
  moments: Uint8Array.from(battle.steps, ({ name }, step) =>
    step === STEP.moves ? STEP.battles : step < ROLLING ? step : SPECIAL + bucketOf(name, MOMENTS - SPECIAL),
  ),
  counters: countersOf(battle),
  counterKinds: countersOf(battle).map(({ name }) => bucketOf(name.slice(name.lastIndexOf(' ') + 1), COUNTER_KINDS)),
  goals: goalsOf(battle),
}));

function orderedStatus(state: State, piece: Piece, orderKind: number): number {
  const isStrong = orderKind >= 2 && orderKind <= 4;
  if (state.has(piece, MAY_MOVE)) return state.has(piece, MAY_ATTACK) ? (isStrong ? 7 : 3) : 4;
  if (!state.has(piece, MAY_ATTACK)) return 0;
  return orderKind === 3 || orderKind === 4 ? 8 : state.has(piece, MOVED) ? 6 : 5;
}

/** The status and the order, for a piece of the side to move. One that has done all that it may looks like any other. */
function turnBits(state: State, piece: Piece, orderKinds: Uint8Array, subject: Piece): number {
  if (state.isOrdered(piece)) {
    const kind = orderKinds[state.orderOf(piece).id];
    const status = orderedStatus(state, piece, kind);
    return status === 0 && piece !== subject ? 0 : (status << at.STATUS_SHIFT) | (kind << at.ORDER_SHIFT);
  }
  if (!state.has(piece, ELIGIBLE | RESTING | WAITING)) return 0;
  if (!state.has(piece, ELIGIBLE)) return 9 << at.STATUS_SHIFT;
  const isCutOff = state.step === STEP.linkedOrders && state.kind !== 0 && !state.has(piece, LINKED);
  return (isCutOff ? 1 : 2) << at.STATUS_SHIFT;
}

function countOf(state: State): number {
  if (state.step === STEP.respond) return diceCount(state, state.piece, state.target, state.kind);
  if (state.step === STEP.battleBack) return diceCount(state, state.target, state.piece, BATTLE_BACK);
  // In a combat's frame, the count is a hex.
  return state.step === STEP.advance ? 0 : state.count;
}

function writeMoment(state: State, words: Int32Array, moments: Uint8Array, roll: Roll | undefined): void {
  const { step } = state;
  words[at.MOMENT] = roll ? (roll.circumstances & EVADED ? CHASING : ROLLING + roll.kind) : moments[step];
  words[at.SUBJECT] = roll ? roll.roller : state.piece;
  words[at.OBJECT] = roll ? roll.target : state.target;
  words[at.COUNT] = Math.max(0, Math.min(COUNTS - 1, roll ? roll.dice : countOf(state)));
  words[at.ORDERING] = step >= STEP.sectionOrders && step <= STEP.rally ? state.actingCard + 1 : 0;
}

const handSizeOf = (state: State, side: Side) => Math.max(0, Math.min(HAND_SIZES, state.command(side) - 1) - 1);

/** Gives the number of words. With a roll, the position is the one just before its dice fall. */
export function writePosition(state: State, seat: Side, words: Int32Array, roll?: Roll): number {
  const { orderKinds, moments, counters, counterKinds, goals } = tablesOf(state.battle);
  const mover = state.active;
  words[at.MOVER] = mover;
  words[at.SEAT] = seat;
  words[at.NEEDED] = bannersNeeded(state, mover);
  words[at.NEEDED + 1] = bannersNeeded(state, opponent(mover));
  words[at.HAND] = state.kindsInHand(seat);
  words[at.HAND_SIZE_PAIR] = handSizeOf(state, mover) * HAND_SIZES + handSizeOf(state, opponent(mover));
  writeMoment(state, words, moments, roll);

  let openGoals = 0;
  for (let goal = 0; goal < goals.length; goal++) {
    const { open } = goals[goal];
    if (!open || state.counter(open) > 0) openGoals |= 1 << goal;
  }
  words[at.OPEN_GOALS] = openGoals;

  const { profiles, firstPiece, endPiece } = state.battle;
  let end = at.HEADER_WORDS;
  for (let piece = 0; piece < profiles.length; piece++) {
    const blocks = Math.max(0, Math.min(MOST_BLOCKS, state.blocks(piece)) - 1);
    words[end++] = state.hexOf(piece) | (blocks << at.BLOCKS_SHIFT) | (state.marksOf(piece) << at.MARKS_SHIFT);
  }
  const subject = words[at.SUBJECT];
  if (state.step !== STEP.endTurn)
    for (let piece = firstPiece[mover], last = endPiece[mover]; piece < last; piece++)
      words[at.HEADER_WORDS + piece] |= turnBits(state, piece, orderKinds, subject);

  for (let place = 0; place < counters.length; place++) {
    const table = Number(counters[place].side === mover) * COUNTER_KINDS + counterKinds[place];
    words[end++] = table * COUNTER_VALUES + Math.min(COUNTER_VALUES - 1, state.counter(counters[place]));
  }
  return end;
}
