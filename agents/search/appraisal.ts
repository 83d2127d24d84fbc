// Who is winning at the start of a turn, as a weighted sum of what the tactician can see.
import { frozenAttackMove } from '../../env/analysis/distances.ts';
import { bannersNeeded } from '../../env/analysis/objectives.ts';
import { PLAIN_ORDER } from '../../env/battle/order.ts';
import type { Unit } from '../../env/battle/profile.ts';
import { CARD_KINDS } from '../../env/board/cards.ts';
import { NONE, opponent, type Side } from '../../env/board/side.ts';
import { bannerValue } from '../../env/combat/losses.ts';
import { waitingPieces } from '../../env/motion/entries.ts';
import { hiddenCards } from '../../env/play/deck.ts';
import { canBeOrdered } from '../../env/play/eligibility.ts';
import type { State } from '../../env/state/state.ts';
import { type Assessment, assess } from '../scripted/tactician/assessment.ts';
import { worthKeeping } from '../scripted/tactician/cards.ts';
import { dangerTo } from '../scripted/tactician/danger.ts';
import { gainOfOrder } from '../scripted/tactician/plans.ts';
import { leaderStance, unitStance } from '../scripted/tactician/stance.ts';

/** Fitted to the results of the tactician's games against itself, and to playouts of its first and other choices. */
const WORTH = {
  bannerNeeded: -0.56,
  /** Divided by the banners needed. */
  closeness: 1.1,
  unit: 0.235,
  /** By the blocks that a unit has left, for each banner that it would yield. */
  wear: [0, -0.22, -0.115, -0.055],
  wearPerDie: -0.004,
  mustFall: 0.1,
  leader: 0.47,
  unitStance: 0.15,
  leaderStance: 0.8,
  hand: 0.45,
  hiddenCard: 0.05,
  special: { order: 1.5, sweep: 0.7, strike: 0 },
  /** The side to play can still get out of danger. */
  dangerToMover: -0.35,
  dangerToWaiter: -0.55,
  /** Given back, since the enemy's best order counts that attack again. */
  worstDanger: 0.4,
  bestOrder: 0.33,
  /** Evens out the mean of the terms that only one side has. */
  waiting: 0.05,
};

/** A piece off the board counts for this much of one on it, since it needs a card to bring it on. It is not fitted. */
const WAITING_SHARE = 0.5;

function unitWorth(assessment: Assessment, unit: Unit): number {
  const { state } = assessment;
  const { closeDice, mustFall } = state.profile(unit);
  const blocks = Math.min(state.blocks(unit), WORTH.wear.length);
  const wear =
    (WORTH.wear[blocks] ?? 0) * bannerValue(state, unit) + WORTH.wearPerDie * closeDice * (WORTH.wear.length - blocks);
  const prize = mustFall && state.counter(mustFall) > 0 ? WORTH.mustFall : 0;
  return WORTH.unit + wear + prize + WORTH.unitStance * unitStance(assessment, unit, state.hexOf(unit));
}

/** Cards, special actions not yet used up, and pieces that have still to enter the board. */
function reserves(assessment: Assessment, side: Side): number {
  const { state } = assessment;
  let worth = WORTH.hiddenCard * hiddenCards(state, side);
  for (let card = 0; card < CARD_KINDS; card++)
    if (state.inHand(side, card) > 0) worth += WORTH.hand * state.inHand(side, card) * worthKeeping(assessment, card);
  for (const special of state.battle.specialActions)
    if (special.kind && special.isAvailable(state)) worth += WORTH.special[special.kind];
  for (const piece of waitingPieces(state))
    if (state.sideOf(piece) === side)
      worth += WAITING_SHARE * (state.battle.isLeader(piece) ? WORTH.leader : WORTH.unit);
  return worth;
}

/** What an order would gain a unit that is near enough to attack. */
function gainOfAttacker(assessment: Assessment, unit: Unit): number {
  const { state } = assessment;
  const profile = state.profile(unit);
  const isNear = assessment.walkToEnemy(state.hexOf(unit)) <= Math.max(frozenAttackMove(profile) + 1, profile.range);
  return isNear && canBeOrdered(state, unit) ? gainOfOrder(assessment, unit, PLAIN_ORDER) : 0;
}

function standing(state: State, side: Side, isMover: boolean): number {
  const { firstPiece, firstLeader, endPiece } = state.battle;
  // The tactician's measures are of the side whose turn it is.
  state.active = side;
  state.chooser = side;
  const assessment = assess(state);
  const needed = bannersNeeded(state, side);
  let worth = WORTH.bannerNeeded * needed + WORTH.closeness / needed + reserves(assessment, side);
  let most = 0;
  for (let unit = firstPiece[side]; unit < firstLeader[side]; unit++) {
    if (!state.isOnBoard(unit)) continue;
    const danger = dangerTo(assessment, unit, state.hexOf(unit), NONE, 1);
    worth += unitWorth(assessment, unit) + (isMover ? WORTH.dangerToMover : WORTH.dangerToWaiter) * danger;
    most = Math.max(most, isMover ? gainOfAttacker(assessment, unit) : danger);
  }
  for (let leader = firstLeader[side]; leader < endPiece[side]; leader++)
    if (state.isOnBoard(leader)) worth += WORTH.leader + WORTH.leaderStance * leaderStance(assessment, leader);
  return worth + (isMover ? WORTH.bestOrder * most : WORTH.worstDanger * most + WORTH.waiting);
}

/** The result that `seat` expects, from -1 to 1. It changes the state. */
export function appraise(state: State, seat: Side): number {
  const mover = state.active;
  const lead = standing(state, seat, seat === mover) - standing(state, opponent(seat), seat !== mover);
  // A lead is worth less the more dice are still to be rolled.
  return Math.tanh(lead / Math.sqrt(bannersNeeded(state, seat) + bannersNeeded(state, opponent(seat))));
}
