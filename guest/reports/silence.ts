// What the player may have chosen without a word, which the next report then shows.
import { ACCEPT, type Choice, DECLINE, DONE, STAND, STRIKE_BACK } from '../../env/state/actions.ts';
import type { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import type { Report } from '../protocol/messages.ts';
import { optionsOf, withChoice } from '../turn/script.ts';
import { Stop } from '../turn/stop.ts';

/** The steps in which the player may do whatever his orders allow. */
export const FREE_STEPS: readonly number[] = [STEP.moves, STEP.battles, STEP.endTurn];

/** Questions that only decide who is ordered, so that a move or an attack answers them. */
const ORDERING_QUESTIONS = ['release', 'volley'];

/** The likeliest comes first. */
function silentChoices(state: State, next: Report | undefined): Choice[] {
  const options = optionsOf(state);
  if (state.step === STEP.flags) {
    const counts = options.toReversed();
    return next?.type === 'move' ? counts : counts.slice(0, 1);
  }
  if (next?.type === 'dice') {
    if (options.includes(STRIKE_BACK) && typeof next.faces[0] === 'string') return [STRIKE_BACK];
    if (options.length === 1 && (state.step === STEP.rampage || state.step === STEP.crushChecks)) return options;
  }
  const passes = options.filter((choice) => choice === DONE || choice === DECLINE || choice === STAND);
  // An entry shows that the force was called.
  if (next?.type === 'enter' && state.battle.steps[state.step].name === 'ambush') return [ACCEPT, ...passes];
  const isDeed = next?.type === 'move' || next?.type === 'attack' || next?.type === 'order';
  return isDeed && ORDERING_QUESTIONS.includes(state.battle.steps[state.step].name) ? [...passes, ACCEPT] : passes;
}

/** This stop, and each that the player could have reached from it in silence. */
export function* silentStops(stop: Stop, next?: Report): Generator<Stop> {
  yield stop;
  if (stop.need !== 'player') return;
  for (const choice of silentChoices(stop.state, next)) {
    const later = new Stop(withChoice(stop.script, choice));
    // Never past a choice of the bot, even a forced one: what is accepted must not depend on its hand.
    if (later.actions.length === stop.actions.length) yield* silentStops(later, next);
  }
}
