// Answers to the enemy's attacks.
import { frozenFlagsWithstood, retreatRoom } from '../../../env/analysis/retreats.ts';
import type { Unit } from '../../../env/battle/profile.ts';
import { FLAG } from '../../../env/board/faces.ts';
import { OFF_BOARD } from '../../../env/board/hex.ts';
import { NONE } from '../../../env/board/side.ts';
import { escapeDice } from '../../../env/combat/dice-count.ts';
import { flagsToAnswer, retreatLength } from '../../../env/combat/flags.ts';
import { ATTACK, BATTLE_BACK, BONUS_ATTACK, FIRST_STRIKE, LEADER_SPENT } from '../../../env/combat/kinds.ts';
import { helmetChance } from '../../../env/combat/odds.ts';
import { hitsShowing, planRoll } from '../../../env/combat/roll.ts';
import { searchEvasions, searchRetreats } from '../../../env/motion/escape-routes.ts';
import { recallRoutes } from '../../../env/motion/route-step.ts';
import { NO_TRAIL, routes } from '../../../env/motion/routes.ts';
import { ACCEPT, DECLINE, EVADE, IGNORE, LEAVE_BOARD, STAND } from '../../../env/state/actions.ts';
import type { State } from '../../../env/state/state.ts';
import type { Decider } from '../player.ts';
import { type Assessment, assessed, priced } from './assessment.ts';
import { evasionValue, harmOf, meleeValue, owedAttackWorth, rampageHarm } from './exchange.ts';
import { bestRoute, NO_ATTACK, valueAt } from './plans.ts';
import { WEIGHTS } from './weights.ts';

/** How much better off the unit would be at the best end of the routes just searched than where it is. */
function gainOfLeaving(assessment: Assessment, unit: Unit): number {
  const { state } = assessment;
  return (
    bestRoute(assessment, unit, -Infinity) -
    valueAt(assessment, unit, state.hexOf(unit), NO_ATTACK) -
    WEIGHTS.standingFirm
  );
}

export const response = assessed((assessment, choice) => {
  const { state } = assessment;
  const { piece: attacker, target: defender, kind } = state;
  if (choice === STAND) return -meleeValue(assessment, attacker, defender, kind);
  if (choice === EVADE) {
    searchEvasions(state, defender);
    const relief = gainOfLeaving(assessment, defender) + owedAttackWorth(state, state.active) / 2;
    return relief - evasionValue(assessment, attacker, defender, kind);
  }
  const harm = harmOf(assessment, attacker, defender, kind);
  return harmOf(assessment, defender, attacker, FIRST_STRIKE) - assessment.holds * harm - WEIGHTS.keepFirstStrike;
});

/** It is declined only when a rampage would do more harm than the hits. */
export const battleBack = priced((prices, choice) =>
  choice === DECLINE ? 0 : harmOf(prices, prices.state.target, prices.state.piece, BATTLE_BACK),
);

export const flags = assessed((assessment, choice) => {
  const { state } = assessment;
  const { piece: unit, target: roller, kind } = state;
  const length = retreatLength(state, unit, roller, flagsToAnswer(state) - (choice - IGNORE));
  const room = retreatRoom(state, unit, length);
  const loss = assessment.lossOf(unit, length - room) + (length > 0 ? rampageHarm(assessment, unit) : 0);
  if (length - room >= state.blocks(unit)) return -Infinity;
  if (room > 0) {
    searchRetreats(state, unit, length);
    return gainOfLeaving(assessment, unit) - loss;
  }
  const mayReply = (kind === ATTACK || kind === BONUS_ATTACK) && !state.struckFirst && state.isOnBoard(roller);
  return (mayReply ? harmOf(assessment, unit, roller, BATTLE_BACK) : 0) - loss;
});

/** The chance, roughly, that a leader dies on the safest way to a hex: each enemy or marsh on it rolls at him. */
function riskOnTheWay(state: State, hex: number): number {
  recallRoutes(state);
  let fewest = Infinity;
  for (let end = 0; end < routes.endCount; end++) {
    const node = routes.ends[end];
    if (routes.hex[node] !== hex) continue;
    let safety = 1;
    for (let trail = routes.trail[node]; trail !== NO_TRAIL; trail = routes.earlierTrail[trail]) {
      const enemy = state.unitAt(routes.waypoint[trail]);
      const isEnemy = enemy !== NONE && state.sideOf(enemy) !== state.chooser;
      safety *= 1 - helmetChance(isEnemy ? escapeDice(state, enemy, state.piece) : 1);
    }
    fewest = Math.min(fewest, 1 - safety);
  }
  return fewest;
}

export const leaderEvasion = assessed((assessment, choice) => {
  const { state } = assessment;
  const leader = state.piece;
  const risk = riskOnTheWay(state, choice === LEAVE_BOARD ? OFF_BOARD : choice) * assessment.lossOf(leader, 1);
  return (choice === LEAVE_BOARD ? -WEIGHTS.leaderStake : valueAt(assessment, leader, choice, NO_ATTACK)) - risk;
});

function blocksLostToFlags(state: State, circumstances: number): number {
  const { piece: unit, target: roller, kind } = state;
  const ignored = frozenFlagsWithstood(state, unit, roller, kind, circumstances);
  const length = retreatLength(state, unit, roller, Math.max(0, state.showing(FLAG) - ignored));
  return length - retreatRoom(state, unit, length);
}

/** It saves the block, unless the flag that it must then take would cost as much. */
export const parry: Decider = (state) => {
  const { piece: unit, target: roller, kind } = state;
  const roll = planRoll(state, roller, unit, kind);
  const hits = hitsShowing(state, roll);
  if (hits >= state.blocks(unit)) return ACCEPT;
  return blocksLostToFlags(state, LEADER_SPENT) > blocksLostToFlags(state, 0) ? DECLINE : ACCEPT;
};
