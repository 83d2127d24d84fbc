// Rules about what leaders give and risk.

import * as z from 'zod';
import { CLOSE_ROLL_NAMES, flag, listOf, rolls, selector, whole } from '../battle/parameters.ts';
import type { Leader, Unit } from '../battle/profile.ts';
import { defineRule } from '../battle/rule.ts';
import { members, type RuleKit } from '../battle/rule-kit.ts';
import { FLAG, HELMET, SWORD } from '../board/faces.ts';
import { distance } from '../board/hex.ts';
import { NONE } from '../board/side.ts';
import { CLOSE_ROLLS, hasRoll, LEADER_SPENT, PARRIED, rollSet } from '../combat/kinds.ts';
import { parryHooks } from '../combat/readings.ts';
import type { Roll } from '../combat/roll.ts';
import { helmetLimit, helps, isLed } from '../combat/support.ts';
import type { State } from '../state/state.ts';
import { whileStrong } from './phrases.ts';

/** The leaders of its side in or next to the unit's hex. */
function leadersBeside(state: State, unit: Unit): Leader[] {
  const { firstLeader, endPiece } = state.battle;
  const side = state.sideOf(unit);
  const leaders = Array.from({ length: endPiece[side] - firstLeader[side] }, (_, place) => firstLeader[side] + place);
  return leaders.filter((leader) => distance(state.hexOf(leader), state.hexOf(unit)) <= 1);
}

const REACHES = { attached: 'the unit in the same hex', adjacent: 'friendly units in the same hex or next to it' };

interface Parry {
  keepsFlag: boolean;
  step: number;
  kit: RuleKit;
}

/** By leader. One hook serves every entry, so that a roll is parried once. */
function parries(kit: RuleKit): (Parry | undefined)[] {
  const byLeader: (Parry | undefined)[] = kit.battle.profiles.map(() => undefined);
  const offerParry = (state: State, roll: Roll) => {
    const swordHits = roll.swordHits(state.showing(SWORD));
    const parry = swordHits > 0 && isLed(state, roll.target) ? byLeader[state.leaderOf(roll.target)] : undefined;
    if (!parry) return;
    const flagMayCome = roll.flagsCount && (state.showing(FLAG) > 0 || (roll.chainsSwords && swordHits > 1));
    if (flagMayCome && !parry.keepsFlag) return state.push(parry.step, roll.target, roll.roller, roll.kind);
    state.detail |= PARRIED;
    parry.kit.fired(state, 'parry', roll.target, state.leaderOf(roll.target));
  };
  kit.hooks.thrown.push(offerParry);
  parryHooks.add(offerParry);
  return byLeader;
}

export const parry = defineRule({
  name: 'parry',
  summary:
    "Once the dice are seen, a leader may cancel one sword hit on his unit, after the unit's own immunity. " +
    'The price is the flag that he would let it ignore in that roll. When it costs nothing, it is done without asking.',
  fires: 'A hit is cancelled.',
  parameters: {
    leaders: selector('Who may parry.', {}),
    keepsFlag: flag('Whether he does both: the double parry.', false),
  },
  describe: ({ leaders, keepsFlag }, words) => [
    `${words.leaders(leaders)} may parry one sword hit of each roll at the unit in the same hex.`,
    keepsFlag
      ? 'It costs nothing: the leader still lets the unit ignore a flag of that roll.'
      : 'A leader who does cannot also let the unit ignore a flag of that roll.',
  ],
  apply({ leaders, keepsFlag }, kit) {
    const byLeader = kit.shared(parries);
    const step = kit.question(
      'parry',
      (state) => state.sideOf(state.piece),
      (state, isYes, unit) => {
        if (!isYes) return;
        state.detail |= PARRIED | LEADER_SPENT;
        kit.fired(state, 'parry', unit, state.leaderOf(unit));
      },
    );
    kit.change(kit.leaders(leaders), (profile, leader) => {
      if (!byLeader[leader]?.keepsFlag) byLeader[leader] = { keepsFlag, step, kit };
      profile.parry = Math.max(profile.parry, keepsFlag ? 2 : 1);
    });
  },
});

export const helmetCap = defineRule({
  name: 'helmet-cap',
  summary: 'Only so many helmets hit in a close-combat roll that a leader supports.',
  fires: 'A supported roll shows more helmets than count.',
  parameters: { units: selector('Who is bound by it.', {}), helmets: whole('The most that count.', 0, 9, 1) },
  describe: ({ units, helmets }, words) =>
    `With a leader's help, ${words.units(units)} hit with ${helmets > 0 ? `at most ${words.count(helmets, 'helmet')}` : 'no helmet'} of each close-combat roll.`,
  apply({ units, helmets }, kit) {
    const chosen = kit.change(kit.units(units), (profile) => Object.assign(profile, { helmetCap: helmets }));
    kit.firesOnRoll(
      CLOSE_ROLLS,
      ({ roller, target, count }, state) =>
        chosen[roller] &&
        !state.battle.isLeader(target) &&
        count(HELMET) > helmetLimit(state, roller) &&
        leadersBeside(state, roller).some((leader) => helps(state, leader, roller)),
    );
  },
});

