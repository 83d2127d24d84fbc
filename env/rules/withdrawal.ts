// Rules about retreating and evading.

import { flag, selector, whole } from '../battle/parameters.ts';
import { hexNamed, type Unit } from '../battle/profile.ts';
import { defineRule } from '../battle/rule.ts';
import { members, type RuleKit } from '../battle/rule-kit.ts';
import type { Selection } from '../battle/selection.ts';
import { parseHex, rankOf } from '../board/hex.ts';
import { NONE } from '../board/side.ts';
import { retreatsShort } from '../motion/escape-routes.ts';
import type { Journey } from '../state/events.ts';
import type { State } from '../state/state.ts';
import { firstTurns, whileStrong } from './phrases.ts';

function firesOnRetreat(kit: RuleKit, applies: (state: State, unit: Unit) => boolean): void {
  kit.firesOn('flags', ({ piece, rolled, ignored }, state) => applies(state, piece) && rolled > ignored);
}

function firesOnFreePath(kit: RuleKit, chosen: Selection, journey: Journey): void {
  kit.firesOn('travel', ({ piece, how, from, path }, state) => {
    const end = parseHex(path[path.length - 1]);
    if (!chosen[piece] || how !== journey || end === undefined) return false;
    return rankOf(state.sideOf(piece), hexNamed(from)) - rankOf(state.sideOf(piece), end) < path.length;
  });
}

export const retreatDistance = defineRule({
  name: 'retreat-distance',
  summary: 'Sets how far a unit retreats for each flag.',
  fires: 'It accepts a flag.',
  parameters: {
    units: selector('Who retreats.'),
    hexes: whole('Hexes for each flag.', 1, 6),
    minBlocks: whole('The blocks that it needs, once the hits are taken.', 1, 9, 1),
  },
  example: { units: { type: 'LC' }, hexes: 2 },
  describe: ({ units, hexes, minBlocks }, words) =>
    `${words.units(units)} retreat ${words.count(hexes, 'hex')} for each flag${whileStrong(minBlocks)}.`,
  apply({ units, hexes, minBlocks }, kit) {
    const chosen = kit.units(units);
    const applies = (state: State, unit: Unit) => chosen[unit] && state.blocks(unit) >= minBlocks;
    if (minBlocks === 1) kit.change(chosen, (profile) => Object.assign(profile, { retreat: hexes }));
    else kit.hooks.retreatDistance.push((state, unit, usual) => (applies(state, unit) ? hexes : usual));
    firesOnRetreat(kit, applies);
  },
});

export const shortRetreat = defineRule({
  name: 'short-retreat',
  summary:
    'One retreat, of a length that its owner picks, settles all the flags that a unit accepts from a roll. ' +
    'If it cannot go the shortest distance, it goes as far as it can and loses a block for each hex missing.',
  fires: 'It accepts a flag.',
  parameters: {
    units: selector('Who retreats.'),
    shortest: whole('The fewest hexes.', 1, 4, 2),
    longest: whole('The most hexes.', 1, 4, 3),
    againstFire: flag('Whether it holds against ranged fire too.', true),
  },
  example: { units: { side: 'north', type: 'cavalry' } },
  describe({ units, shortest, longest, againstFire }, words) {
    const length =
      shortest < longest ? `${shortest} to ${longest} hexes, as their owner likes` : words.count(longest, 'hex');
    return `However many flags they take from a roll${againstFire ? '' : ' other than fire'}, ${words.units(units)} retreat just ${length}.`;
  },
  apply({ units, shortest, longest, againstFire }, kit) {
    if (longest < shortest) kit.problem(`"longest" (${longest}) is less than "shortest" (${shortest}).`);
    const chosen = kit.change(kit.units(units), (profile) =>
      Object.assign(profile, { shortestRetreat: shortest, longestRetreat: longest, shortRetreatFromFire: againstFire }),
    );
    firesOnRetreat(kit, (state, unit) => chosen[unit] && retreatsShort(state, unit));
  },
});

