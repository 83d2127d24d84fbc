// Actions that the front end has forbidden the bot. A veto lasts for the turn, so that the bot does not ask again at once.
import { InputError } from '../../env/errors.ts';
import { legalChoice } from '../../env/game/legal.ts';
import type { Choice } from '../../env/state/actions.ts';
import type { State } from '../../env/state/state.ts';
import { fold } from '../../scenarios/words.ts';
import { followUp } from '../advice/lines.ts';
import { isSelection } from '../reports/offers.ts';
import { optionsOf, type Script } from './script.ts';
import { Stop } from './stop.ts';

/** The same choice by the same piece in the same kind of decision. */
const vetoOf = ({ step, piece, target }: State, choice: Choice) => `${step} ${piece} ${target} ${choice}`;

/** A piece is not selected once all that it could do is vetoed. */
export function allowedAt(state: State, vetoes: readonly string[]): Choice[] {
  const options = optionsOf(state);
  if (vetoes.length === 0) return options;
  return options.filter((choice) => {
    const next = isSelection(state, choice) && followUp(state, choice);
    return !vetoes.includes(vetoOf(state, choice)) && !(next && allowedAt(next, vetoes).length === 0);
  });
}

/** The place among an answer's actions of the one that a veto names. */
export function placeOfVetoed(actions: readonly string[], action: number | string): number {
  const places = [...actions.keys()].filter((place) =>
    typeof action === 'number' ? place === action : fold(actions[place]) === fold(action),
  );
  if (places.length === 1) return places[0];
  if (places.length > 1)
    throw new InputError(`The last answer has "${action}" more than once. Give its place: ${places.join(' or ')}.`);
  const listed = actions.length > 0 ? `Its actions are: ${actions.join(', ')}.` : 'The bot did nothing in it.';
  throw new InputError(`The last answer has no action ${JSON.stringify(action)}. ${listed}`);
}

/**
 * `script` ends at a decision of the bot, and `actions` lead from there to the vetoed one: it alone, or a selection and then it.
 * Undefined if the bot would have nothing left to choose.
 */
export function withVeto(script: Script, actions: readonly string[]): Script | undefined {
  const { state } = new Stop(script);
  const first = legalChoice(state, actions[0]);
  const at = actions.length === 1 ? state : isSelection(state, first) && followUp(state, first);
  if (!at) return undefined;
  const vetoes = [...script.vetoes, vetoOf(at, legalChoice(at, actions[actions.length - 1]))];
  return allowedAt(state, vetoes).length > 0 ? { ...script, vetoes } : undefined;
}
