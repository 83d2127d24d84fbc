// The one description of the events: `GameEvent` is derived from it, and so is docs/events.md. Nothing parses with it in play.
import * as z from 'zod';
import { CARD_NAMES } from '../board/cards.ts';
import { FACE_NAMES } from '../board/faces.ts';
import { SIDE_NAMES } from '../board/side.ts';
import { ROLL_NAMES } from '../combat/kinds.ts';

const piece = (meaning: string) => z.int().meta({ title: 'a piece', description: meaning });
const hex = (meaning: string) => z.string().meta({ title: 'a hex', description: meaning });
const count = (meaning: string) => z.int().meta({ title: 'a number', description: meaning });
const card = (meaning: string) => z.enum(CARD_NAMES).meta({ title: 'a card', description: meaning });
const side = (meaning: string) => z.enum(SIDE_NAMES).describe(meaning);

const rules = z.array(z.string()).optional().meta({
  title: 'a list of labels',
  description: 'The [rule entries](#rule) that had a say in it.',
});
const miss = z.strictObject({
  face: z.enum(FACE_NAMES),
  count: z.int(),
  cause: z.enum(['evasion', 'light', 'hide', 'armour', 'ground', 'shy', 'collision', 'rule']),
});
const crusher = {
  by: piece('The elephant that crushes it.').optional(),
  from: hex("That elephant's hex.").optional(),
};

function event<const Type extends string, Shape extends z.ZodRawShape>(type: Type, meaning: string, shape: Shape) {
  return z.strictObject({ type: z.literal(type), ...shape }).describe(meaning);
}

