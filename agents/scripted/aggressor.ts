// Plays the card that orders most, closes with the enemy, and takes the attack with most expected hits.
import { friendsAround, stepsToEnemy } from '../../env/analysis/distances.ts';
import { holdsObjective, stepsToObjective } from '../../env/analysis/objectives.ts';
import { countOrderable, heldFor, unitsOrdered } from '../../env/analysis/order-count.ts';
import { mayAttackAfter } from '../../env/battle/order.ts';
import type { Piece, Unit } from '../../env/battle/profile.ts';
import { type Card, FIRST_STRIKE_CARD } from '../../env/board/cards.ts';
import { distance, type Hex } from '../../env/board/hex.ts';
import { NONE } from '../../env/board/side.ts';
import { diceCount } from '../../env/combat/dice-count.ts';
import { ATTACK, BATTLE_BACK, BONUS_ATTACK, type RollKind } from '../../env/combat/kinds.ts';
import { helmetChance, oddsOf } from '../../env/combat/odds.ts';
import { planRoll } from '../../env/combat/roll.ts';
import { findTargets, kindOfAttack, targets } from '../../env/combat/targets.ts';
import { resultOfExit } from '../../env/motion/exits.ts';
import { actsAs } from '../../env/play/turn.ts';
import {
  ACCEPT,
  DECLINE,
  DONE,
  EVADE,
  LEADER_AT,
  LEAVE_BOARD,
  PLAY_CARD,
  SPECIAL,
  STAND,
} from '../../env/state/actions.ts';
import type { State } from '../../env/state/state.ts';
import { leaderEvasion, spike, trampling, via } from './common.ts';
import { byScore, firstOption, lastOption, scriptedAgent } from './player.ts';

function cardScore(state: State, card: Card): number {
  const acting = actsAs(state, state.active, card);
  return acting === NONE ? 0 : Math.max(unitsOrdered(state, acting), heldFor(state, card));
}

function specialScore(state: State, special: number): number {
  const { kind, pieces = [], replacesCard } = state.battle.specialActions[special];
  if (replacesCard) return countOrderable(state, pieces) + 0.5;
  const isFar = (piece: Piece) => state.isOnBoard(piece) && stepsToGoal(state, piece, state.hexOf(piece)) > 2;
  return kind === 'strike' || (kind === 'sweep' && pieces.some(isFar)) ? 99 : -1;
}

/** 1 next to an enemy unit, and 0 on an objective. */
function stepsToGoal(state: State, piece: Piece, hex: Hex): number {
  return Math.min(stepsToEnemy(state, state.sideOf(piece), hex), stepsToObjective(state, piece, hex));
}

/** Those nearest the enemy first, and of them the strongest. A leader is ordered only to rejoin a unit. */
function orderScore(state: State, choice: number): number {
  if (choice === DONE) return -99;
  if (choice >= LEADER_AT) return -100;
  const piece = state.pieceAt(choice);
  if (state.battle.isLeader(piece)) return -1;
  return state.profile(piece).closeDice / 10 - stepsToGoal(state, piece, choice);
}

function wantsToMove(state: State, piece: Piece): boolean {
  const hex = state.hexOf(piece);
  if (state.battle.isLeader(piece)) return state.unitAt(hex) === NONE;
  if (holdsObjective(state, piece)) return false;
  if (stepsToObjective(state, piece, hex) === 1 && stepsToEnemy(state, state.active, hex) > 1) return true;
  if (state.profile(piece).attackAfter === 0 && findTargets(state, piece, 1) > 0) return false;
  return stepsToEnemy(state, state.active, hex) > (state.orderOf(piece).keepsAway ? 2 : 1);
}

/** The front rank moves first, to make room. */
function moverScore(state: State, choice: number): number {
  if (choice === DONE) return -99;
  if (choice >= LEADER_AT || !wantsToMove(state, state.pieceAt(choice))) return -100;
  return -stepsToEnemy(state, state.active, choice);
}

