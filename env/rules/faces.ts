// Rules that change what the faces of a roll do.
import * as z from 'zod';
import {
  CLOSE_ROLL_NAMES,
  flag,
  listOf,
  oneOrMore,
  rolls,
  selector,
  selectorSchema,
  whole,
} from '../battle/parameters.ts';
import { defineRule } from '../battle/rule.ts';
import { type Face, type FaceName, FLAG, faceSet, HELMET, SWORD } from '../board/faces.ts';
import { CLOSE_ROLLS, EVADED, hasRoll, ROLL_NAMES, rollSet } from '../combat/kinds.ts';

/** `colour` stands for the colour of the unit rolled at. */
export const relativeFaces = oneOrMore(z.enum(['colour', 'helmet', 'flag', 'sword']));

/** The faces, as bits, by the colour of the target. */
export function facesByColour(names: z.output<typeof relativeFaces>): (colour: Face) => number {
  const fixed = faceSet(listOf(names).filter((name) => name !== 'colour') as FaceName[]);
  return listOf(names).includes('colour') ? (colour) => fixed | (1 << colour) : () => fixed;
}

export const swordsHit = defineRule({
  name: 'swords-hit',
  summary: "A unit's swords hit. They never hit an evading unit, and a target that ignores swords still does.",
  fires: 'Such a roll shows a sword.',
  parameters: {
    units: selector('Who rolls.'),
    rolls: rolls(['fire', ...CLOSE_ROLL_NAMES]),
    against: selectorSchema.optional().describe('Only against these units.'),
  },
  example: { units: { type: 'LS' }, rolls: 'fire', against: { type: 'light' } },
  describe: ({ units, rolls, against }, words) =>
    `${words.units(units)} hit with swords ${words.rolls(rolls)}${against ? ` against ${words.foes(against, units)}` : ''}.`,
  apply({ units, rolls, against }, kit) {
    const chosen = kit.units(units);
    const targets = kit.units(against ?? {});
    const kinds = rollSet(listOf(rolls));
    if (against) {
      kit.hooks.scoring.push((_state, roll) => {
        if (chosen[roll.roller] && targets[roll.target] && hasRoll(kinds, roll.kind)) roll.swordsHit = true;
      });
    } else kit.change(chosen, (profile) => Object.assign(profile, { swordRolls: profile.swordRolls | kinds }));
    kit.firesOnRoll(kinds, ({ roller, target, count }) => chosen[roller] && targets[target] && count(SWORD) > 0);
  },
});

export const swordsMiss = defineRule({
  name: 'swords-miss',
  summary: "A unit's swords miss.",
  fires: 'Such a roll shows a sword.',
  parameters: { units: selector('Who rolls.'), rolls: rolls(CLOSE_ROLL_NAMES) },
  example: { units: { side: 'north' } },
  describe: ({ units, rolls }, words) => `${words.units(units)} score no hits with swords ${words.rolls(rolls)}.`,
  apply({ units, rolls }, kit) {
    const kinds = rollSet(listOf(rolls));
    const chosen = kit.change(kit.units(units), (profile) => {
      profile.swordRolls &= ~kinds;
    });
    kit.firesOnRoll(kinds, ({ roller, count }) => chosen[roller] && count(SWORD) > 0);
  },
});

export const ignoreSwords = defineRule({
  name: 'ignore-swords',
  summary: 'A unit ignores sword hits in every close-combat roll against it, on top of any others that it ignores.',
  fires: 'A close-combat roll against it shows a sword.',
  parameters: { units: selector('Who is protected.'), swords: whole('How many in each roll.', 1, 9, 1) },
  example: { units: { tag: 'veteran' } },
  describe: ({ units, swords }, words) =>
    `${words.units(units)} ignore ${words.count(swords, 'sword')} of each close-combat roll at them, on top of any that they ignore anyway.`,
  apply({ units, swords }, kit) {
    const chosen = kit.change(kit.units(units), (profile) => {
      profile.swordsIgnored += swords;
    });
    kit.firesOnRoll(CLOSE_ROLLS, ({ target, count }) => chosen[target] && count(SWORD) > 0);
  },
});

