// What the scripted players share: naming the pending decision, and taking the option with the best score.
import type { Battle } from '../../env/battle/battle.ts';
import { perBattle } from '../../env/battle/per-battle.ts';
import { InputError } from '../../env/errors.ts';
import type { Agent, View } from '../../env/game/view.ts';
import type { Rng } from '../../env/random.ts';
import { type Action, type Choice, turnedFor } from '../../env/state/actions.ts';
import { MAX_OPTIONS } from '../../env/state/layout.ts';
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

/** Gives one of the options on offer. The state is a copy of the view's, and may be changed at will. */
export type Decider = (state: State) => Choice;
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
export function scriptedAgent(name: string, version: number, style: Style): ScriptedAgent {
  const deskFor = perBattle((battle) => ({
    scratch: new State(battle),
    deciders: battle.steps.map((step) => deciderFor(style, battle, step)),
  }));
  return {
    name,
    version,
    act(view, rng) {
      const { state } = view;
      const actionCount = countActions(name, view);
      if (actionCount === 1) return view.action(0);
      const { scratch, deciders } = deskFor(state.battle);
      const decide = deciders[state.step];
      return decide ? turnedFor(view.seat, decide(scratch.copyFrom(state))) : view.action(rng.below(actionCount));
    },
  };
}

export type Scorer = (state: State, choice: Choice) => number;

/** Sums that are equal but for rounding must tie, or a choice would hang on the order in which they were added. */
export function beats(value: number, best: number): boolean {
  return value > best + 1e-9;
}

/** By option: the scores that `bestOption` last compared. */
export const lastScores = new Float64Array(MAX_OPTIONS);

/** Ties go to the earlier option, since options come in the same order from either chair. */
export function bestOption(state: State, score: Scorer): Choice {
  let best = state.option(0);
  let highest = -Infinity;
  for (let index = 0; index < state.optionCount; index++) {
    const choice = state.option(index);
    const value = score(state, choice);
    lastScores[index] = value;
    if (beats(value, highest)) {
      highest = value;
      best = choice;
    }
  }
  return best;
}

export function byScore(score: Scorer): Decider {
  return (state) => bestOption(state, score);
}

export const firstOption: Decider = (state) => state.option(0);
export const lastOption: Decider = (state) => state.option(state.optionCount - 1);
