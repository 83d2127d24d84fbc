import * as z from 'zod';
import { choicesOf, definitionOf, isRequired, isWhole, rangeOf, type Schema, unwrap } from '../shapes.ts';
import { nearest, numberIn, recognise, saysNone, truthIn } from '../words.ts';
import { type FileProblem, isMapping, type Path, quote } from './problems.ts';
import { adviceOnKey, expectation, unknownChoice } from './wording.ts';

/** What was typed, as the kind of value that the schema wants. */
export function coerce(schema: Schema, text: string): unknown {
  const { type } = definitionOf(schema);
  if (type === 'number') return numberIn(text, isWhole(schema)) ?? text;
  return type === 'boolean' ? (truthIn(text) ?? text) : text;
}

/** One value stands for a list of one. A text may also hold several, apart by commas or, if hexes, by spaces. */
function asList(value: unknown, item: Schema): unknown[] {
  // Where the items are the writer's own words, "none" may be one.
  if (saysNone(value) && !z.safeParse(item, value).success) return [];
  const isOfHexes = choicesOf(item).includes('A1');
  if (Array.isArray(value) && !isOfHexes) return value;
  const apart = isOfHexes ? /[,;]|(?<=\d)\s+/ : ',';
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
        return this.readScalar(schema, value, path);
      case 'enum':
      case 'literal':
        return this.readChoice(choicesOf(schema), value, path);
      default:
        // A plug-in's own kind of parameter, which its schema checks when the battle is built.
        return value;
    }
  }

  private note(path: Path, message: string, suggestion: string): undefined {
    this.problems.push({ path, message, suggestion });
  }

  private readScalar(schema: Schema, value: unknown, path: Path): unknown {
    const read = typeof value === 'object' ? value : coerce(schema, String(value).trim());
    const issue = z.safeParse(schema, read).error?.issues[0];
    if (!issue) return read;
    const suggestion = /custom|format/.test(issue.code) ? issue.message : `Give ${expectation(schema)}.`;
    return this.note(path, `"${keyOf(path)}" cannot be ${quote(value)}.`, suggestion);
  }

  private readChoice(choices: unknown[], value: unknown, path: Path): unknown {
    if (choices.includes(value)) return value;
    const names = choices.map(String);
    const name = typeof value === 'object' ? undefined : recognise(String(value), names);
    // Without its punctuation, -1 would pass for 1.
    if (name !== undefined && (typeof choices[0] === 'string' || Number(value) === Number(name)))
      return choices[names.indexOf(name)];
    const { message, suggestion, guess = '' } = unknownChoice(value, names, keyOf(path));
    this.note(path, message, suggestion);
    return choices[names.indexOf(guess)];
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
    const given = Object.entries(value).map(([typed, item]) => ({ typed, item, key: recognise(typed, keys) }));
    const found = new Map<string, unknown>();
    for (const { typed, item, key } of given) {
      if (key === undefined) {
        this.note([...path, typed], `Unknown key ${quote(typed)}.`, adviceOnKey(typed, shape));
        const guess = nearest(typed, keys);
        if (guess && !isBlank(item) && !given.some((other) => other.key === guess))
          found.set(guess, this.read(shape[guess], item, [...path, typed]));
      } else if (found.has(key)) this.note([...path, typed], `"${key}" is given twice.`, 'Keep one of them.');
      else if (!isBlank(item)) found.set(key, this.read(shape[key], item, [...path, key]));
      // Passed over, it would make a selector pick more than was meant.
      else if ('tag' in shape)
        this.note([...path, key], `"${key}" is empty.`, 'Give it a value. Without the key, more pieces are picked.');
    }
    for (const key of keys)
      if (isRequired(shape[key]) && !found.has(key))
        this.note(path, `"${key}" is missing.`, `Add it, as ${expectation(shape[key])}.`);
    // Empty keys say nothing, whereas `{}` says "none" or "all".
    if (path.length > 0 && given.length > 0 && given.every(({ item }) => isBlank(item))) return undefined;
    return Object.fromEntries(keys.filter((key) => found.get(key) !== undefined).map((key) => [key, found.get(key)]));
  }

  /** Tries the options of the value's own shape first. If none reads cleanly, it reports on the first of them. */
  private readEither(options: readonly Schema[], value: unknown, path: Path): unknown {
    const mayBeMapping = options.some((option) => definitionOf(option).type === 'object');
    // A unit's "leader: no" is not a leader's name.
    if (path.at(-1) === 'leader' && mayBeMapping && saysNone(value)) return undefined;
    const shape = Array.isArray(value) ? 'array' : isMapping(value) ? 'object' : undefined;
    const ordered = [...options.filter((option) => definitionOf(option).type === shape), ...options];
    for (const option of ordered) {
      const trial = new Reader();
      const read = trial.read(option, value, path);
      if (trial.problems.length === 0) return read;
    }
    return this.read(ordered[0], value, path);
  }

  /** A rule's entry. Its name alone will do, if it needs no parameters. */
  private readEntry(options: readonly Schema[], value: unknown, path: Path): unknown {
    const entry = isMapping(value) ? value : { rule: value };
    const key = Object.keys(entry).find((typed) => recognise(typed, ['rule']));
    if (key === undefined || isBlank(entry[key]))
      return this.note(path, 'This entry does not name its rule.', 'Write { rule: NAME, … }.');
    const shapes = options.map((option) => (option as z.ZodObject).shape as Record<string, Schema>);
    const names = shapes.map(({ rule }) => String(choicesOf(rule)[0]));
    const name = this.readChoice(names, entry[key], [...path, 'rule']) as string | undefined;
    return name && this.readMapping(shapes[names.indexOf(name)], { ...entry, [key]: name }, path);
  }
}

function keyOf(path: Path): string {
  return String(path.findLast((key) => typeof key === 'string') ?? 'the file');
}