export const leaderHelmets = defineRule({
  name: 'leader-helmets',
  summary: 'Raises the helmet cap for the units that a leader supports. The highest cap applies; they do not add up.',
  fires: 'A roll within his reach shows two helmets or more.',
  parameters: {
    leaders: selector('Who raises it.'),
    helmets: whole('The cap that he gives.', 1, 9, 2),
    reach: z.enum(['attached', 'adjacent']).default('adjacent').describe('His own unit only, or its neighbours too.'),
  },
  example: { leaders: { side: 'north' }, reach: 'attached' },
  describe: ({ leaders, helmets, reach }, words) =>
    `${words.leaders(leaders).do('raise')} any lower cap on helmets to ${helmets}, for ${REACHES[reach]}.`,
  apply({ leaders, helmets, reach }, kit) {
    const helmetReach = reach === 'attached' ? 0 : 1;
    const chosen = members(
      kit.change(kit.leaders(leaders), (profile) => Object.assign(profile, { helmetCap: helmets, helmetReach })),
    );
    kit.firesOnRoll(CLOSE_ROLLS, ({ roller, count }, state) =>
      chosen.some(
        (leader) =>
          count(HELMET) > 1 &&
          state.sideOf(leader) === state.sideOf(roller) &&
          distance(state.hexOf(leader), state.hexOf(roller)) <= helmetReach,
      ),
    );
  },
});

export const leaderDice = defineRule({
  name: 'leader-dice',
  summary:
    'The unit that a leader is with at the moment it rolls has extra dice, on top of any terrain cap. Several of these ' +
    'leaders do not add up. Elephants, and units of another force, gain nothing.',
  fires: 'A roll has the extra dice.',
  parameters: {
    leaders: selector('Whom the dice follow.'),
    units: selector('Who can gain them.', {}),
    dice: whole('How many more.', 1, 4, 1),
    reach: z.enum(['attached', 'adjacent']).default('attached').describe('His own unit only, or its neighbours too.'),
    rolls: rolls(['fire', ...CLOSE_ROLL_NAMES]),
  },
  example: { leaders: { side: 'north' } },
  describe: ({ leaders, units, dice, reach, rolls }, words) => [
    `${words.leaders(leaders).do('give')} ${words.count(dice, 'extra die')} ${words.rolls(rolls)} to ${REACHES[reach]}.`,
    Object.keys(units).length > 0 && `Only ${words.units(units)} can gain by it.`,
    'Elephants gain nothing.',
  ],
  apply({ leaders, units, dice: extra, reach, rolls }, kit) {
    const chosen = members(kit.leaders(leaders));
    const mayGain = kit.units(units);
    const kinds = rollSet(listOf(rolls));
    const isInspired = (state: State, unit: Unit) =>
      mayGain[unit] &&
      chosen.some(
        (leader) =>
          state.sideOf(leader) === state.sideOf(unit) &&
          distance(state.hexOf(leader), state.hexOf(unit)) <= (reach === 'attached' ? 0 : 1) &&
          helps(state, leader, unit),
      );
    kit.hooks.bonusDice.push((state, roller, _target, kind, dice) =>
      hasRoll(kinds, kind) && isInspired(state, roller) ? dice + extra : dice,
    );
    kit.firesOnRoll(kinds, ({ roller }, state) => isInspired(state, roller));
  },
});

export const outlivesUnit = defineRule({
  name: 'outlives-unit',
  summary: 'When his unit is eliminated, a leader takes no casualty check and goes straight to his evasion.',
  fires: 'His unit is eliminated.',
  parameters: { leaders: selector('Who is spared.') },
  example: { leaders: { side: 'north' } },
  describe: ({ leaders }, words) =>
    `${words.leaders(leaders).do('outlive')} the loss of the unit in the same hex, evading with no casualty check.`,
  apply({ leaders }, kit) {
    const chosen = kit.change(kit.leaders(leaders), (profile) => Object.assign(profile, { outlivesUnit: true }));
    kit.firesOn(
      'eliminated',
      ({ piece }, state) => !state.battle.isLeader(piece) && chosen[state.leaderOf(piece)] === true,
    );
  },
});

export const separateForce = defineRule({
  name: 'separate-force',
  summary:
    'The pieces are a force of their own. A leader gives a unit of another force no helmet hits, ignored flag, parry, ' +
    'bonus attack or support. He may still join it and order it, and units support each other as usual.',
  fires: 'A unit makes a close-combat roll with or next to a leader of another force.',
  parameters: { pieces: selector('The units and leaders of the force.') },
  example: { pieces: { tag: 'allies' } },
  describe: ({ pieces }, words) => [
    `${words.pieces(pieces).do('form')} a separate force.`,
    'A leader can order a unit of another force, but gives it no helmet hits, ignored flag, parry, bonus attack or support.',
  ],
  apply({ pieces }, kit) {
    const { profiles } = kit.battle;
    const force = Math.max(...profiles.map((profile) => profile.force)) + 1;
    const chosen = kit.change(kit.pieces(pieces), (profile) => Object.assign(profile, { force }));
    kit.firesOnRoll(CLOSE_ROLLS, ({ roller }, state) =>
      leadersBeside(state, roller).some((leader) => chosen[leader] !== chosen[roller]),
    );
  },
});

export const bonusAttack = defineRule({
  name: 'bonus-attack',
  summary: 'With enough blocks, a unit needs no leader to make a bonus attack after a momentum advance.',
  fires: 'It makes a bonus attack with no leader.',
  parameters: { units: selector('Who presses on.'), minBlocks: whole('The blocks that it needs.', 1, 9, 1) },
  example: { units: { tag: 'veteran' }, minBlocks: 3 },
  describe: ({ units, minBlocks }, words) =>
    `${words.units(units)} need no leader for a bonus attack${whileStrong(minBlocks)}.`,
  apply({ units, minBlocks }, kit) {
    const chosen = kit.change(kit.units(units), (profile) => {
      profile.bonusAttackBlocks = Math.min(profile.bonusAttackBlocks, minBlocks);
    });
    kit.firesOn(
      'attack',
      ({ piece, kind }, state) => chosen[piece] && kind === 'bonus-attack' && state.leaderOf(piece) === NONE,
    );
  },
});
