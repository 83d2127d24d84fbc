import { NONE } from '../../board/side.ts';
import { enteringAmbush } from '../../motion/entries.ts';
import type { State } from '../../state/state.ts';
import { STEP } from '../../state/step.ts';
import { CONTEXT } from './layout.ts';

/** Which of the context's kinds of decision is pending, or NONE. A special rule's step is known by its verb. */
export function decisionOf(state: State): number {
  if (state.optionCount === 0) return NONE;
  switch (state.step) {
    case STEP.card:
      return CONTEXT.choosingCard;
    case STEP.sectionOrders:
    case STEP.troopOrders:
    case STEP.linkedOrders:
    case STEP.diceOrders:
    case STEP.commander:
    case STEP.rally:
      return CONTEXT.ordering;
    case STEP.moves:
      return CONTEXT.choosingMover;
    case STEP.move:
      return CONTEXT.moving;
    case STEP.battles:
      return CONTEXT.choosingAttacker;
    case STEP.respond:
      return CONTEXT.responding;
    case STEP.flags:
      return CONTEXT.flagged;
    case STEP.advance:
    case STEP.extraHex:
      return CONTEXT.advancing;
  }
  // Each way in is described as the unit that has come by it and is about to move on.
  if (enteringAmbush(state)) return CONTEXT.choosingMover;
  const { name, verb, route } = state.battle.steps[state.step];
  if (route) return verb === 'move' ? CONTEXT.moving : CONTEXT.withdrawing;
  if (name === 'battle-back') return CONTEXT.strikingBack;
  return verb === 'attack' ? CONTEXT.attacking : CONTEXT.otherDecision;
}
