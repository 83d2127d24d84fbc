// Ranks a front end's options. The agent picks among those that our rules allow too, and the estimates place all the others.
import { fingerprint } from '../../agents/search/memo.ts';
import { NONE, parseSide } from '../../env/board/side.ts';
import { InputError } from '../../env/errors.ts';
import { deriveSeed, Rng } from '../../env/random.ts';
import { type Choice, DONE } from '../../env/state/actions.ts';
import type { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import type { Bot } from '../bot.ts';
import type { Advice, Option, Question } from '../protocol/advice.ts';
import { optionsOf } from '../turn/script.ts';
import { logitsOf, type Weighed } from './estimate.ts';
import { followUp, keyOf, lineFinder, linesAt, opened } from './lines.ts';
import { optionOf, readOption } from './proposals.ts';

interface Entrant extends Weighed {
  index: number;
  logit: number;
}

/** The choices that would carry a line on, once so many are taken. Orders may be given in any order. */
function nextChoices(state: State, { proposal, choices = [] }: Entrant, taken: Choice[]): Choice[] {
  const isSet = proposal.type === 'orders' && state.step !== STEP.commander;
  const left = isSet
    ? choices.filter((choice) => !taken.includes(choice))
    : choices.slice(taken.length, taken.length + 1);
  return left.length > 0 ? left : [DONE];
}

/** Lets the agent make one choice after another, until one entrant is left. They come best first, which settles any tie. */
async function agentsPick(bot: Bot, decision: State, entrants: Entrant[], rng: Rng): Promise<Entrant | undefined> {
  const taken: Choice[] = [];
  let live = entrants;
  for (let next: State | undefined = decision; next && live.length > 1; ) {
    const state: State = next;
    const wanted = new Set(live.flatMap((entrant) => nextChoices(state, entrant, taken)));
    const allowed = optionsOf(state).filter((choice) => wanted.has(choice));
    const choice = allowed.length > 0 ? await bot.ask(state, allowed, rng) : undefined;
    if (choice === undefined) break;
    live = live.filter((entrant) => nextChoices(state, entrant, taken).includes(choice));
    taken.push(choice);
    next = followUp(state, choice);
  }
  return live[0];
}

const actorOf = ({ proposal }: Entrant) => ('piece' in proposal ? proposal.piece : NONE);

/**
 * The agent never saw what our rules forbid. Such an option beats its pick by a better estimate than the pick's, and than
 * that of anything else which the same piece could do: those the agent did see, and passed over.
 */
function outranks(foreign: Entrant, pick: Entrant, legal: Entrant[]): boolean {
  const rivals = legal.filter((entrant) => entrant === pick || actorOf(entrant) === actorOf(foreign));
  return rivals.every(({ logit }) => foreign.logit > logit);
}

function ownOptions(decision: State, { decision: name }: Question): Option[] {
  const proposals = new Map(linesAt(decision).map(({ proposal }) => [keyOf(proposal), proposal]));
  if (proposals.size === 0)
    throw new InputError(`By this battle's rules the bot has no "${name}" to decide here. Give your own "options".`);
  return [...proposals.values()].map((proposal) => optionOf(decision, proposal));
}

const rounded = (number: number) => Math.round(1e4 * number) / 1e4 || 0;

/** `state` is the question's position, as `readMoment` gives it. */
export async function advise(state: State, question: Question, bot: Bot): Promise<Advice> {
  const side = parseSide(question.bot);
  const decision = opened(state);
  if (decision.chooser !== side) decision.clearOptions();
  const options = question.options ?? ownOptions(decision, question);
  const lineOf = lineFinder(decision);
  const weighed = options.map((option, index) => {
    const proposal = readOption(state, side, option, index);
    return { proposal, choices: lineOf(proposal) };
  });
  const logits = logitsOf(bot.estimate, state, side, weighed);
  const isUnknown = ({ proposal }: Weighed) => Number(proposal.type === 'unknown');
  const entrants = weighed
    .map((option, index): Entrant => ({ ...option, index, logit: logits[index] }))
    .sort((one, other) => isUnknown(one) - isUnknown(other) || other.logit - one.logit);

  // Each position has a stream of its own. A search would otherwise share one turn's time among all questions.
  const rng = new Rng(deriveSeed(question.seed ?? 0, 'advise', fingerprint(decision)));
  const legal = entrants.filter(({ choices }) => choices);
  const pick = await agentsPick(bot, decision, legal, rng);
  const beatsPick = (entrant: Entrant) =>
    !entrant.choices && !isUnknown(entrant) && (!pick || outranks(entrant, pick, legal));
  const first = entrants.find(beatsPick) ?? pick ?? entrants[0];

  const ranked = [{ ...first, logit: entrants[0].logit }, ...entrants.filter((entrant) => entrant !== first)].map(
    ({ index, logit, choices, proposal }) => ({
      index,
      option: options[index],
      value: rounded(Math.tanh(logit)),
      winChance: rounded((1 + Math.tanh(logit)) / 2),
      legal: choices !== undefined,
      ...(proposal.type === 'unknown' && { note: proposal.note }),
    }),
  );
  return { ok: true, ranked, winChance: ranked[0].winChance };
}
