import * as z from 'zod';
import { compileBattle } from '../battle/compile.ts';
import { type Selector, selectorSchema } from '../battle/parameters.ts';
import type { Piece } from '../battle/profile.ts';
import { parameterSchema, type Rule } from '../battle/rule.ts';
import { members } from '../battle/rule-kit.ts';
import { select } from '../battle/selection.ts';
import { LEADERS, UNITS } from '../board/types.ts';
import type { Scenario } from '../scenario.ts';
import { findRule } from './registry.ts';

/** A special rule in force, with all that is needed to put it into words. */
export interface ExplainedRule {
  /** What events, counters and special actions call it. */
  label: string;
  summary: string;
  /** Its parameters, defaults included. */
  terms: { name: string; meaning: string; value: unknown; isGiven: boolean; isSelector: boolean }[];
  /** Those that its first selector picks. */
  pieces: Piece[];
}

const innerOf = (schema: z.core.$ZodType) =>
  schema instanceof z.ZodDefault || schema instanceof z.ZodOptional ? schema.unwrap() : schema;

/** Describes each special rule that is in force in the battle. */
export function explainRules(scenario: Scenario): ExplainedRule[] {
  const { rules, profiles } = compileBattle(scenario);
  return [...rules].map(([label, { rule: name, id: _id, ref: _ref, optional: _optional, ...given }]) => {
    const rule = findRule(name) as Rule;
    const terms = Object.entries(parameterSchema(rule).parse(given)).map(([key, value]) => {
      const [schema, inner] = [rule.parameters[key], innerOf(rule.parameters[key])];
      const meaning = z.globalRegistry.get(schema)?.description ?? z.globalRegistry.get(inner)?.description ?? key;
      const isSelector = inner instanceof z.ZodObject && inner.shape === selectorSchema.shape;
      return { name: key, meaning, value, isGiven: key in given, isSelector };
    });
    const first = terms.find(({ isSelector }) => isSelector);
    const among = first?.name === 'pieces' ? UNITS | LEADERS : first?.name === 'leaders' ? LEADERS : UNITS;
    const pieces = first ? members(select(profiles, first.value as Selector, among)) : [];
    return { label, summary: rule.summary, terms, pieces };
  });
}