export const eventSchema = z.discriminatedUnion('type', [
  event('turn', 'A turn begins.', {
    side: side('Whose turn it is.'),
    turn: count("The player-turns begun, both sides' counted."),
  }),
  event('card', 'The active side plays its card. A First Strike is a `response`.', {
    side: side('Who plays it.'),
    card: card('The card.'),
    actsAs: card('The card that a Counter Attack copies.').optional(),
    rules,
  }),
  event('order', 'A piece is ordered.', {
    piece: piece('The unit or leader.'),
    hex: hex('Where it stands.'),
    order: z
      .string()
      .describe(
        'The terms: `plain`, `single`, `light-troops`, the name of a tactic card, or the label of a rule entry.',
      ),
  }),
  event('rally', 'A unit regains one block.', { piece: piece('The unit.'), hex: hex('Where it stands.'), rules }),
  event('entered', 'A piece comes onto the board by an ambush, at full strength. A leader follows his unit.', {
    piece: piece('The unit or leader.'),
    hex: hex('Where it enters.'),
  }),
  event(
    'travel',
    'A piece goes along a path. A unit takes its leader along, except in a run. ' +
      'A journey that something on the way could end is told in several legs.',
    {
      piece: piece('The unit or leader.'),
      how: z
        .enum(['move', 'advance', 'retreat', 'evade', 'run'])
        .describe("Cavalry's extra hex is an advance. A run is a journey that the owner does not control."),
      from: hex('Where the leg begins.'),
      path: z.array(z.string()).meta({
        title: 'a list of hexes',
        description: 'The hexes entered. The last is `off` if the piece leaves the board.',
      }),
      rules,
    },
  ),
  event('attack', 'A close combat or a shot is declared.', {
    piece: piece('The attacker.'),
    target: piece('The unit or lone leader that is attacked.'),
    kind: z.enum(ROLL_NAMES).describe('A battle back and a First Strike are not declared, and occur only as rolls.'),
    from: hex("The attacker's hex."),
    to: hex("The target's hex."),
    rules,
  }),
  event('response', 'The defender of a close combat answers, whether or not it had a choice.', {
    piece: piece('The defender.'),
    response: z.enum(['stand', 'evade', 'first-strike']).describe('What it does.'),
    hex: hex('Where it stands.'),
    rules,
  }),
  event('roll', 'Battle dice are thrown. Their effects follow as events of their own.', {
    purpose: z
      .string()
      .describe(
        'A `kind` of attack, or what else the dice decide: `re-roll`, `casualty-check`, `escape`, `rampage`, `marsh`, ' +
          '`ruse`, `orders` or `rally`.',
      ),
    piece: piece('The piece that is rolled at, or for.').optional(),
    by: piece('The unit that rolls.').optional(),
    faces: z.array(z.enum(FACE_NAMES)).describe('One for each die.'),
    hex: hex('Where `piece` is.').optional(),
    from: hex('Where `by` stands.').optional(),
    side: side('Who rolls, where no piece is concerned.').optional(),
    hits: count('What these dice score on `piece`, before any parry. Any hit eliminates a leader.').optional(),
    helmets: count('Those of the hits on a unit that helmets score in close combat.').optional(),
    flags: count('Their flags that count, in a combat roll at a unit.').optional(),
    again: count('The dice that a special rule has rolled again. They are not scored here.').optional(),
    isChained: z
      .literal(true)
      .optional()
      .meta({ title: '`true`', description: "They are an elephant's sword hits, rolled again." }),
    isDisordered: z
      .literal(true)
      .optional()
      .meta({ title: '`true`', description: 'The unit that rolls is disordered.' }),
    misses: z
      .array(miss)
      .optional()
      .meta({
        title: 'a list of `{face, count, cause}`',
        description:
          'The faces that might have counted and do not. The cause is `evasion`, `light` (troops that score no swords), ' +
          '`hide`, `armour`, `ground`, `shy` (horses against elephants or camels), `collision` or a special `rule`.',
      }),
    rules,
  }),
  event('number', 'A special rule rolls a numbered die.', {
    purpose: z.string().describe("The rule's word for the test, such as `trumpets` or `spike`."),
    piece: piece('The piece that it is rolled for.'),
    sides: count('The size of the die.'),
    value: count('From 1 to `sides`.'),
    hex: hex('Where the piece stands.').optional(),
    outcome: z.string().optional().describe("The rule's word for what comes of it, such as `panic` or `none`."),
    rules,
  }),
  event('flags', 'A unit answers the flags of one roll.', {
    piece: piece('The unit.'),
    rolled: count('The flags rolled.'),
    ignored: count('Those that it does not retreat for.'),
    hex: hex('Where it stands.'),
    hexes: count('The retreat that it owes for the rest.'),
    rules,
  }),
  event('loss', 'A unit loses blocks. If they are its last, `eliminated` follows.', {
    piece: piece('The unit.'),
    hex: hex('Where it stands.'),
    blocks: count('The blocks lost.'),
    left: count('The blocks that it still has.'),
    cause: z
      .string()
      .describe(
        '`hits`, `retreat` (with no room for it), `marsh`, `marsh-and-retreat`, `rampage`, `crush`, or the label of a rule entry, or else `rule`.',
      ),
    ...crusher,
    rules,
  }),
  event('eliminated', 'A piece falls. Any banners for it follow.', {
    piece: piece('The unit or leader.'),
    hex: hex('Where it falls.'),
    worth: count('The banners that it gives.'),
    cause: z
      .enum(['crush', 'trapped'])
      .optional()
      .describe('For a leader who falls with no roll: under an elephant, or with no way to evade.'),
    ...crusher,
    rules,
  }),
  event('left', 'A piece goes off the board without being eliminated. It gives banners only by a special rule.', {
    piece: piece('The unit or leader.'),
    hex: hex('The last hex that it was in.'),
    rules,
  }),
  event('banners', "A side's banners change.", {
    side: side('Whose banners.'),
    banners: count('The change, which is negative when banners are lost.'),
    total: count('The banners that it now has.'),
    rules,
  }),
  event('draw', 'A side is dealt a card, or draws one.', {
    side: side('Who gets it.'),
    card: card("The card. The other side's history leaves it out.").optional(),
  }),
  event('shuffle', 'The discards go back into the draw pile.', {}),
  event(
    'rule',
    'A special rule acts. A rule that only changes figures is named in the `rules` of other events instead.',
    {
      rule: z
        .string()
        .describe("The entry's label: its `id`, or else the rule's name, with a number if that is taken."),
      what: z.string().describe("The rule's own word for it, such as `parry`, `exit` or the name of a special action."),
      piece: piece('The piece concerned.').optional(),
      hex: hex('Where it stands, or the hex concerned.').optional(),
      by: piece('The piece that does it to the other: a leader who parries, or a running beast.').optional(),
      from: hex('Where that one stands, or began its run.').optional(),
      side: side('The side concerned, where no piece is.').optional(),
    },
  ),
  event('end', 'The game is over. No event follows.', {
    result: z.enum([...SIDE_NAMES, 'draw']).describe('The winner, or `draw`.'),
  }),
]);
