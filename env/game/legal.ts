// The pending decision, in the numbers and words that agents use.
import { NOBODY, SIDE_NAMES } from '../board/side.ts';
import { InputError, messageOf } from '../errors.ts';
import type { Rng } from '../random.ts';
import { ACTION_COUNT, type Action, type Choice, describeChoice, SPECIAL, turnedFor } from '../state/actions.ts';
import type { State } from '../state/state.ts';
import type { Agent, View } from './view.ts';

/** Nothing but a result takes a game on from a roll, since it stands in mid-step. */
export function refuseAtRoll(state: State, refusal: string): void {
  if (state.chooser === NOBODY)
    throw new InputError(`The game is stopped before a roll, so ${refusal}. Call takeOutcome or rollDice first.`);
}

export function actionAt(state: State, index: number): Action {
  return turnedFor(state.chooser, state.option(index));
}

export function legalActionsOf(state: State): Action[] {
  const { chooser, optionCount } = state;
  const actions = new Array<Action>(optionCount);
  for (let index = 0; index < optionCount; index++) actions[index] = turnedFor(chooser, state.option(index));
  return actions;
}

function isAction(state: State, action: unknown): action is Action {
  return (
    Number.isInteger(action) &&
    (action as number) >= 0 &&
    (action as number) < SPECIAL + state.battle.specialActions.length
  );
}

export function describeAction(state: State, action: Action): string {
  if (state.isOver) throw new InputError('The game is over, so no action has a meaning.');
  refuseAtRoll(state, 'no action has a meaning');
  if (!isAction(state, action)) throw new InputError(`${String(action)} is not an action of this battle.`);
  return describeChoice(state, turnedFor(state.chooser, action));
}

/** Each legal action with its text. */
export function describeLegal(state: State): { action: Action; text: string }[] {
  return legalActionsOf(state).map((action) => ({ action, text: describeAction(state, action) }));
}

function refuse(state: State, action: unknown): never {
  if (state.isOver) throw new InputError('The game is over, and takes no more actions.');
  refuseAtRoll(state, 'it takes no action');
  const legal = describeLegal(state).map((each) => `${each.text} (${each.action})`);
  const named = isAction(state, action)
    ? `Action ${action} (${describeAction(state, action)}) is not legal`
    : typeof action === 'string'
      ? `"${action.slice(0, 80)}" is not a legal action`
      : `${String(action)} is not an action (a whole number below ${ACTION_COUNT}, or text)`;
  throw new InputError(`${named} for ${SIDE_NAMES[state.chooser]} now. The legal ones are: ${legal.join(', ')}.`);
}

/** The choice that an action stands for. Throws if it is not on offer. */
export function legalChoice(state: State, action: Action | string): Choice {
  if (typeof action === 'string') {
    const text = action.trim().toLowerCase().replace(/\s+/g, ' ');
    for (let index = 0; index < state.optionCount; index++)
      if (describeChoice(state, state.option(index)).toLowerCase() === text) return state.option(index);
  } else if (Number.isInteger(action) && action >= 0 && action < ACTION_COUNT) {
    const choice = turnedFor(state.chooser, action);
    if (state.isOffered(choice)) return choice;
  }
  return refuse(state, action);
}

/** The choice of an agent that must answer at once. Whatever goes wrong is reported under its name. */
export function choiceOf(game: State, agent: Agent, view: View, rng: Rng, role = 'opponent'): Choice {
  try {
    const action = agent.act(view, rng);
    if (!(action instanceof Promise)) return legalChoice(game, action);
    action.catch(() => {});
    throw new Error('It gave a promise, and there is no waiting for one here.');
  } catch (error) {
    throw new InputError(`The ${role} "${agent.name}" failed. ${messageOf(error)}`, { cause: error });
  }
}
