// What the special actions have in common: when they may be taken, and how often.

import type { SpecialAction } from '../battle/battle.ts';
import { anyOf } from '../battle/hooks.ts';
import { listOf, oneOrMore, whole, wordSchema } from '../battle/parameters.ts';
import type { RuleKit } from '../battle/rule-kit.ts';
import type { Wording } from '../battle/wording.ts';
import { NONE, type Side } from '../board/side.ts';

/** The parameters of a rule that limit how often, and when, its action may be used. */
export const useParameters = {
  uses: whole('How many times a game.', 1, 99, 1),
  fromTurn: whole("The first of the side's turns on which it is allowed.", 1, 999, 1),
  rest: whole("How many of the side's turns must pass between uses.", 0, 9, 0),
  notAfter: oneOrMore(wordSchema)
    .optional()
    .describe('Ids of special actions that it may not follow in the same turn.'),
};

interface Uses {
  uses: number;
  fromTurn: number;
  rest: number;
  notAfter?: string | string[];
}

/** A sentence on those limits. */
export function usesText({ uses, fromTurn, rest, notAfter }: Uses, words: Wording): string {
  const limits = [
    `${['once', 'twice'][uses - 1] ?? `${uses} times`} a game`,
    fromTurn > 1 && `from its turn ${fromTurn}`,
    uses > 1 && (rest > 0 ? `waiting ${words.count(rest, 'turn')} between uses` : 'once a turn'),
    notAfter && `and not after “${words.any(listOf(notAfter).map((id) => words.title(id)))}” in the same turn`,
  ];
  return `It may do so ${limits.filter(Boolean).join(', ')}.`;
}

/** Reports a reference to another entry, of the given rule if any, that the scenario has neither on nor off. */
export function checkReference(kit: RuleKit, id: string, about: unknown, rule?: string): void {
  const entries = (kit.battle.scenario.rules ?? []).filter((entry) => entry.rule === (rule ?? entry.rule));
  const ids = [...new Set(entries.map((entry) => entry.id ?? entry.rule))];
  const what = rule ? `"${rule}" entry` : 'entry';
  if (!ids.includes(id)) kit.problem(`No ${what} has the id "${id}". There are: ${ids.join(', ') || 'none'}.`, about);
}

/** The id that other entries know this one by. Unlike a label, it may be shared. */
export function idOf(kit: RuleKit, label: string): string {
  const entry = kit.battle.rules.get(label);
  return entry?.id ?? entry?.rule ?? label;
}

/** Gives a side a special action, within the limits that `useParameters` reads. */
export function addLimitedAction(
  kit: RuleKit,
  side: Side,
  { uses, fromTurn, rest, notAfter }: Uses,
  action: Omit<SpecialAction, 'name' | 'rule'>,
): void {
  const left = kit.counter('uses', side, uses, uses);
  const wait = rest > 0 ? kit.counter('wait', side, 0, rest + 1) : undefined;
  const excluding = listOf(notAfter);
  const excludes = (label: string) => label === kit.label || excluding.includes(idOf(kit, label));
  for (const id of listOf(notAfter)) checkReference(kit, id, notAfter);
  if (wait) {
    kit.hooks.turnEnded.push((state) => {
      if (state.active === side) state.setCounter(wait, state.counter(wait) - 1);
    });
  }
  kit.specialAction({
    ...action,
    isAvailable: (state) =>
      state.active === side &&
      state.counter(left) > 0 &&
      state.turnsOf(side) >= fromTurn &&
      !(wait && state.counter(wait) > 0) &&
      !state.battle.specialActions.some(
        ({ rule }, special) => (state.specialsTaken >> special) & 1 && excludes(rule),
      ) &&
      !(action.replacesCard && anyOf(kit.hooks.barsCard, state, NONE)) &&
      action.isAvailable(state),
    take(state) {
      state.setCounter(left, state.counter(left) - 1);
      if (wait) state.setCounter(wait, rest + 1);
      action.take(state);
    },
  });
}
