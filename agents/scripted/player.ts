// What the scripted players share: naming the pending decision, and taking the option with the best score.
import type { Battle } from '../../env/battle/battle.ts';
import { perBattle } from '../../env/battle/per-battle.ts';
import { InputError } from '../../env/errors.ts';
import type { Agent, View } from '../../env/game/view.ts';
import type { Rng } from '../../env/random.ts';
import { type Action, type Choice, turnedFor } from '../../env/state/actions.ts';
import { State } from '../../env/state/state.ts';
import type { Step } from '../../env/state/step.ts';

export interface ScriptedAgent extends Agent {
  /** Changes whenever any move does. */
  version: number;
  act(view: View, rng: Rng): Action;
}

/** The decision that each step puts. A special rule's steps go by the rule's name and their own. */
const DECISIONS = {
  card: 'card',
  order: 'order',
  commander: 'commander',
  rally: 'rally',
  moves: 'mover',
  move: 'move',
  via: 'via',
  battles: 'attacker',
  target: 'target',
  'second-shot': 'target',
  respond: 'response',
  'battle-back': 'battleBack',
  flags: 'flags',
  evade: 'withdrawal',
  retreat: 'withdrawal',
  'leader-evade': 'leaderEvasion',
  advance: 'advance',
  'extra-hex': 'extraHex',
  'bonus-attack': 'bonusTarget',
  rampage: 'trampling',
  crush: 'trampling',
  'ambush ambush': 'release',
  'ambush enter': 'entry',
  'compulsory-charge move': 'move',
  'free-attacks free-attacks': 'freeAttacker',
  'free-attacks target': 'target',
  'held-back release': 'release',
  'parry parry': 'parry',
  'pilum throw': 'throw',
  'pilum-volley volley': 'volley',
  'ruse ruse': 'ruse',
  'spike spike': 'spike',
  'sweep sweep': 'sweeper',
  'tempers battle-back': 'battleBack',
} as const;

/** Gives an option, and may leave the score of each in `scores`. The state is a copy, and may be changed at will. */
export type Decider = (state: State, scores?: Float64Array) => Choice;
export type Style = Record<(typeof DECISIONS)[keyof typeof DECISIONS], Decider>;

function deciderFor(style: Style, battle: Battle, { name, rule }: Step): Decider | undefined {
  const key = rule === undefined ? name : `${battle.rules.get(rule)?.rule} ${name}`;
  return style[DECISIONS[key as keyof typeof DECISIONS]];
}

export function countActions(name: string, { actionCount, side }: View): number {
  if (actionCount === 0) throw new InputError(`${name} was asked to act, but ${side} has no decision to make.`);
  return actionCount;
}

/** A decision that it does not know, such as a plug-in's, is answered at random. */
export function scriptedAgent(name: string, version: number, style: Style) {
  const workspaceOf = perBattle((battle) => ({
    scratch: new State(battle),
    deciders: battle.steps.map((step) => deciderFor(style, battle, step)),
  }));
  function decide(view: View, rng: Rng, scores?: Float64Array): Action {
    const { state } = view;
    const actionCount = countActions(name, view);
    if (actionCount === 1) return view.action(0);
    const { scratch, deciders } = workspaceOf(state.battle);
    const decider = deciders[state.step];
    return decider
      ? turnedFor(view.seat, decider(scratch.copyFrom(state), scores))
      : view.action(rng.below(actionCount));
  }
  return { name, version, decide, act: (view: View, rng: Rng) => decide(view, rng) };
}

export type Scorer<Position = State> = (position: Position, choice: Choice) => number;

/** Sums that are equal but for rounding must tie, or a choice would hang on the order in which they were added. */
export function beats(value: number, best: number): boolean {
  return value > best + 1e-9;
}

/** Ties go to the earlier option, since options come in the same order from either chair. */
export function bestOption<Position>(
  state: State,
  score: Scorer<Position>,
  position: Position,
  scores?: Float64Array,
): Choice {
  let best = state.option(0);
  let highest = -Infinity;
  for (let index = 0; index < state.optionCount; index++) {
    const choice = state.option(index);
    const value = score(position, choice);
    if (scores) scores[index] = value;
    if (beats(value, highest)) {
      highest = value;
      best = choice;
    }
  }
  return best;
}

export function byScore(score: Scorer): Decider {
  return (state, scores) => bestOption(state, score, state, scores);
}

export const firstOption: Decider = (state) => state.option(0);
export const lastOption: Decider = (state) => state.option(state.optionCount - 1);
