import { stringify } from 'yaml';
import * as z from 'zod';
import { selectorSchema } from '../../env/battle/parameters.ts';
import type { Rule } from '../../env/battle/rule.ts';
import { CARD_GROUPS } from '../../env/board/cards.ts';
import { TYPE_GROUPS, typeSet, UNIT_TYPES } from '../../env/board/types.ts';
import { RULE_GROUPS } from '../../env/rules/registry.ts';
import { BUILT_IN_IDS, builtIn } from '../../scenarios/built-in.ts';
import { choicesOf, definitionOf, isRequired, rangeOf, type Schema, unwrap } from '../../scenarios/shapes.ts';
import { code, meaningOf, table } from './markdown.ts';

const inline = (value: unknown) =>
  stringify(value, { collectionStyle: 'flow', lineWidth: 0, flowCollectionPadding: false }).trim();

function valuesOf(wrapped: Schema): string {
  const schema = unwrap(wrapped);
  const definition = definitionOf(schema);
  const { min, max } = rangeOf(schema);
  switch (definition.type) {
    case 'number':
      return `${min} to ${max}`;
    case 'boolean':
      return 'true or false';
    case 'string':
      return 'a word';
    case 'union':
      return `${valuesOf(definition.options[0])}; or a list`;
    case 'array':
      return `a list of ${min}, each ${valuesOf(definition.element)}`;
    case 'record':
      return `by card or [group](#groups-of-cards): ${valuesOf(definition.valueType)}`;
    case 'object':
      return definition.shape === selectorSchema.shape
        ? '[selector](#selectors)'
        : code(`{${Object.keys(definition.shape).join(', ')}}`);
    default: {
      const choices = choicesOf(schema);
      if (choices.includes('HI')) return 'a unit type, a group or `leader`';
      if (choices.includes('rally')) return 'a card or a [group](#groups-of-cards)';
      return choices.includes('A1') ? 'a hex' : choices.map(code).join(', ');
    }
  }
}

function defaultOf(schema: Schema): string {
  if (isRequired(schema)) return '**required**';
  const value = z.parse(schema, undefined);
  return value === undefined ? 'none' : code(inline(value));
}

function section({ name, summary, fires, needs, parameters, example }: Rule): string[] {
  const rows = Object.entries(parameters).map(([key, schema]) => [
    code(key),
    valuesOf(schema),
    defaultOf(schema),
    meaningOf(schema),
  ]);
  const users = BUILT_IN_IDS.filter((id) => builtIn(id).rules?.some(({ rule }) => rule === name));
  const notes = [
    needs && `Needs [${code(needs)}](#${needs}).`,
    fires && `**Fires:** ${fires}`,
    users.length > 0 && `Used in ${users.map((id) => `[${id}](battles/${id}.md)`).join(', ')}.`,
  ];
  return [
    `### ${name}`,
    summary,
    ...(rows.length > 0 ? [table(['Parameter', 'Values', 'Default', 'Meaning'], rows)] : []),
    `\`\`\`yaml\n- ${inline({ rule: name, ...example })}\n\`\`\``,
    notes.filter(Boolean).join(' '),
  ];
}

/** The reference page, from the rules' own schemas. */
export function makeRulesPage(): string {
  const groups = Object.entries(RULE_GROUPS);
  const index = groups.map(([title, rules]) => [title, rules.map(({ name }) => `[${name}](#${name})`).join(', ')]);
  const keys = Object.entries(selectorSchema.shape).map(([key, schema]) => [
    code(key),
    key === 'except' ? 'a selector with no `except`' : valuesOf(schema),
    meaningOf(schema),
  ]);
  const members = Object.entries(TYPE_GROUPS).map(([name, set]) => [
    code(name),
    UNIT_TYPES.filter((type) => set & typeSet(type)).join(', '),
  ]);
  const parts = [
    "<!-- Generated from the rules' schemas by `npm run reference`. -->\n# Special rules",
    'Each entry under `rules` in a [scenario file](scenarios.md) names one of these rules and gives its parameters. ' +
      'A rule may be used many times. "Fires" says what `acies balance` counts. ' +
      "Turns are a side's own, counted from 1. Players are told each entry in sentences made from its parameters, as `acies show` prints them. [Plug-ins](plugins.md) add more rules.",
    table(['Group', 'Rules'], index),
    '## Selectors',
    'A selector picks the pieces that match every key given, as they stand at the start. `{}` picks all. One that matches nothing is an error.',
    table(['Key', 'Values', 'Meaning'], keys),
    table(['Group', 'Unit types'], members),
    '## Groups of cards',
    'Wherever a rule names cards, the name of a group stands for all of its cards.',
    table(
      ['Group', 'Cards'],
      Object.entries(CARD_GROUPS).map(([name, cards]) => [code(name), cards.map(code).join(', ')]),
    ),
    ...groups.flatMap(([title, rules]) => [`## ${title}`, ...rules.flatMap(section)]),
  ];
  return `${parts.join('\n\n')}\n`;
}
