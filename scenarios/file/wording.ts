// What messages say a schema wants.
import { selectorSchema } from '../../env/battle/parameters.ts';
import { TYPE_FIGURES, UNIT_TYPES } from '../../env/board/types.ts';
import { choicesOf, definitionOf, isWhole, rangeOf, type Schema, unwrap } from '../shapes.ts';
import { nearest, recognise, suggest } from '../words.ts';
import { quote } from './problems.ts';

const BOARD = 'Rows A, C, E, G and I run from 1 to 13, and rows B, D, F and H from 1 to 12.';

function span({ min, max }: { min: number; max: number }): string {
  if (min === max) return `${min}`;
  if (max === Infinity) return `${min} or more`;
  return min === -Infinity ? `at most ${max}` : `${min} to ${max}`;
}

/** A noun phrase, such as "a whole number, 1 to 12". */
export function expectation(wrapped: Schema): string {
  const schema = unwrap(wrapped);
  const definition = definitionOf(schema);
  const range = rangeOf(schema);
  const isBounded = range.min > -Infinity || range.max < Infinity;
  switch (definition.type) {
    case 'number':
      return `${isWhole(schema) ? 'a whole number' : 'a number'}${isBounded ? `, ${span(range)}` : ''}`;
    case 'string':
      return isBounded ? `a text of ${span(range)} characters` : 'a text';
    case 'boolean':
      return 'true or false';
    case 'array':
      return isBounded ? `a list of ${span(range)}` : 'a list';
    case 'union':
      return expectation(definition.options[0]);
    case 'enum':
    case 'literal': {
      const choices = choicesOf(schema);
      return choices.includes('A1') ? 'a hex such as E7' : `one of: ${choices.join(', ')}`;
    }
    case 'object':
      return `a mapping with keys from ${Object.keys(definition.shape).join(', ')}`;
    default:
      return 'its value';
  }
}

function typeByTitle(word: string): string | undefined {
  const titles = UNIT_TYPES.map((type) => TYPE_FIGURES[type].title);
  return UNIT_TYPES[titles.indexOf(nearest(word, titles) ?? '')];
}

/** What to write in place of a key that a mapping does not have. */
export function adviceOnKey(typed: string, shape: Record<string, Schema>): string {
  const keys = Object.keys(shape);
  const guess = nearest(typed, keys);
  if (guess === 'tag' || guess === 'tags')
    return `${suggest(typed, keys)} A piece has "tags", and a rule picks pieces by "tag".`;
  const selector = keys.find((key) => Object(definitionOf(unwrap(shape[key]))).shape?.tag);
  const inner = nearest(typed, Object.keys(selectorSchema.shape));
  if (!guess && selector && inner) return `Put it in the selector: ${selector}: { ${inner}: … }.`;
  return suggest(typed, keys);
}

export function unknownChoice(value: unknown, choices: string[], key: string) {
  const word = typeof value === 'object' ? '' : String(value);
  if (choices.includes('A1')) {
    const suggestion = /\d\s*(-|–|\.\.|to)\s*[a-i]?\d/i.test(word) ? 'There are no ranges: list each hex.' : BOARD;
    return { message: `${quote(value)} is not a hex of the board.`, suggestion };
  }
  if (choices.includes('HI') && !choices.includes('leader') && recognise(word, ['leader', 'general']))
    return {
      message: 'A leader is not a unit.',
      suggestion: 'Give a unit "leader: NAME", or list him under "leaders".',
    };
  const noun = choices.includes('HI') ? 'unit type' : choices.includes('rally') ? 'card' : key === 'rule' && key;
  const guess = nearest(word, choices) ?? (noun === 'unit type' ? typeByTitle(word) : undefined);
  const plugIn = noun === 'rule' ? ' If a plug-in gives it, load that with --plugin.' : '';
  return {
    message: noun ? `Unknown ${noun} ${quote(value)}.` : `"${key}" cannot be ${quote(value)}.`,
    suggestion: `${suggest(guess ?? word, guess ? [guess] : choices)}${plugIn}`,
    guess,
  };
}

/** What to do about a selector's tag or leader that no piece has. Removing it would widen the rule. */
export function adviceOnStranger(key: 'tag' | 'leader', word: string, known: string[]): string {
  if (known.length > 0) return suggest(word, known);
  const line = key === 'tag' ? `tags: [${word}]` : `leader: ${word}`;
  return `No piece has a ${key}. Give "${line}" to ${key === 'tag' ? 'the pieces' : 'the unit'} that you mean.`;
}
