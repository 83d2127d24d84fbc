// Answers to the enemy's attacks.
import type { Unit } from '../../../env/battle/profile.ts';
import { FLAG } from '../../../env/board/faces.ts';
import { OFF_BOARD } from '../../../env/board/hex.ts';
import { NONE } from '../../../env/board/side.ts';
import { escapeDice } from '../../../env/combat/dice-count.ts';
import { flagsToAnswer, retreatLength } from '../../../env/combat/flags.ts';
import { ATTACK, BATTLE_BACK, BONUS_ATTACK, FIRST_STRIKE, LEADER_SPENT } from '../../../env/combat/kinds.ts';
import { helmetChance } from '../../../env/combat/odds.ts';
import { hitsShowing, planRoll } from '../../../env/combat/roll.ts';
import { frozenFlagsWithstood } from '../../../env/combat/support.ts';
import { searchEvasions, searchRetreats } from '../../../env/motion/escape-routes.ts';
import { recallRoutes } from '../../../env/motion/route-step.ts';
import { NO_TRAIL, routes } from '../../../env/motion/routes.ts';
import { ACCEPT, DECLINE, EVADE, IGNORE, LEAVE_BOARD, STAND } from '../../../env/state/actions.ts';
import type { State } from '../../../env/state/state.ts';
import type { Decider } from '../player.ts';
import { priced, surveyed } from './deciding.ts';
import { evasionValue, harmOf, lastRoll, meleeValue, owedAttackWorth, rampageHarm, retreatRoom } from './exchange.ts';
import { bestRoute, NO_ATTACK, valueAt } from './plans.ts';
import { WEIGHTS } from './weights.ts';
import { lossOf } from './worth.ts';

/** How much better off the unit would be at the best end of the routes just searched than where it is. */
function gainOfLeaving(state: State, unit: Unit): number {
  return bestRoute(state, unit, -Infinity) - valueAt(state, unit, state.hexOf(unit), NO_ATTACK) - WEIGHTS.standingFirm;
}

export const response = surveyed((state, choice) => {
  const { piece: attacker, target: defender, kind } = state;
  if (choice === STAND) return -meleeValue(state, attacker, defender, kind);
  if (choice === EVADE) {
    searchEvasions(state, defender);
    const relief = gainOfLeaving(state, defender) + owedAttackWorth(state, state.active) / 2;
    return relief - evasionValue(state, attacker, defender, kind);
  }
  const harm = harmOf(state, attacker, defender, kind);
  return harmOf(state, defender, attacker, FIRST_STRIKE) - lastRoll.holds * harm - WEIGHTS.keepFirstStrike;
});

/** It is declined only when a rampage would do more harm than the hits. */
export const battleBack = priced((state, choice) =>
  choice === DECLINE ? 0 : harmOf(state, state.target, state.piece, BATTLE_BACK),
);

export const flags = surveyed((state, choice) => {
  const { piece: unit, target: roller, kind } = state;
  const length = retreatLength(state, unit, roller, flagsToAnswer(state) - (choice - IGNORE));
  const room = retreatRoom(state, unit, length);
  const loss = lossOf(state, unit, length - room) + (length > 0 ? rampageHarm(state, unit) : 0);
  if (length - room >= state.blocks(unit)) return -Infinity;
  if (room > 0) {
    searchRetreats(state, unit, length);
    return gainOfLeaving(state, unit) - loss;
  }
  const mayReply = (kind === ATTACK || kind === BONUS_ATTACK) && !state.struckFirst && state.isOnBoard(roller);
  return (mayReply ? harmOf(state, unit, roller, BATTLE_BACK) : 0) - loss;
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

export const leaderEvasion = surveyed((state, choice) => {
  const leader = state.piece;
  const risk = riskOnTheWay(state, choice === LEAVE_BOARD ? OFF_BOARD : choice) * lossOf(state, leader, 1);
  return (choice === LEAVE_BOARD ? -WEIGHTS.leaderStake : valueAt(state, leader, choice, NO_ATTACK)) - risk;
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
