import * as z from 'zod';
import { choicesOf, definitionOf, isRequired, rangeOf, type Schema, unwrap } from '../shapes.ts';
import { nearest, recognise, suggest } from '../words.ts';
import { type FileProblem, isMapping, type Path, quote } from './problems.ts';
import { expectation, unknownChoice } from './wording.ts';

const YES = /^(true|yes|on|y)$/i;
const NO = /^(false|no|off|n)$/i;

/** What was typed, as the kind of value that the schema wants. */
function coerce(schema: Schema, text: string): unknown {
  switch (definitionOf(schema).type) {
    case 'number':
      return /^[+-]?\d+(\.\d*)?$/.test(text) ? Number(text) : text;
    case 'boolean':
      return YES.test(text) ? true : NO.test(text) ? false : text;
    case 'enum':
    case 'literal': {
      const choices = choicesOf(schema);
      if (typeof choices[0] === 'number') return Number(text);
      return recognise(text, choices.map(String)) ?? text;
    }
    default:
      return text;
  }
}

/** One value stands for a list of one. A text may also hold several, apart by commas or, if hexes, by spaces. */
function asList(value: unknown, item: Schema): unknown[] {
  if (Array.isArray(value) && !choicesOf(item).includes('A1')) return value;
  const apart = choicesOf(item).includes('A1') ? /[,;]|(?<=\d)\s+/ : ',';
  const split = (one: unknown) => (typeof one === 'string' ? one.split(apart).filter((part) => part.trim()) : [one]);
  return [value].flat().flatMap(split);
}

const isBlank = (value: unknown) =>
  value === undefined || value === null || (typeof value === 'string' && !value.trim());

/**
 * Reads what a person wrote against a schema, forgiving case, spacing and the like, and notes every problem.
 * What it cannot read becomes its best guess, or else undefined, so that later checks can still run.
 */
export class Reader {
  readonly problems: FileProblem[] = [];

  read(wrapped: Schema, value: unknown, path: Path = []): unknown {
    const schema = unwrap(wrapped);
    const definition = definitionOf(schema);
    switch (definition.type) {
      case 'object':
        return this.readMapping(definition.shape, value, path);
      case 'record': {
        const keys = choicesOf(definition.keyType);
        const names = keys.length > 0 || !isMapping(value) ? keys : Object.keys(value);
        const optional = z.optional(definition.valueType);
        return this.readMapping(Object.fromEntries(names.map((name) => [name, optional])), value, path);
      }
      case 'array':
        return this.readList(schema, definition.element, value, path);
      case 'union':
        if ('discriminator' in definition) return this.readEntry(definition.options, value, path);
        return this.readEither(definition.options, value, path);
      case 'string':
      case 'number':
      case 'boolean':
      case 'enum':
      case 'literal':
        return this.readWord(schema, value, path);
      default:
        // A plug-in's own kind of parameter, which its schema checks when the battle is built.
        return value;
    }
  }

  private note(path: Path, message: string, suggestion: string): undefined {
    this.problems.push({ path, message, suggestion });
  }

  private readWord(schema: Schema, value: unknown, path: Path): unknown {
    const isScalar = typeof value !== 'object';
    const word = isScalar ? coerce(schema, String(value).trim()) : value;
    if (z.safeParse(schema, word).success) return word;
    const choices = choicesOf(schema);
    if (choices.length === 0 || !isScalar)
      return this.note(path, `"${keyOf(path)}" cannot be ${quote(value)}.`, `Give ${expectation(schema)}.`);
    const { message, suggestion, guess } = unknownChoice(String(value), choices.map(String), keyOf(path));
    this.note(path, message, suggestion);
    return choices.includes(guess) ? guess : undefined;
  }

  private readList(schema: Schema, item: Schema, value: unknown, path: Path): unknown[] | undefined {
    const items = asList(value, item);
    const { min, max } = rangeOf(schema);
    const given = items.filter((one) => !isBlank(one)).length;
    if (given < min || given > max)
      this.note(path, `"${keyOf(path)}" has ${given} items.`, `Give ${expectation(schema)}.`);
    if (given > max) items.length = max;
    // An item that was split from another has no place of its own in the file.
    const hasPlaces = !Array.isArray(value) || items.length <= value.length;
    return items.map((one, place) =>
      isBlank(one) ? undefined : this.read(item, one, hasPlaces ? [...path, place] : path),
    );
  }

  private readMapping(shape: Record<string, Schema>, value: unknown, path: Path): object | undefined {
    const keys = Object.keys(shape);
    if (!isMapping(value)) {
      const wanted = keys.filter((key) => isRequired(shape[key]));
      const sample = (wanted.length > 0 ? wanted : keys.slice(0, 2)).map((key) => `${key}: …`).join(', ');
      return this.note(path, `"${keyOf(path)}" needs a mapping here, not ${quote(value)}.`, `Write { ${sample} }.`);
    }
    const found = new Map<string, unknown>();
    for (const [typed, given] of Object.entries(value)) {
      const key = recognise(typed, keys);
      if (key && found.has(key)) this.note([...path, typed], `"${key}" is given twice.`, 'Keep one of them.');
      else if (key) found.set(key, isBlank(given) ? undefined : this.readKey(shape[key], given, [...path, key]));
    }
    for (const [typed, given] of Object.entries(value)) {
      if (recognise(typed, keys)) continue;
      this.note([...path, typed], `Unknown key ${quote(typed)}.`, suggest(typed, keys));
      const guess = nearest(typed, keys);
      if (guess && !found.has(guess)) found.set(guess, [new Reader().read(shape[guess], given)]);
    }
    for (const key of keys)
      if (isRequired(shape[key]) && found.get(key) === undefined)
        this.note(path, `"${key}" is missing.`, `Add "${key}", with ${expectation(shape[key])}.`);
    const read = keys.map((key) => [key, (found.get(key) as unknown[] | undefined)?.[0]]);
    return Object.fromEntries(read.filter(([, one]) => one !== undefined));
  }

  /** Wrapped, to tell a key that could not be read from one that is absent. */
  private readKey(schema: Schema, value: unknown, path: Path): [unknown] {
    return [this.read(schema, value, path)];
  }

  /** Takes the first option that reads cleanly, or else reports on the one of the value's own shape. */
  private readEither(options: readonly Schema[], value: unknown, path: Path): unknown {
    for (const option of options) {
      const trial = new Reader();
      const read = trial.read(option, value, path);
      if (trial.problems.length === 0) return read;
    }
    const shape = Array.isArray(value) ? 'array' : isMapping(value) ? 'object' : undefined;
    return this.read(options.find((option) => definitionOf(option).type === shape) ?? options[0], value, path);
  }

  /** A rule's entry. Its name alone will do, if it needs no parameters. */
  private readEntry(options: readonly Schema[], value: unknown, path: Path): unknown {
    const entry = isMapping(value) ? value : { rule: value };
    const key = Object.keys(entry).find((typed) => recognise(typed, ['rule']));
    if (key === undefined || isBlank(entry[key]))
      return this.note(path, 'This entry does not name its rule.', 'Write { rule: NAME, … }.');
    const shapes = options.map((option) => (option as z.ZodObject).shape as Record<string, Schema>);
    const names = shapes.map(({ rule }) => String(choicesOf(rule)[0]));
    const name = this.readWord(z.enum(names), entry[key], [...path, 'rule']) as string | undefined;
    return name && this.readMapping(shapes[names.indexOf(name)], { ...entry, [key]: name }, path);
  }
}

function keyOf(path: Path): string {
  return String(path.findLast((key) => typeof key === 'string') ?? 'the file');
}
