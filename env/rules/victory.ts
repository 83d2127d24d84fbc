// Rules about banners and the end of the game.

import { flag, selector, sideSchema, whole } from '../battle/parameters.ts';
import type { Piece } from '../battle/profile.ts';
import { defineRule } from '../battle/rule.ts';
import { members } from '../battle/rule-kit.ts';
import { NORTH, opponent, parseSide, SOUTH } from '../board/side.ts';
import { bannerValue as worthOf } from '../combat/losses.ts';
import { leftByExit } from '../motion/exits.ts';
import { addBanners, checkVictory, endGame } from '../play/victory.ts';
import type { State } from '../state/state.ts';
import { DRAW } from '../state/turn-state.ts';
import { firstTurns } from './phrases.ts';

export const bannerValue = defineRule({
  name: 'banner-value',
  summary: 'Sets how many banners the opponent gains for eliminating a piece.',
  fires: 'Such a piece is eliminated at that value.',
  parameters: {
    pieces: selector('Whose value changes.'),
    banners: whole('The banners that each gives.', 0, 9),
    onlyFirst: whole('Only this many of them, the first to fall. They must then be of one side.', 1, 48).optional(),
  },
  example: { pieces: { side: 'north', type: 'leader' }, banners: 3 },
  describe({ pieces, banners, onlyFirst }, words) {
    const who = words.pieces(pieces);
    const worth = `${banners > 0 ? words.count(banners, 'banner') : 'no banner'}`;
    if (onlyFirst === undefined)
      return `${who.do('are')} worth ${worth}${who.count > 1 && banners > 0 ? ' each' : ''} to ${who.enemy}.`;
    return `Of ${who}, ${onlyFirst > 1 ? `each of the first ${onlyFirst}` : 'the first'} to fall is worth ${worth} to ${who.enemy}.`;
  },
  apply({ pieces, banners, onlyFirst }, kit) {
    const chosen = kit.pieces(pieces);
    if (onlyFirst === undefined) {
      kit.change(chosen, (profile) => Object.assign(profile, { banners }));
      kit.firesOn('eliminated', ({ piece }) => chosen[piece]);
      return;
    }
    const left = kit.counter('left', kit.sideOf(chosen), onlyFirst, onlyFirst);
    const applies = (state: State, piece: Piece) => chosen[piece] && state.counter(left) > 0;
    kit.hooks.bannerValue.push((state, piece, usual) => (applies(state, piece) ? banners : usual));
    kit.hooks.eliminated.push((state, piece) => {
      if (applies(state, piece)) state.setCounter(left, state.counter(left) - 1);
    });
    kit.firesOn('eliminated', ({ piece }, state) => applies(state, piece));
  },
});

export const flightBanners = defineRule({
  name: 'flight-banners',
  summary:
    'A piece that flees from the board gives its opponent the banners that it would have given if eliminated: a beast ' +
    'that runs off, a leader who evades off, or a war machine that evades.',
  fires: 'Such a piece flees.',
  parameters: { pieces: selector('Whose flight counts.') },
  example: { pieces: { type: 'EL' } },
  describe({ pieces }, words) {
    const who = words.pieces(pieces);
    return `${who.do('give')} ${who.enemy} the same banners by fleeing off the board as by being eliminated.`;
  },
  apply({ pieces }, kit) {
    const chosen = kit.pieces(pieces);
    kit.hooks.left.push((state, piece) => {
      if (chosen[piece]) addBanners(state, opponent(state.sideOf(piece)), worthOf(state, piece), kit.label);
    });
    kit.firesOn('left', ({ piece }, state) => chosen[piece] && !leftByExit(state));
  },
});