export const ignoreFlags = defineRule({
  name: 'ignore-flags',
  summary: 'A unit ignores flags of every roll against it, on top of any others that it may ignore.',
  fires: 'It has flags to answer.',
  parameters: {
    units: selector('Who stands firm.'),
    flags: whole('How many in each roll.', 1, 4, 1),
    compulsory: flag('Whether its owner has no choice.', false),
    againstFire: flag('Whether it holds against ranged fire too.', true),
  },
  example: { units: { tag: 'veteran' } },
  describe: ({ units, flags, compulsory, againstFire }, words) =>
    `${words.units(units)} ${compulsory ? 'must' : 'may'} ignore ${words.count(flags, 'flag')} of each roll at them` +
    `${againstFire ? '' : ' except fire'}, on top of any that they may ignore anyway.`,
  apply({ units, flags, compulsory, againstFire }, kit) {
    const chosen = kit.change(kit.units(units), (profile) => {
      profile[compulsory ? 'flagsRefused' : 'flagsIgnored'] += flags;
      if (!againstFire) profile[compulsory ? 'closeFlagsRefused' : 'closeFlagsIgnored'] += flags;
    });
    kit.firesOn('flags', ({ piece }, state) => chosen[piece] && (againstFire || !state.isShot));
  },
});

export const flagsMiss = defineRule({
  name: 'flags-miss',
  summary: 'Flags rolled at a unit do nothing, however many there are, so it never retreats.',
  fires: 'A roll at it shows a flag.',
  parameters: { units: selector('Who never retreats.') },
  example: { units: { type: 'EL' } },
  describe: ({ units }, words) => `${words.units(units)} never retreat: flags do nothing to them.`,
  apply({ units }, kit) {
    const chosen = kit.units(units);
    kit.hooks.scoring.push((_state, roll) => {
      if (chosen[roll.target]) roll.flagsCount = false;
    });
    kit.firesOnRoll(rollSet(ROLL_NAMES), ({ target, count }) => chosen[target] && count(FLAG) > 0);
  },
});

export const helmetsHit = defineRule({
  name: 'helmets-hit',
  summary:
    'Every helmet that a unit rolls in close combat hits, with or without a leader. Not against an evading unit.',
  fires: 'Its close-combat roll shows a helmet.',
  parameters: { units: selector('Who rolls.') },
  example: { units: { tag: 'veteran' } },
  describe: ({ units }, words) =>
    `${words.units(units)} hit with every helmet in close combat, even with no leader near.`,
  apply({ units }, kit) {
    const chosen = kit.change(kit.units(units), (profile) => Object.assign(profile, { helmetsAlwaysHit: true }));
    kit.firesOnRoll(CLOSE_ROLLS, ({ roller, count }) => chosen[roller] && count(HELMET) > 0);
  },
});

export const reroll = defineRule({
  name: 'reroll',
  summary: 'Dice that show certain faces are rolled once more, and the second face stands. Not against a lone leader.',
  fires: 'It rolls dice again.',
  parameters: {
    units: selector('Who rolls.'),
    faces: relativeFaces
      .default(['colour', 'sword', 'flag'])
      .describe("The faces to roll again. `colour` is the target's."),
    rolls: rolls(['fire', ...CLOSE_ROLL_NAMES]),
    againstEvaders: flag('Whether it holds against an evading unit.', true),
  },
  example: { units: { tag: 'raw' } },
  describe: ({ units, faces, rolls, againstEvaders }, words) => [
    `${words.rolls(rolls)}, ${words.units(units)} must roll again each die that shows ${words.faces(faces)}.`,
    `The second face stands${againstEvaders ? '' : ', and no die is rolled again at a unit that evades'}.`,
  ],
  apply({ units, faces, rolls, againstEvaders }, kit) {
    const chosen = kit.units(units);
    const kinds = rollSet(listOf(rolls));
    const facesAgainst = facesByColour(faces);
    kit.hooks.scoring.push((_state, roll) => {
      if (roll.circumstances & EVADED && !againstEvaders) return;
      if (chosen[roll.roller] && hasRoll(kinds, roll.kind)) roll.rerolledFaces |= facesAgainst(roll.colour);
    });
    kit.firesOn('roll', ({ purpose, by }) => purpose === 're-roll' && by !== undefined && chosen[by]);
  },
});
