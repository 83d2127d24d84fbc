// Looking inside zod schemas, which drive the reader and the generator as well as the checks.
import type * as z from 'zod';

export type Schema = z.core.$ZodType;
export type Definition = z.core.$ZodTypes['_zod']['def'];

export function definitionOf(schema: Schema): Definition {
  return schema._zod.def as Definition;
}

/** The schema under any `optional` and `default`. */
export function unwrap(schema: Schema): Schema {
  const definition = definitionOf(schema);
  return 'innerType' in definition ? unwrap(definition.innerType) : schema;
}

export function isRequired(schema: Schema): boolean {
  return schema._zod.optin === undefined;
}

export function isWhole(schema: Schema): boolean {
  return 'format' in definitionOf(schema);
}

/** The values of an enum or a literal. */
export function choicesOf(schema: Schema): unknown[] {
  return [...(schema._zod.values ?? [])];
}

/** The bounds of a number, or of the length of a list or a text. */
export function rangeOf(schema: Schema): { min: number; max: number } {
  const range = { min: -Infinity, max: Infinity };
  for (const { _zod } of schema._zod.def.checks ?? []) {
    const check = _zod.def as z.core.$ZodChecks['_zod']['def'];
    if (check.check === 'greater_than') range.min = Number(check.value);
    else if (check.check === 'less_than') range.max = Number(check.value);
    else if (check.check === 'min_length') range.min = check.minimum;
    else if (check.check === 'max_length') range.max = check.maximum;
    else if (check.check === 'length_equals') range.min = range.max = check.length;
  }
  return range;
}
