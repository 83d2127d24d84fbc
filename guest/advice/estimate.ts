// Puts the options of a decision on one scale, those that our rules allow and those that they do not.
import type { Side } from '../../env/board/side.ts';
import { type Choice, EVADE } from '../../env/state/actions.ts';
import type { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import { evading } from './lines.ts';
import type { Proposal } from './proposals.ts';

export interface Weighed {
  proposal: Proposal;
  /** How our own rules would carry it out, if they allow it. */
  choices: Choice[] | undefined;
}

/** A logit for each option. Its tanh is the result that the bot can expect. The state is not changed. */
export type Estimator = (state: State, bot: Side, options: Weighed[]) => number[];

/** An evasion's hex is named before the dice, so it is worth what evading is, less what the best hex would be better by. */
function withEvasions(estimate: Estimator, state: State, bot: Side, options: Weighed[], evasions: Weighed[]): number[] {
  const others = options.filter((option) => !evasions.includes(option));
  const evade: Weighed = { proposal: { type: 'choice', choice: EVADE }, choices: undefined };
  const [evaded, ...logits] = estimate(state, bot, [evade, ...others]);
  const byHex = estimate(
    evading(state),
    bot,
    evasions.map(({ proposal, choices }) => ({ proposal, choices: choices?.slice(1) })),
  );
  const best = Math.max(...byHex);
  return options.map((option) =>
    evasions.includes(option) ? evaded + byHex[evasions.indexOf(option)] - best : logits[others.indexOf(option)],
  );
}

/** An option that cannot be weighed gets the lowest logit of all. */
export function logitsOf(estimate: Estimator, state: State, bot: Side, options: Weighed[]): number[] {
  const known = options.filter(({ proposal }) => proposal.type !== 'unknown');
  const evasions = state.step === STEP.respond ? known.filter(({ proposal }) => proposal.type === 'move') : [];
  const weighed = known.length > 0 ? known : options.slice(0, 1);
  const logits =
    evasions.length > 0 ? withEvasions(estimate, state, bot, known, evasions) : estimate(state, bot, weighed);
  const byOption = new Map(known.map((option, place) => [option, logits[place]]));
  const lowest = Math.min(...logits);
  return options.map((option) => byOption.get(option) ?? lowest);
}