export const freeRetreat = defineRule({
  name: 'free-retreat',
  summary:
    'A unit may retreat along a free path as well as an ordinary one. Each step of a free path leads further from the ' +
    'start, in any direction, and none of its hexes touches an enemy unit.',
  fires: 'It retreats other than straight back.',
  parameters: { units: selector('Who may.') },
  example: { units: { side: 'north', type: 'cavalry' } },
  describe: ({ units }, words) =>
    `${words.units(units)} may also retreat in any direction, by hexes that lead ever further away and touch no enemy unit.`,
  apply({ units }, kit) {
    const chosen = kit.change(kit.units(units), (profile) => Object.assign(profile, { freeRetreat: true }));
    firesOnFreePath(kit, chosen, 'retreat');
  },
});

export const freeEvasion = defineRule({
  name: 'free-evasion',
  summary:
    'A piece may evade along a free path (see `free-retreat`), and must go 2 hexes if a path of either kind allows. ' +
    'A leader keeps his usual evasion too; on a free path he passes through nobody, but may end by joining a unit.',
  fires: 'It evades other than straight back.',
  parameters: { pieces: selector('Who may.') },
  example: { pieces: { side: 'north', type: ['cavalry', 'leader'] } },
  describe: ({ pieces }, words) =>
    `${words.pieces(pieces)} may also evade in any direction, by hexes that lead ever further away and touch no enemy unit.`,
  apply({ pieces }, kit) {
    const chosen = kit.change(kit.pieces(pieces), (profile) => Object.assign(profile, { freeEvasion: true }));
    firesOnFreePath(kit, chosen, 'evade');
  },
});

export const evadeThroughFriends = defineRule({
  name: 'evade-through-friends',
  summary: 'An evading unit may take its first step through a friendly unit, if it then reaches a second hex.',
  fires: 'It evades through a friend.',
  parameters: { units: selector('Who may.') },
  example: { units: { type: 'LS' } },
  describe: ({ units }, words) => `${words.units(units)} may evade through a friendly unit, to the hex beyond it.`,
  apply({ units }, kit) {
    const chosen = kit.change(kit.units(units), (profile) => Object.assign(profile, { evadesThroughFriends: true }));
    kit.firesOn(
      'travel',
      ({ piece, how, path }, state) => chosen[piece] && how === 'evade' && state.unitAt(hexNamed(path[0])) !== NONE,
    );
  },
});

export const mayEvade = defineRule({
  name: 'may-evade',
  summary: 'A unit may evade these attackers, as well as any that its type may.',
  fires: 'It evades an attacker that it otherwise could not.',
  parameters: { units: selector('Who evades.'), from: selector('The attackers.', {}) },
  example: { units: { side: 'north', type: 'AX' }, from: { type: ['MI', 'HI'] } },
  describe: ({ units, from }, words) => `${words.units(units)} may evade attacks by ${words.foes(from, units)}.`,
  apply({ units, from }, kit) {
    const before = kit.battle.profiles.map((profile) => [...profile.evadesFrom]);
    const attackers = members(kit.units(from));
    const chosen = kit.change(kit.units(units), (profile) => {
      for (const attacker of attackers) profile.evadesFrom[attacker] = true;
    });
    kit.firesOn(
      'response',
      ({ piece, response }, state) => response === 'evade' && chosen[piece] && !before[piece][state.attacker],
    );
  },
});

export const noEvasion = defineRule({
  name: 'no-evasion',
  summary: "A unit cannot evade during its opponent's first turns. Leaders still do.",
  fires: 'A unit whose type could have evaded is attacked while the ban lasts.',
  parameters: {
    units: selector('Who must stand.'),
    throughTurn: whole(
      "The last of the opponent's turns in which it holds. By default it always does.",
      1,
      999,
    ).optional(),
  },
  example: { units: { side: 'north' }, throughTurn: 2 },
  describe({ units, throughTurn }, words) {
    const who = words.units(units);
    return `${who} cannot evade${throughTurn ? ` in ${who.enemy}'s ${firstTurns(throughTurn)}` : ''}.`;
  },
  apply({ units, throughTurn = Number.POSITIVE_INFINITY }, kit) {
    const chosen = kit.units(units);
    const isBarred: (typeof kit.hooks.barsEvasion)[number] = (state, unit) =>
      chosen[unit] && state.turnsOf(state.active) <= throughTurn;
    kit.hooks.barsEvasion.push(isBarred);
    kit.firesOn(
      'response',
      ({ piece }, state) => isBarred(state, piece) && state.profile(piece).evadesFrom[state.attacker],
    );
  },
});
