// A plan as the real game would be asked it. There no piece stays, and a decision with one option is made for the player.
import { applyChoice } from '../../env/play/machine.ts';
import type { Choice } from '../../env/state/actions.ts';
import type { State } from '../../env/state/state.ts';
import type { Plan } from './beam.ts';
import { isAtRest, isForced, NOTHING, openDecision, STAY } from './driver.ts';

function lineOf(plan: Plan): Plan[] {
  return plan.earlier ? [...lineOf(plan.earlier), plan] : [plan];
}

const withoutStays = (plan: Plan) => lineOf(plan).filter(({ second }) => second !== STAY);

export const firstChoiceOf = (plan: Plan): Choice => withoutStays(plan)[0].first;

/** Gives what `read` makes of each decision on the way, in the position where it is asked. */
export function alongPlan<Item>(root: State, plan: Plan, read: (state: State, choice: Choice) => Item): Item[] {
  const state = root.clone();
  const items: Item[] = [];
  function take(choice: Choice): void {
    if (state.optionCount > 1 || state.askAlways) items.push(read(state, choice));
    applyChoice(state, choice);
  }
  for (const [place, { first, second }] of withoutStays(plan).entries()) {
    for (openDecision(state); place > 0 && isForced(state) && !isAtRest(state); openDecision(state))
      take(state.option(0));
    take(first);
    if (second === NOTHING) continue;
    openDecision(state);
    take(second);
  }
  return items;
}
