// The moves and attacks of its own turn.
import type { Ambush } from '../../../env/battle/battle.ts';
import type { Unit } from '../../../env/battle/profile.ts';
import { DIRECTIONS, type Hex, neighbour, OFF_BOARD } from '../../../env/board/hex.ts';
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
import { type Assessment, assess, assessed, priced } from './assessment.ts';
import { attackValue, bestAttack, harmOf } from './exchange.ts';
import { bestMove, bestRoute, NO_ATTACK, valueAt, valueOfStaying } from './plans.ts';
import { leaderStance, prizeAt } from './stance.ts';

/** A move that gains no more than this is not made. */
const LEAST_GAIN = 1e-6;

/** Whoever gains most goes first. */
export const mover = assessed((assessment, choice) => {
  const { state } = assessment;
  if (choice === DONE) return LEAST_GAIN;
  const piece = chosenPiece(state, choice);
  const staying = valueOfStaying(assessment, piece);
  return bestMove(assessment, piece, staying) - staying;
});

/** A move, a retreat or an evasion. */
export const route: Decider = (state) => {
  const assessment = assess(state);
  recallRoutes(state);
  bestRoute(assessment, state.piece, -Infinity);
  return assessment.bestHex === OFF_BOARD ? LEAVE_BOARD : assessment.bestHex;
};

/** The hex from which the unit has the best move. The units come in the order that they are offered. */
export const entrance = byScore((state, choice) => {
  if (choice === DECLINE) return -Infinity;
  const entered = supposeEntry(state, enteringAmbush(state) as Ambush, choice);
  const { piece: unit } = state;
  const assessment = assess(entered);
  const leading = choice < LEADER_AT ? 0 : leaderStance(assessment, entered.leaderOf(unit));
  return leading + bestMove(assessment, unit, valueOfStaying(assessment, unit));
});

export const attacker = priced((prices, choice) => {
  const { state } = prices;
  if (choice === DONE) return 0;
  const unit = state.unitAt(choice);
  // A special attack has no reply, so it comes before the others.
  return state.orderOf(unit).specialAttack ? Infinity : bestAttack(prices, unit, findTargets(state, unit), ATTACK);
});

export const freeAttacker = priced((prices, choice) => {
  const { state } = prices;
  if (choice === DONE) return 0;
  const unit = state.unitAt(choice);
  return bestAttack(prices, unit, findCloseTargets(state, unit, ATTACK), ATTACK);
});

const targetBy = (kind: RollKind) =>
  priced((prices, choice) => {
    const { state } = prices;
    return choice === DECLINE ? 0 : attackValue(prices, state.piece, state.pieceAt(choice), kind);
  });

export const target = targetBy(ATTACK);
export const bonusTarget = targetBy(BONUS_ATTACK);

export const volley = priced((prices, choice) => {
  const { state } = prices;
  if (choice === ACCEPT || choice === DECLINE) return choice === ACCEPT ? 1 : 0;
  return harmOf(prices, state.piece, state.unitAt(choice), THROW);
});

export const ruse = priced((prices, hex) => prices.lossOf(prices.state.unitAt(hex), 1));

function bonusOf(state: State, unit: Unit): RollKind {
  return pressesOn(state, unit) ? BONUS_ATTACK : NO_ATTACK;
}

/** The best that cavalry could do with its extra hex, having advanced. */
function bestExtraHex(assessment: Assessment, unit: Unit, hex: Hex): number {
  const { state } = assessment;
  const home = state.hexOf(unit);
  let best = -Infinity;
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const next = neighbour(state.active, hex, direction);
    if (next === home || entry(state, unit, next) !== CLOSED)
      best = Math.max(best, valueAt(assessment, unit, next, bonusOf(state, unit)));
  }
  return best + prizeAt(state, unit, hex);
}

function advanceScore(assessment: Assessment, choice: Choice): number {
  const { state } = assessment;
  const { piece: unit, detail: hex, kind } = state;
  if (choice !== ADVANCE) return valueAt(assessment, unit, state.hexOf(unit), NO_ATTACK);
  if (kind !== ATTACK) return valueAt(assessment, unit, hex, NO_ATTACK);
  const profile = state.profile(unit);
  const ridesOn = profile.extraHex && !(state.terrainAt(hex).stops & profile.is);
  return Math.max(
    valueAt(assessment, unit, hex, bonusOf(state, unit)),
    ridesOn ? bestExtraHex(assessment, unit, hex) : -Infinity,
  );
}

export const advance = assessed(advanceScore);

export const extraHex = assessed((assessment, choice) => {
  const { state } = assessment;
  const unit = state.piece;
  return valueAt(assessment, unit, choice === DECLINE ? state.hexOf(unit) : choice, bonusOf(state, unit));
});