function moveScore(state: State, hex: Hex): number {
  const { piece } = state;
  if (hex === LEAVE_BOARD) return resultOfExit(state, piece) < 0 ? -99 : 99;
  const from = state.hexOf(piece);
  const gap = stepsToGoal(state, piece, hex);
  if (state.battle.isLeader(piece)) return state.unitAt(hex) === NONE ? -50 - Math.abs(gap - 4) : -gap;
  const mayAttack = mayAttackAfter(state.profile(piece), state.orderOf(piece), distance(from, hex));
  return -gap + (mayAttack ? 0.5 : 0) + friendsAround(state, state.sideOf(piece), hex, from) / 20;
}

/** Near the enemy, and with a leader if there is one to take. */
function entryScore(state: State, choice: number): number {
  if (choice === DECLINE) return -99;
  return (choice < LEADER_AT ? 0 : 0.5) - stepsToGoal(state, state.piece, choice % LEADER_AT);
}

function expectedHits(state: State, roller: Unit, target: Piece, closeKind: RollKind): number {
  const kind = kindOfAttack(state, roller, target, closeKind);
  if (state.battle.isLeader(target)) return helmetChance(diceCount(state, roller, target, kind));
  const { expectedLoss } = oddsOf(planRoll(state, roller, target, kind));
  // Between equal rolls, the weaker target.
  return expectedLoss[expectedLoss.length - 1] - state.blocks(target) / 1000;
}

function attackerScore(state: State, choice: number): number {
  if (choice === DONE) return -1;
  const unit = state.unitAt(choice);
  let most = 0;
  for (let at = findTargets(state, unit) - 1; at >= 0; at--)
    most = Math.max(most, expectedHits(state, unit, targets[at], ATTACK));
  return most;
}

const targetBy = (kind: RollKind) =>
  byScore((state, choice) => (choice === DECLINE ? -1 : expectedHits(state, state.piece, state.pieceAt(choice), kind)));

/** It evades when it would get the worse of the exchange. */
function responseScore(state: State, choice: number): number {
  const { piece: attacker, target: defender, kind } = state;
  if (choice === PLAY_CARD + FIRST_STRIKE_CARD) return 1;
  if (choice === STAND) return 0;
  const isOutmatched =
    expectedHits(state, attacker, defender, kind) > expectedHits(state, defender, attacker, BATTLE_BACK) + 0.1;
  return choice === EVADE && isOutmatched ? 2 : -1;
}

const bestHex = byScore((state, choice) => (choice === DECLINE ? -99 : moveScore(state, choice)));
const weakestTarget = byScore((state, hex) => -state.blocks(state.unitAt(hex)));

/** Marches at the enemy, and takes the attack with the most expected hits. */
export const aggressor = scriptedAgent('aggressor', 1, {
  card: byScore((state, choice) =>
    choice < SPECIAL ? cardScore(state, choice - PLAY_CARD) : specialScore(state, choice - SPECIAL),
  ),
  order: byScore(orderScore),
  commander: byScore((state, choice) => {
    if (choice === DONE || choice < LEADER_AT) return orderScore(state, choice) - 50;
    const hex = choice - LEADER_AT;
    return Math.min(3, friendsAround(state, state.active, hex, hex)) - stepsToEnemy(state, state.active, hex) / 2;
  }),
  rally: byScore((state, choice) => (choice === DONE ? -99 : -state.blocks(state.unitAt(choice)))),
  mover: byScore(moverScore),
  sweeper: byScore(moverScore),
  move: byScore(moveScore),
  attacker: byScore(attackerScore),
  freeAttacker: firstOption,
  target: targetBy(ATTACK),
  bonusTarget: targetBy(BONUS_ATTACK),
  response: byScore(responseScore),
  battleBack: firstOption,
  flags: lastOption,
  withdrawal: byScore((state, hex) => friendsAround(state, state.chooser, hex, state.hexOf(state.piece))),
  advance: firstOption,
  extraHex: (state) => (stepsToEnemy(state, state.active, state.hexOf(state.piece)) === 1 ? DECLINE : bestHex(state)),
  release: firstOption,
  entry: byScore(entryScore),
  parry: firstOption,
  throw: firstOption,
  volley: (state) => (state.isOffered(ACCEPT) ? ACCEPT : weakestTarget(state)),
  ruse: weakestTarget,
  leaderEvasion,
  spike,
  trampling,
  via,
});