export const requiredKill = defineRule({
  name: 'required-kill',
  summary:
    'Their opponent cannot win by banners until enough of these pieces are eliminated. Play goes on meanwhile. ' +
    'A piece that leaves the board is not eliminated.',
  fires: 'The opponent gains banners at or past its target while a kill is still owed.',
  parameters: { pieces: selector('Who must fall. They must be of one side.'), count: whole('How many.', 1, 48, 1) },
  example: { pieces: { side: 'north', type: 'HI' } },
  describe({ pieces, count }, words) {
    const who = words.pieces(pieces);
    return `${who.enemy} cannot win by banners until it has eliminated ${count < who.count ? `${count} of ` : ''}${who}.`;
  },
  apply({ pieces, count }, kit) {
    const chosen = kit.pieces(pieces);
    const hunter = opponent(kit.sideOf(chosen));
    const available = members(chosen).length;
    if (available > 0 && count > available)
      kit.problem(`${count} must fall, but the selector matches ${available}.`, pieces);
    const owed = kit.counter('owed', hunter, count, count);
    kit.change(chosen, (profile) => Object.assign(profile, { mustFall: owed }));
    kit.hooks.eliminated.push((state, piece) => {
      if (chosen[piece]) state.setCounter(owed, state.counter(owed) - 1);
    });
    kit.hooks.barsVictory.push((state, side) => side === hunter && state.counter(owed) > 0);
    kit.firesOn(
      'banners',
      ({ side }, state) =>
        parseSide(side) === hunter &&
        state.banners(hunter) >= state.battle.armies[hunter].banners &&
        members(chosen).filter((piece) => !state.isOnBoard(piece)).length < count,
    );
  },
});

export const mustAttack = defineRule({
  name: 'must-attack',
  summary:
    "At the end of each of a side's first turns its opponent gains banners, unless it declared a close combat against " +
    'a unit that did not evade. An attack stopped by a pilum or a First Strike counts as made.',
  fires: 'The penalty is given.',
  parameters: {
    side: sideSchema.describe('Who must attack.'),
    throughTurn: whole('The last of its turns in which it must.', 1, 999, 3),
    banners: whole('The penalty for each turn.', 1, 9, 1),
  },
  example: { side: 'north' },
  describe: ({ side, throughTurn, banners }, words) => [
    `In ${throughTurn > 1 ? 'each of ' : ''}its ${firstTurns(throughTurn)} ${words.army(side)} must attack a unit in close combat, and one that evades does not count.`,
    `If it does not, ${words.enemyOf(side)} gains ${words.count(banners, 'banner')}.`,
  ],
  apply({ side: name, throughTurn, banners }, kit) {
    const side = parseSide(name);
    const owed = kit.counter('owed', side, 0, 1);
    kit.battle.attacksOwed.push(owed);
    kit.hooks.turnStarted.push((state) => {
      state.setCounter(owed, state.active === side && state.turnsOf(side) <= throughTurn ? 1 : 0);
    });
    kit.hooks.engaged.push((state) => state.setCounter(owed, 0));
    // Ahead of any turn limit, which counts the penalty of the last turn.
    kit.hooks.turnEnded.unshift((state) => {
      if (state.isOver || state.counter(owed) === 0) return;
      kit.firedFor(state, 'penalty', side);
      addBanners(state, opponent(side), banners, kit.label);
      checkVictory(state);
    });
  },
});

export const turnLimit = defineRule({
  name: 'turn-limit',
  summary: 'The game stops once both sides have had so many turns. The side with more banners wins; a tie is a draw.',
  fires: 'The game stops at the limit.',
  parameters: {
    turns: whole('Turns for each side.', 1, 999),
    ignoreTargets: flag('Whether play goes on past the banner targets.', true),
  },
  example: { turns: 8 },
  describe: ({ turns, ignoreTargets }, words) => [
    `The battle ends once each side has had ${words.count(turns, 'turn')}: more banners win, and a tie is a draw.`,
    ignoreTargets ? 'No number of banners ends it sooner.' : 'A side that reaches its banners sooner wins at once.',
  ],
  apply({ turns, ignoreTargets }, kit) {
    if (ignoreTargets) kit.hooks.barsVictory.push(() => true);
    kit.hooks.turnEnded.push((state) => {
      if (state.isOver || Math.min(state.turnsOf(SOUTH), state.turnsOf(NORTH)) < turns) return;
      const lead = state.banners(SOUTH) - state.banners(NORTH);
      kit.fired(state, 'time');
      endGame(state, lead > 0 ? SOUTH : lead < 0 ? NORTH : DRAW);
    });
  },
});
