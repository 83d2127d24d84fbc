// Rules about the deck, hands and the order of turns.
import * as z from 'zod';
import { cardOrGroupSchema, listOf, oneOrMore, selector, sideSchema, whole } from '../battle/parameters.ts';
import { defineRule } from '../battle/rule.ts';
import { CARD_GROUPS, type CardName, cardNamed, cardSet, cardsNamed, cardTitle, hasCard } from '../board/cards.ts';
import { FACE_NAMES, faceSet } from '../board/faces.ts';
import { parseSide, SIDE_NAMES } from '../board/side.ts';

export const deck = defineRule({
  name: 'deck',
  summary: 'Changes how many of some cards the deck holds.',
  fires: 'Once a game.',
  parameters: {
    cards: z
      .partialRecord(cardOrGroupSchema, z.int().min(0).max(20))
      .describe('The new count of each card. A count for one card overrides that for its group.'),
  },
  example: { cards: { 'order-light-troops': 0, 'mounted-charge': 1 } },
  describe({ cards }, words) {
    const isGroup = (name: string) => name in CARD_GROUPS;
    const counts = Object.entries(cards).map(([name, count]) =>
      isGroup(name) ? `${count || 'none'} of each ${name} card` : `${count || 'no'} ${cardTitle(name as CardName)}`,
    );
    return counts.length > 0
      ? `The deck has ${words.all(counts)}. Its other cards are as usual.`
      : 'The deck is as usual.';
  },
  apply({ cards }, kit) {
    const groupsFirst = Object.entries(cards).sort(([one], [other]) => +(other in CARD_GROUPS) - +(one in CARD_GROUPS));
    for (const [name, count] of groupsFirst)
      for (const card of cardsNamed(name as CardName)) kit.battle.deck[card] = count;
    kit.firesOn('turn', ({ turn }) => turn === 1);
  },
});

export const openingBan = defineRule({
  name: 'opening-ban',
  summary: "These cards are kept out of the random part of a side's opening hand. Later draws are free.",
  fires: 'Once a game.',
  parameters: {
    side: sideSchema.describe('Whose hand.'),
    cards: oneOrMore(cardOrGroupSchema).describe('The cards that it cannot be dealt.'),
  },
  example: { side: 'south', cards: ['line-command', 'rally'] },
  describe: ({ side, cards }, words) =>
    `${words.army(side)} cannot be dealt ${words.cards(cards)} at the start, but its later draws are free.`,
  apply({ side, cards }, kit) {
    kit.battle.openingBan[parseSide(side)] |= cardSet(listOf(cards));
    kit.firesOn('turn', ({ turn }) => turn === 1);
  },
});

export const requiredCard = defineRule({
  name: 'required-card',
  summary:
    'On one of its turns a side must play one of these cards, if it holds any. No special action can stand in for it.',
  fires: 'It plays such a card on that turn.',
  parameters: {
    side: sideSchema.describe('Who is bound.'),
    cards: oneOrMore(cardOrGroupSchema).describe('The cards that it may play.'),
    turn: whole('Which of its turns.', 1, 999, 1),
  },
  example: { side: 'south', cards: 'line-command' },
  describe: ({ side, cards, turn }, words) =>
    `In its ${turn > 1 ? `turn ${turn}` : 'first turn'} ${words.army(side)} must play ${words.cards(cards)}, if it can.`,
  apply({ side: name, cards, turn }, kit) {
    const side = parseSide(name);
    const allowed = cardSet(listOf(cards));
    const choices = listOf(cards).flatMap(cardsNamed);
    kit.hooks.barsCard.push(
      (state, card) =>
        state.active === side &&
        state.turnsOf(side) === turn &&
        !hasCard(allowed, card) &&
        choices.some((choice) => state.inHand(side, choice) > 0),
    );
    kit.firesOn(
      'card',
      (event, state) => event.side === name && state.turnsOf(side) === turn && hasCard(allowed, cardNamed(event.card)),
    );
  },
});

export const openingTurns = defineRule({
  name: 'opening-turns',
  summary: 'The first player takes several whole turns before the sides begin to alternate.',
  fires: 'An extra turn begins.',
  parameters: { turns: whole('How many.', 2, 9, 2) },
  describe: ({ turns }, words) => `${words.army(words.scenario.first)} opens the battle with ${turns} turns in a row.`,
  apply({ turns }, kit) {
    kit.battle.openingTurns = turns;
    kit.firesOn('turn', ({ turn }) => turn > 1 && turn <= turns);
  },
});

export const rallyLimit = defineRule({
  name: 'rally-limit',
  summary: 'Rally takes a unit to no more than this many blocks. It never goes above its starting blocks in any case.',
  fires: 'Rally brings a unit up to its limit.',
  parameters: { units: selector('Who is bound by it.', {}), blocks: whole('The most blocks.', 0, 9) },
  example: { blocks: 3 },
  describe: ({ units, blocks }, words) =>
    blocks > 1
      ? `Rally brings ${words.units(units)} back to no more than ${blocks} blocks, and never above their starting strength.`
      : `${words.units(units)} regain no blocks by Rally.`,
  apply({ units, blocks }, kit) {
    const chosen = kit.change(kit.units(units), (profile) => {
      profile.rallyLimit = Math.min(profile.rallyLimit, blocks);
    });
    kit.firesOn(
      'rally',
      ({ piece }, state) => chosen[piece] && state.blocks(piece) === state.profile(piece).rallyLimit,
    );
  },
});

export const wildRally = defineRule({
  name: 'wild-rally',
  summary: 'In a Rally roll these faces, like a helmet, return a block to a unit of any colour.',
  fires: 'A Rally roll shows such a face.',
  parameters: {
    side: oneOrMore(sideSchema)
      .default([...SIDE_NAMES])
      .describe('Who gains by it.'),
    faces: oneOrMore(z.enum(FACE_NAMES).extract(['sword', 'flag']))
      .default('sword')
      .describe('The wild faces.'),
  },
  describe: ({ side, faces }, words) =>
    `In ${words.army(side)}'s rolls for Rally, ${words.faces(faces)} returns a block to a unit of any colour, as a helmet does.`,
  apply({ side, faces }, kit) {
    const wild = faceSet(listOf(faces));
    for (const name of listOf(side)) kit.battle.wildRallyFaces[parseSide(name)] |= wild;
    kit.firesOn(
      'roll',
      (roll, state) =>
        roll.purpose === 'rally' &&
        listOf(side).includes(SIDE_NAMES[state.active]) &&
        (faceSet(roll.faces) & wild) !== 0,
    );
  },
});
