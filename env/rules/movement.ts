// Rules about where pieces may go by order.
import * as z from 'zod';
import { SINGLE_ORDER } from '../battle/order.ts';
import {
  cardOrGroupSchema,
  flag,
  hexSchema,
  listOf,
  oneOrMore,
  rolls,
  selector,
  selectorSchema,
  sideSchema,
  whole,
  wordSchema,
} from '../battle/parameters.ts';
import { hexNamed, type Piece, type Unit } from '../battle/profile.ts';
import { defineRule } from '../battle/rule.ts';
import { select } from '../battle/selection.ts';
import { cardSet, hasCard } from '../board/cards.ts';
import { distance, HEXES, hexName, rankOf } from '../board/hex.ts';
import { parseSide } from '../board/side.ts';
import { TERRAIN } from '../board/terrain.ts';
import { UNITS } from '../board/types.ts';
import { FIRE, hasRoll, rollSet } from '../combat/kinds.ts';
import type { State } from '../state/state.ts';
import { onRelease } from './held-back.ts';

export const movement = defineRule({
  name: 'movement',
  summary: 'Sets how far a unit, or a leader by himself, moves when ordered. Retreats and evasions do not change.',
  fires: 'It makes an ordered move of the full distance.',
  parameters: {
    pieces: selector('Who moves.'),
    hexes: whole('How far.', 0, 6),
    attackAfter: whole('The longest move after which it may attack. By default, as for its type.', 0, 6).optional(),
  },
  example: { pieces: { side: 'south', type: ['MI', 'HI'] }, hexes: 2, attackAfter: 1 },
  describe({ pieces, hexes, attackAfter }, words) {
    const alone = words.leaders(pieces).count === words.pieces(pieces).count ? ' alone' : '';
    const pace =
      hexes > 0 ? `move up to ${words.count(hexes, 'hex')} when ordered${alone}` : 'cannot move when ordered';
    const after = attackAfter ? `after moving up to ${words.count(attackAfter, 'hex')}` : 'only without moving';
    return `${words.pieces(pieces).do(pace)}${attackAfter === undefined ? '' : `, and may attack ${after}`}.`;
  },
  apply({ pieces, hexes, attackAfter }, kit) {
    const chosen = kit.change(kit.pieces(pieces), (profile) =>
      Object.assign(profile, { move: hexes, attackAfter: attackAfter ?? profile.attackAfter }),
    );
    kit.firesOn('travel', ({ piece, how, path }) => chosen[piece] && how === 'move' && path.length === hexes);
  },
});

export const forwardOnly = defineRule({
  name: 'forward-only',
  summary:
    'A unit ordered by one of these cards must end any move nearer the enemy baseline, and may ' +
    'attack only into the next row forward. A battle back is free, and so is the single unit of a fall-back.',
  fires: 'Such a unit is ordered by such a card.',
  parameters: {
    units: selector('Who is bound by it.'),
    cards: oneOrMore(cardOrGroupSchema).default('line-command').describe('The cards that bind.'),
    copies: flag('Whether a copy made by Counter Attack binds too.', true),
    rolls: rolls(['fire', 'attack', 'bonus-attack'], ['fire', 'attack', 'bonus-attack']),
    freeFire: selector('Who may still fire in any direction. It may match nobody.', { type: ['LI', 'LB', 'LS'] }),
  },
  example: { units: { side: 'south' } },
  describe({ units, cards, copies, rolls, freeFire }, words) {
    const free = words.units(freeFire, units);
    return [
      `Under ${words.cards(cards)}, ${copies ? 'or a Counter Attack that copies it' : 'but not a Counter Attack that copies it'}, ${words.units(units)} must end any move nearer the enemy's baseline.`,
      `${words.rolls(rolls)}, they must pick a target in the next row forward.`,
      listOf(rolls).includes('fire') && free.count > 0 && `${free} may still fire in any direction.`,
    ];
  },
  apply({ units, cards, copies, rolls, freeFire }, kit) {
    const chosen = kit.units(units);
    const firesFreely = select(kit.battle.profiles, freeFire, UNITS);
    const binding = cardSet(listOf(cards));
    const kinds = rollSet(listOf(rolls));
    const isBound = (state: State, unit: Unit) =>
      chosen[unit] &&
      hasCard(binding, state.actingCard) &&
      (copies || state.playedCard === state.actingCard) &&
      state.isOrdered(unit) &&
      state.orderOf(unit) !== SINGLE_ORDER;
    const goesBack = (state: State, unit: Unit, hex: number) =>
      isBound(state, unit) && rankOf(state.active, hex) <= rankOf(state.active, state.hexOf(unit));
    kit.hooks.barsDestination.push(kit.within(isBound, goesBack));
    kit.hooks.barsAttack.push(
      (state, unit, from, to, kind) =>
        isBound(state, unit) &&
        hasRoll(kinds, kind) &&
        !(kind === FIRE && firesFreely[unit]) &&
        rankOf(state.active, to) !== rankOf(state.active, from) + 1,
    );
    kit.firesOn('order', ({ piece }, state) => isBound(state, piece));
  },
});

