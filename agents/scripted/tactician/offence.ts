// The moves and attacks of its own turn.
import type { Ambush } from '../../../env/battle/battle.ts';
import type { Unit } from '../../../env/battle/profile.ts';
import { DIRECTIONS, type Hex, neighbour, OFF_BOARD } from '../../../env/board/hex.ts';
import { CAVALRY } from '../../../env/board/types.ts';
import { ATTACK, BONUS_ATTACK, type RollKind, THROW } from '../../../env/combat/kinds.ts';
import { pressesOn } from '../../../env/combat/momentum.ts';
import { findCloseTargets, findTargets } from '../../../env/combat/targets.ts';
import { enteringAmbush, supposeEntry } from '../../../env/motion/entries.ts';
import { CLOSED, entry } from '../../../env/motion/ground.ts';
import { recallRoutes } from '../../../env/motion/route-step.ts';
import { chosenPiece } from '../../../env/play/orders.ts';
import { ACCEPT, ADVANCE, type Choice, DECLINE, DONE, LEADER_AT, LEAVE_BOARD } from '../../../env/state/actions.ts';
import type { State } from '../../../env/state/state.ts';
import { byScore, type Decider } from '../player.ts';
import { priced, surveyed } from './deciding.ts';
import { attackValue, bestAttack, harmOf } from './exchange.ts';
import { bestMove, bestRoute, lastRoute, NO_ATTACK, survey, valueAt, valueOfStaying } from './plans.ts';
import { leaderStance, prizeAt } from './stance.ts';
import { lossOf } from './worth.ts';

/** A move that gains no more than this is not made. */
const LEAST_GAIN = 1e-6;

/** Whoever gains most goes first. */
export const mover = surveyed((state, choice) => {
  if (choice === DONE) return LEAST_GAIN;
  const piece = chosenPiece(state, choice);
  const staying = valueOfStaying(state, piece);
  return bestMove(state, piece, staying) - staying;
});

/** A move, a retreat or an evasion. */
export const route: Decider = (state) => {
  survey(state);
  recallRoutes(state);
  bestRoute(state, state.piece, -Infinity);
  return lastRoute.hex === OFF_BOARD ? LEAVE_BOARD : lastRoute.hex;
};

/** The hex from which the unit has the best move. The units come in the order that they are offered. */
export const entrance = byScore((state, choice) => {
  if (choice === DECLINE) return -Infinity;
  const entered = supposeEntry(state, enteringAmbush(state) as Ambush, choice);
  const { piece: unit } = state;
  survey(entered);
  const leading = choice < LEADER_AT ? 0 : leaderStance(entered, entered.leaderOf(unit));
  return leading + bestMove(entered, unit, valueOfStaying(entered, unit));
});

export const attacker = priced((state, choice) => {
  if (choice === DONE) return 0;
  const unit = state.unitAt(choice);
  // A special attack has no reply, so it comes before the others.
  return state.orderOf(unit).specialAttack ? Infinity : bestAttack(state, unit, findTargets(state, unit), ATTACK);
});

export const freeAttacker = priced((state, choice) => {
  if (choice === DONE) return 0;
  const unit = state.unitAt(choice);
  return bestAttack(state, unit, findCloseTargets(state, unit, ATTACK), ATTACK);
});

const targetBy = (kind: RollKind) =>
  priced((state, choice) => (choice === DECLINE ? 0 : attackValue(state, state.piece, state.pieceAt(choice), kind)));

export const target = targetBy(ATTACK);
export const bonusTarget = targetBy(BONUS_ATTACK);

export const volley = priced((state, choice) => {
  if (choice === ACCEPT || choice === DECLINE) return choice === ACCEPT ? 1 : 0;
  return harmOf(state, state.piece, state.unitAt(choice), THROW);
});

export const ruse = priced((state, hex) => lossOf(state, state.unitAt(hex), 1));

function bonusOf(state: State, unit: Unit): RollKind {
  return pressesOn(state, unit) ? BONUS_ATTACK : NO_ATTACK;
}

/** The best that cavalry could do with its extra hex, having advanced. */
function bestExtraHex(state: State, unit: Unit, hex: Hex): number {
  const home = state.hexOf(unit);
  let best = -Infinity;
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const next = neighbour(state.active, hex, direction);
    if (next === home || entry(state, unit, next) !== CLOSED)
      best = Math.max(best, valueAt(state, unit, next, bonusOf(state, unit)));
  }
  return best + prizeAt(state, unit, hex);
}

function advanceScore(state: State, choice: Choice): number {
  const { piece: unit, detail: hex, kind } = state;
  if (choice !== ADVANCE) return valueAt(state, unit, state.hexOf(unit), NO_ATTACK);
  if (kind !== ATTACK) return valueAt(state, unit, hex, NO_ATTACK);
  const { is } = state.profile(unit);
  const ridesOn = is & CAVALRY && !(state.terrainAt(hex).stops & is);
  return Math.max(
    valueAt(state, unit, hex, bonusOf(state, unit)),
    ridesOn ? bestExtraHex(state, unit, hex) : -Infinity,
  );
}

export const advance = surveyed(advanceScore);

export const extraHex = surveyed((state, choice) => {
  const unit = state.piece;
  return valueAt(state, unit, choice === DECLINE ? state.hexOf(unit) : choice, bonusOf(state, unit));
});
