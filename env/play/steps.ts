import { battles, secondShot, target } from '../combat/attacks.ts';
import { afterAttack, attackRoll, battleBack, endCombat, respond } from '../combat/close-combat.ts';
import { crushChecks, rampage } from '../combat/elephants.ts';
import { flags } from '../combat/flags.ts';
import { advance, bonusAttack, extraHex } from '../combat/momentum.ts';
import { applyRoll } from '../combat/strike.ts';
import { move, moves, secondMoves } from '../motion/moves.ts';
import { via } from '../motion/route-step.ts';
import { evade, leaderEvade, retreat } from '../motion/withdrawals.ts';
import { STEP, type Step } from '../state/step.ts';
import { carryOut } from './carry-out.ts';
import { commander, diceOrders, linkedOrders, rally, sectionOrders, troopOrders } from './orders.ts';
import { card, endTurn, startTurn } from './turn.ts';

// biome-ignore format: in the order of a turn
const BY_NAME: Record<keyof typeof STEP, Step> = {
  startTurn, card, carryOut,
  sectionOrders, troopOrders, linkedOrders, diceOrders, commander, rally,
  moves, move, via, secondMoves,
  battles, target, secondShot,
  respond, attackRoll, afterAttack, battleBack, endCombat, applyRoll,
  evade, flags, retreat, rampage, crushChecks, leaderEvade,
  advance, extraHex, bonusAttack,
  endTurn,
};

/** Gives every step the same fields in the same order, which keeps the engine's main loop quick. */
export function uniformStep({ name, run, choose, verb, leaderVerb, rule, route }: Step): Step {
  return { name, run, choose, verb, leaderVerb, rule, route };
}

/** By the numbers in `STEP`. */
export const STANDARD_STEPS: Step[] = [];
for (const [name, step] of Object.entries(BY_NAME)) STANDARD_STEPS[STEP[name as keyof typeof STEP]] = uniformStep(step);
