import * as z from 'zod';
import { eventSchema } from '../../env/state/event-schemas.ts';
import { choicesOf, definitionOf, isRequired, type Schema, unwrap } from '../../scenarios/shapes.ts';
import { code, meaningOf, table } from './markdown.ts';

function valuesOf(wrapped: Schema): string {
  const schema = unwrap(wrapped);
  const definition = definitionOf(schema);
  const title = z.globalRegistry.get(schema)?.title;
  if (title) return title;
  if (definition.type === 'array') return `a list of ${valuesOf(definition.element)}`;
  return definition.type === 'enum' ? choicesOf(schema).map(code).join(', ') : 'a text';
}

function section(event: (typeof eventSchema.options)[number]): string[] {
  const { type, ...fields } = event.shape;
  const rows = Object.entries<Schema>(fields).map(([key, schema]) => [
    code(key),
    `${valuesOf(schema)}${isRequired(schema) ? '' : '; may be absent'}`,
    meaningOf(schema),
  ]);
  return [
    `## ${type.value}`,
    meaningOf(event),
    ...(rows.length > 0 ? [table(['Field', 'Values', 'Meaning'], rows)] : []),
  ];
}

const EXAMPLE = `import { createGame, Rng } from 'acies/env';
import { loadScenario } from 'acies/scenarios';

const game = createGame(await loadScenario('akragas'), { seed: 1 });
const rng = new Rng(1);
while (game.toAct && game.turn <= 40) game.step(rng.pick(game.legalActions()));
for (const event of game.events())
  if (event.type === 'loss') console.log(game.state.profile(event.piece).type, event.hex, event.blocks);`;

/** The reference page, from the events' own schemas. */
export function makeEventsPage(): string {
  const parts = [
    "<!-- Generated from the events' schemas by `npm run reference`. -->\n# Events",
    'A game logs all that happens as plain JSON, of the type `GameEvent`. [`game.events()`, `history` and `onEvent`](environment.md#game) ' +
      "give the events, and a [plug-in's](plugins.md#the-kit) `firesOn` tests them. A [guest](guest.md#answers) tells them in a form of its own.",
    'Each has a `type`, which is its heading below. A piece is the `id` that views show, and a hex is a name such as `C7`. ' +
      'An event holds all that is needed to tell it without the board: who, where, what came of it, and by which special rules.',
    `\`\`\`js\n${EXAMPLE}\n\`\`\``,
    ...eventSchema.options.flatMap(section),
  ];
  return `${parts.join('\n\n')}\n`;
}
