import * as z from 'zod';
import { compileBattle } from '../battle/compile.ts';
import { listOf, type Selector, selectorSchema } from '../battle/parameters.ts';
import { perBattle } from '../battle/per-battle.ts';
import type { Piece } from '../battle/profile.ts';
import { parameterSchema, type Rule, type Sentences } from '../battle/rule.ts';
import { members } from '../battle/rule-kit.ts';
import { select } from '../battle/selection.ts';
import { Wording } from '../battle/wording.ts';
import { CARD_NAMES, type CardName } from '../board/cards.ts';
import { LEADERS, UNITS } from '../board/types.ts';
import { InputError } from '../errors.ts';
import type { RuleEntry, Scenario } from '../scenario.ts';
import { capitalised, listed, titled } from '../text.ts';
import { findRule } from './registry.ts';

/** A rule entry as players are told it. */
export interface RuleWords {
  /** A heading, which entries of one kind may share. */
  title: string;
  /** What it does in this battle, in whole sentences. */
  text: string;
}

/** A special rule in force, with all that is needed to put it into words. */
export interface ExplainedRule extends RuleWords {
  /** What events, counters and special actions call it. */
  label: string;
  summary: string;
  /** Its parameters, defaults included. */
  terms: { name: string; meaning: string; value: unknown; isGiven: boolean; isSelector: boolean }[];
  /** Those that its first selector picks. */
  pieces: Piece[];
}

type Term = ExplainedRule['terms'][number];

const innerOf = (schema: z.core.$ZodType) =>
  schema instanceof z.ZodDefault || schema instanceof z.ZodOptional ? schema.unwrap() : schema;

function termsOf({ rule: name, id: _id, ref: _ref, optional: _optional, ...given }: RuleEntry): Term[] {
  const rule = findRule(name) as Rule;
  return Object.entries(parameterSchema(rule).parse(given)).map(([key, value]) => {
    const [schema, inner] = [rule.parameters[key], innerOf(rule.parameters[key])];
    const meaning = z.globalRegistry.get(schema)?.description ?? z.globalRegistry.get(inner)?.description ?? key;
    const isSelector = inner instanceof z.ZodObject && inner.shape === selectorSchema.shape;
    return { name: key, meaning, value, isGiven: key in given, isSelector };
  });
}

/** A selector's name tells what it picks among. */
const kindOf = ({ name }: Term) => (name === 'pieces' || name === 'leaders' ? name : 'units');
const KINDS = { pieces: UNITS | LEADERS, leaders: LEADERS, units: UNITS };

function valueText(value: unknown, words: Wording): string {
  if (Array.isArray(value)) return listed(value.map((each) => valueText(each, words)));
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (value === 'south' || value === 'north') return words.army(value);
  if (CARD_NAMES.includes(value as CardName)) return words.cards(value as CardName);
  if (typeof value !== 'object' || value === null) return String(value).replace(/(?<=\w)-/g, ' ');
  return listed(Object.entries(value).map((pair) => pair.map((part) => valueText(part, words)).join(' ')));
}

/** For a rule that does not word its entries: its summary, then each parameter with what its schema says of it. */
function plainSentences({ summary = '' }: Rule, terms: Term[], words: Wording): Sentences {
  const told = terms.map((term) => {
    if (term.value === undefined) return false;
    const [, label, rest = ''] = /^(.*?)[.?]?(?:[.?] (.*))?$/s.exec(term.meaning) as string[];
    const value = term.isSelector ? words[kindOf(term)](term.value as Selector) : valueText(term.value, words);
    return `${label}: ${value}. ${rest}`.trim();
  });
  return [summary.replaceAll('`', ''), ...told];
}

/** Words an entry of the scenario, whether or not it is in force. */
export function describeRule(scenario: Scenario, entry: RuleEntry): RuleWords {
  const rule = findRule(entry.rule);
  if (!rule) throw new InputError(`There is no rule "${entry.rule}". If a plug-in gives it, load that first.`);
  const words = new Wording(scenario);
  const terms = termsOf(entry);
  const parameters = Object.fromEntries(terms.map(({ name, value }) => [name, value]));
  const sentences = rule.describe?.(parameters, words) ?? plainSentences(rule, terms, words);
  // An id that different rules share names their switch, and none of them.
  const isSwitch = scenario.rules?.some((other) => other.id === entry.id && other.rule !== entry.rule);
  return {
    title: words.title(entry.id === undefined || isSwitch ? entry.rule : entry.id),
    text: listOf(sentences)
      .flatMap((sentence) => (sentence ? capitalised(String(sentence)) : []))
      .join(' '),
  };
}

const explained = perBattle(({ scenario, rules, profiles }): ExplainedRule[] =>
  [...rules].map(([label, entry]) => {
    const terms = termsOf(entry);
    const first = terms.find(({ isSelector }) => isSelector);
    const pieces = first ? members(select(profiles, first.value as Selector, KINDS[kindOf(first)])) : [];
    return { label, ...describeRule(scenario, entry), summary: (findRule(entry.rule) as Rule).summary, terms, pieces };
  }),
);

/** Describes each special rule that is in force in the battle. */
export function explainRules(scenario: Scenario): ExplainedRule[] {
  return explained(compileBattle(scenario)).map((rule) => ({ ...rule }));
}

/** The heading of the entry that events, counters or special actions call by this label. */
export function ruleTitle(scenario: Scenario, label: string): string {
  return explained(compileBattle(scenario)).find((rule) => rule.label === label)?.title ?? titled(label);
}
