// What messages say a schema wants.
import { TYPE_FIGURES, UNIT_TYPES } from '../../env/board/types.ts';
import { choicesOf, definitionOf, rangeOf, type Schema, unwrap } from '../shapes.ts';
import { nearest, suggest } from '../words.ts';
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
      return `${'format' in definition ? 'a whole number' : 'a number'}${isBounded ? `, ${span(range)}` : ''}`;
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

export function unknownChoice(value: unknown, choices: string[], key: string) {
  const word = typeof value === 'object' ? '' : String(value);
  if (choices.includes('A1')) return { message: `${quote(value)} is not a hex of the board.`, suggestion: BOARD };
  const noun = choices.includes('HI') ? 'unit type' : choices.includes('rally') ? 'card' : key === 'rule' && key;
  const guess = nearest(word, choices) ?? (noun === 'unit type' ? typeByTitle(word) : undefined);
  const plugIn = noun === 'rule' ? ' If a plug-in gives it, load that with --plugin.' : '';
  return {
    message: noun ? `Unknown ${noun} ${quote(value)}.` : `"${key}" cannot be ${quote(value)}.`,
    suggestion: `${suggest(guess ?? word, guess ? [guess] : choices)}${plugIn}`,
    guess,
  };
}
