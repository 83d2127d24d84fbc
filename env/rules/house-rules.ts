// Parts of the base game that other editions and front ends often leave out or change.
import * as z from 'zod';
import { cardSchema, listOf, oneOrMore, selector, sideSchema, whole } from '../battle/parameters.ts';
import { defineRule } from '../battle/rule.ts';
import { CARD_NAMES } from '../board/cards.ts';
import { SWORD } from '../board/faces.ts';
import { parseSide, SIDE_NAMES } from '../board/side.ts';
import { UNLIMITED } from '../board/terrain.ts';
import { CLOSE_ROLLS } from '../combat/kinds.ts';
import { COMMANDS } from '../play/commands.ts';
import { LIMITS } from '../scenario.ts';

const MOST_COPIES = 20;

export const noBonusAttack = defineRule({
  name: 'no-bonus-attack',
  summary: 'A unit makes no bonus attack after a momentum advance, even with a leader.',
  fires: 'It advances.',
  parameters: { units: selector('Who makes none.', {}) },
  describe: ({ units }, words) => `${words.units(units)} make no bonus attacks.`,
  apply({ units }, kit) {
    const chosen = kit.change(kit.units(units), (profile) =>
      Object.assign(profile, { bonusAttackBlocks: UNLIMITED, bonusAttackIfLed: false }),
    );
    kit.firesOn('travel', ({ piece, how }) => chosen[piece] && how === 'advance');
  },
});

export const noExtraHex = defineRule({
  name: 'no-extra-hex',
  summary: 'Cavalry that makes a momentum advance stops in the hex that it has won.',
  fires: 'Such cavalry advances.',
  parameters: { units: selector('Who stops there.', {}) },
  describe: ({ units }, words) => `${words.units(units)} take no extra hex after an advance, as cavalry otherwise may.`,
  apply({ units }, kit) {
    const hadExtraHex = kit.battle.profiles.map(({ extraHex }) => extraHex);
    const chosen = kit.change(kit.units(units), (profile) => {
      profile.extraHex = false;
    });
    kit.firesOn('travel', ({ piece, how }) => chosen[piece] && hadExtraHex[piece] && how === 'advance');
  },
});

export const noIgnoredSwords = defineRule({
  name: 'no-ignored-swords',
  summary:
    'A unit ignores no sword hits of its own accord, as chariots, cataphracts and elephants otherwise do. ' +
    'Camps, ramparts and parries still protect it.',
  fires: 'A close-combat roll shows a sword that it would have ignored.',
  parameters: { units: selector('Who loses the protection.', {}) },
  describe: ({ units }, words) =>
    `${words.units(units)} ignore no swords for their armour or hide. Camps, ramparts and parries still protect them.`,
  apply({ units }, kit) {
    const wasProtected = kit.battle.profiles.map(({ swordsIgnored }) => swordsIgnored > 0);
    const chosen = kit.change(kit.units(units), (profile) => {
      profile.swordsIgnored = 0;
    });
    kit.firesOnRoll(CLOSE_ROLLS, ({ target, count }) => chosen[target] && wasProtected[target] && count(SWORD) > 0);
  },
});

export const fixedCommand = defineRule({
  name: 'fixed-command',
  summary:
    "A side's Command is this number, whatever the size of its hand. Command is how many units a troop card, " +
    'Move-Fire-Move or Mounted Charge orders, and how many dice Rally and I Am Spartacus roll.',
  fires: 'The side plays such a card.',
  parameters: {
    side: oneOrMore(sideSchema)
      .default([...SIDE_NAMES])
      .describe('Whose Command.'),
    command: whole('Its Command.', 1, LIMITS.hand),
  },
  example: { side: 'south', command: 4 },
  describe: ({ side, command }, words) => `${words.army(side)}'s Command is ${command}, however many cards it holds.`,
  apply({ side, command }, kit) {
    for (const name of listOf(side)) kit.battle.fixedCommand[parseSide(name)] = command;
    kit.firesOn('card', (event) => {
      const { limit, style } = COMMANDS[CARD_NAMES.indexOf(event.actsAs ?? event.card)];
      return listOf(side).includes(event.side) && limit === 0 && style !== 'nothing';
    });
  },
});

export const wholeDeck = defineRule({
  name: 'whole-deck',
  summary: 'The deck holds these cards and no others.',
  fires: 'Once a game.',
  parameters: {
    cards: z.partialRecord(cardSchema, z.int().min(0).max(MOST_COPIES)).describe('The count of each card.'),
  },
  example: { cards: { 'order-three-units-center': 8, 'out-flanked': 8, 'line-command': 4 } },
  describe({ cards }, words) {
    const held = CARD_NAMES.flatMap((name) => (cards[name] ? `${cards[name]} ${words.cards(name)}` : []));
    return `The deck holds only ${words.all(held)}.`;
  },
  apply({ cards }, kit) {
    for (const [card, name] of CARD_NAMES.entries()) kit.battle.deck[card] = cards[name] ?? 0;
    kit.firesOn('turn', ({ turn }) => turn === 1);
  },
});