export const closedHexes = defineRule({
  name: 'closed-hexes',
  summary:
    'While the ban lasts the hexes are impassable to the units, which may not attack them in close combat either. ' +
    'Fire, battling back and striking first are free.',
  fires: 'Such a piece is ordered within two hexes of a closed one.',
  parameters: {
    units: selector('Who is kept out. They must be of one side.'),
    leaders: selectorSchema.optional().describe('Leaders who may not enter by themselves either. By default all may.'),
    hexes: oneOrMore(hexSchema).describe('The closed hexes.'),
    until: z
      .strictObject({ side: sideSchema, turn: z.int().min(1).max(999) })
      .optional()
      .describe("The ban ends when this turn of that side's begins."),
    untilRelease: wordSchema.optional().describe('The id of a `held-back` entry whose release ends the ban.'),
  },
  example: { units: { side: 'north' }, hexes: ['E12', 'E13'], until: { side: 'south', turn: 4 } },
  describe({ units, leaders, hexes, until, untilRelease }, words) {
    const ends = [
      until && `${words.army(until.side)}'s turn ${until.turn} begins`,
      untilRelease && `the force “${words.title(untilRelease)}” is released`,
    ].filter(Boolean);
    return [
      `${ends.length > 0 ? `Until ${words.any(ends)}, ` : ''}${words.units(units)} cannot enter ${words.hexes(hexes, 'or')}, or attack there in close combat.`,
      leaders && `${words.leaders(leaders)} cannot go there alone either.`,
    ];
  },
  apply({ units, leaders, hexes, until, untilRelease }, kit) {
    const chosen = kit.units(units);
    const barredLeaders = leaders ? kit.leaders(leaders) : [];
    const isKeptOut = chosen.map((isChosen, piece) => isChosen || barredLeaders[piece] === true);
    const listed = listOf(hexes).map(hexNamed);
    const isListed = HEXES.map((hex) => listed.includes(hex));
    const ban = kit.counter('ban', kit.sideOf(chosen), 1, 1);
    const isClosed = (state: State, piece: Piece, hex: number) =>
      isListed[hex] && isKeptOut[piece] && state.counter(ban) > 0;
    kit.hooks.closesHex.push(kit.within(listed, isClosed));
    kit.hooks.barsAttack.push((state, unit, _from, to, kind) => kind !== FIRE && isClosed(state, unit, to));
    if (until) {
      kit.hooks.turnStarted.push((state) => {
        if (state.turnsOf(parseSide(until.side)) >= until.turn) state.setCounter(ban, 0);
      });
    }
    if (untilRelease) onRelease(kit, untilRelease, (state) => state.setCounter(ban, 0));
    kit.firesOn('order', ({ piece }, state) =>
      listed.some((hex) => isClosed(state, piece, hex) && distance(hex, state.hexOf(piece)) <= 2),
    );
  },
});

export const siege = defineRule({
  name: 'siege',
  summary: 'Every `fortified-wall` hex counts as a scalable `wall`.',
  fires: 'A piece enters such a hex.',
  parameters: {},
  describe: () => 'Fortified walls can be scaled like any other wall.',
  apply(_parameters, kit) {
    const walls = HEXES.filter((hex) => kit.battle.terrain[hex] === TERRAIN['fortified-wall']);
    for (const hex of walls) kit.battle.terrain[hex] = TERRAIN.wall;
    kit.firesOn('travel', ({ path }) => walls.some((hex) => path.includes(hexName(hex))));
  },
});
