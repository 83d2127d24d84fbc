import * as z from 'zod';
import type { RuleKit } from './rule-kit.ts';
import type { Wording } from './wording.ts';

export type Sentences = string | (string | false | undefined)[];

/** A special rule: a name, parameters, and what it does to a battle. */
export interface Rule<Shape extends z.ZodRawShape = z.ZodRawShape> {
  name: string;
  /** What it does, for the reference page and for editors. */
  summary: string;
  /** What `acies balance` counts as one firing. */
  fires?: string;
  /** Another rule that must be in force too. */
  needs?: string;
  parameters: Shape;
  /** Parameters that show its use. */
  example?: Record<string, unknown>;
  /** One entry as a player would tell it: a sentence, or a list of them in which any that is false or empty is left out. */
  describe?(parameters: z.output<z.ZodObject<Shape>>, words: Wording): Sentences;
  apply(parameters: z.output<z.ZodObject<Shape>>, kit: RuleKit): void;
}

/** Returns the rule as it is. It lets TypeScript infer the parameters of `apply`. */
export function defineRule<Shape extends z.ZodRawShape>(rule: Rule<Shape>): Rule {
  return rule as Rule;
}

const schemas = new WeakMap<Rule, z.ZodObject>();

export function parameterSchema(rule: Rule): z.ZodObject {
  if (!schemas.has(rule)) schemas.set(rule, z.strictObject(rule.parameters));
  return schemas.get(rule) as z.ZodObject;
}

/** Something wrong in a scenario, and the keys that lead to it. */
export interface Problem {
  path: PropertyKey[];
  message: string;
}
