// Rules that change how many dice a unit rolls.

import { CLOSE_ROLL_NAMES, flag, listOf, rolls, selector, whole } from '../battle/parameters.ts';
import type { Unit } from '../battle/profile.ts';
import { defineRule } from '../battle/rule.ts';
import { DIRECTIONS, neighbour, OFF_BOARD } from '../board/hex.ts';
import { opponent } from '../board/side.ts';
import {
  ATTACK,
  BATTLE_BACK,
  BONUS_ATTACK,
  CLOSE_ROLLS,
  FIRE,
  FIRST_STRIKE,
  hasRoll,
  isClose,
  ROLL_NAMES,
  rollSet,
} from '../combat/kinds.ts';
import { touchesUnitOf } from '../motion/ground.ts';
import { MOVED } from '../state/marks.ts';
import type { State } from '../state/state.ts';
import { whileStrong } from './phrases.ts';

export const normalDice = defineRule({
  name: 'normal-dice',
  summary:
    'Sets the dice that a unit rolls in close combat, before terrain, bonuses and any die for full strength. ' +
    '`attack` covers bonus attacks too.',
  fires: 'Such a unit makes such a roll.',
  parameters: {
    units: selector('Who rolls.'),
    dice: whole('How many dice.', 1, 9),
    rolls: rolls(['attack', 'battle-back', 'first-strike'], ['attack', 'battle-back', 'first-strike']),
  },
  example: { units: { side: 'south', type: 'MI' }, dice: 3, rolls: 'battle-back' },
  describe({ units, dice, rolls }, words) {
    const kinds = listOf(rolls).flatMap((kind) => (kind === 'attack' ? ([kind, 'bonus-attack'] as const) : kind));
    return `${words.units(units)} roll ${words.count(dice, 'die')} ${words.rolls(kinds)}, in place of their usual number.`;
  },
  apply({ units, dice, rolls }, kit) {
    const named = rollSet(listOf(rolls));
    const kinds = hasRoll(named, ATTACK) ? named | (1 << BONUS_ATTACK) : named;
    const chosen = kit.change(kit.units(units), (profile) => {
      profile.mirroredRolls &= ~kinds;
      if (hasRoll(kinds, ATTACK)) profile.closeDice = dice;
      if (hasRoll(kinds, BATTLE_BACK)) profile.backDice = dice;
      if (hasRoll(kinds, FIRST_STRIKE)) profile.firstStrikeDice = dice;
    });
    kit.firesOnRoll(kinds, ({ roller }) => chosen[roller]);
  },
});

export const extraDice = defineRule({
  name: 'extra-dice',
  summary: 'A unit with enough blocks at the moment it rolls has extra dice, on top of any terrain cap.',
  fires: 'A roll has the extra dice.',
  parameters: {
    units: selector('Who rolls.'),
    dice: whole('How many more.', 1, 4, 1),
    minBlocks: whole('The blocks that it needs.', 1, 9, 1),
    rolls: rolls(['fire', ...CLOSE_ROLL_NAMES]),
  },
  example: { units: { tag: 'veteran' }, minBlocks: 3 },
  describe: ({ units, dice, minBlocks, rolls }, words) =>
    `${words.units(units)} roll ${words.count(dice, 'extra die')} ${words.rolls(rolls)}${whileStrong(minBlocks)}, on any ground.`,
  apply({ units, dice: extra, minBlocks, rolls }, kit) {
    const chosen = kit.units(units);
    const kinds = rollSet(listOf(rolls));
    const isStrong = (state: State, unit: Unit) => chosen[unit] && state.blocks(unit) >= minBlocks;
    kit.hooks.bonusDice.push((state, roller, _target, kind, dice) =>
      isStrong(state, roller) && hasRoll(kinds, kind) ? dice + extra : dice,
    );
    kit.firesOnRoll(kinds, ({ roller }, state) => isStrong(state, roller));
  },
});

export const diceByStrength = defineRule({
  name: 'dice-by-strength',
  summary: "A unit's normal close-combat dice are its remaining blocks times a number, whatever its opponent.",
  fires: 'Such a unit makes a close-combat roll.',
  parameters: {
    units: selector('Who rolls.', { type: 'EL' }),
    perBlock: whole('Dice for each block.', 1, 3, 2),
    dividedBy: whole('What that product is divided by. The result is rounded up.', 1, 9, 1),
  },
  describe({ units, perBlock, dividedBy }, words) {
    const blocks =
      dividedBy > 1 ? `every ${dividedBy} blocks that they have left, rounded up` : 'each block that they have left';
    return `In close combat ${words.units(units)} roll ${words.count(perBlock, 'die')} for ${blocks}, whoever the enemy is.`;
  },
  apply({ units, perBlock, dividedBy }, kit) {
    const chosen = kit.units(units);
    kit.hooks.normalDice.push((state, roller, _target, kind, dice) =>
      chosen[roller] && isClose(kind) ? Math.ceil((perBlock * state.blocks(roller)) / dividedBy) : dice,
    );
    kit.firesOnRoll(CLOSE_ROLLS, ({ roller }) => chosen[roller]);
  },
});

export const diceAgainst = defineRule({
  name: 'dice-against',
  summary:
    'Each die that an enemy or a beast rolls at a unit is thrown several times, after all caps and bonuses, up to 31 ' +
    'dice. It suits a unit whose blocks stand for small steps of strength. Marsh and leader checks do not change.',
  fires: 'A combat roll is made at such a unit.',
  parameters: { units: selector('Who is rolled at.'), times: whole('How many dice stand for one.', 2, 4) },
  example: { units: { type: 'EL' }, times: 3 },
  describe: ({ units, times }, words) =>
    `Whoever rolls at ${words.units(units)} throws ${times} dice in place of each one.`,
  apply({ units, times }, kit) {
    const chosen = kit.change(kit.units(units), (profile) => Object.assign(profile, { diceFactor: times }));
    kit.firesOnRoll(rollSet(ROLL_NAMES), ({ target }) => chosen[target]);
  },
});

export const uphillFire = defineRule({
  name: 'uphill-fire',
  summary: 'Fire from a hex that is not a hill at one that is has a fixed number of dice.',
  fires: 'A unit fires uphill.',
  parameters: {
    units: selector('Who is bound by it.', {}),
    dice: whole('The dice of such a shot.', 1, 4, 1),
    afterMoving: flag('Whether a unit that has moved this turn may fire uphill at all.', false),
  },
  describe: ({ units, dice, afterMoving }, words) =>
    `${words.units(units)} fire at a hill from any other ground with ${words.count(dice, 'die')}, ` +
    (afterMoving ? 'whether or not they have moved.' : 'and cannot do so in a turn in which they have moved.'),
  apply({ units, dice: fixed, afterMoving }, kit) {
    const chosen = kit.units(units);
    const isUphill = (state: State, firer: Unit, target: Unit) =>
      chosen[firer] && state.terrainAt(state.hexOf(target)).isHill && !state.terrainAt(state.hexOf(firer)).isHill;
    kit.hooks.adjustedDice.push((state, firer, target, kind, dice) => {
      if (kind !== FIRE || dice === 0 || !isUphill(state, firer, target)) return dice;
      return afterMoving || !state.has(firer, MOVED) ? fixed : 0;
    });
    kit.firesOnRoll(1 << FIRE, ({ roller, target }, state) => isUphill(state, roller, target));
  },
});

/** All six neighbouring hexes exist, and each holds an enemy unit or touches one. */
function isSurrounded(state: State, unit: Unit): boolean {
  const enemy = opponent(state.sideOf(unit));
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const hex = neighbour(enemy, state.hexOf(unit), direction);
    if (hex === OFF_BOARD || !(state.hasUnitOf(enemy, hex) || touchesUnitOf(state, enemy, hex))) return false;
  }
  return true;
}

export const outflanked = defineRule({
  name: 'outflanked',
  summary:
    'A unit is outflanked when all six neighbouring hexes exist and each holds an enemy unit or touches one. ' +
    'It then battles back with half its dice, rounded up, and its helmets miss.',
  fires: 'An outflanked unit makes such a roll.',
  parameters: {
    units: selector('Who can be outflanked.', {}),
    maxDice: whole('The most dice that it rolls.', 1, 9, 2),
    rolls: rolls(CLOSE_ROLL_NAMES, ['battle-back']),
  },
  describe: ({ units, maxDice, rolls }, words) => [
    `${words.units(units)} are outflanked when each of the six hexes around them holds or touches an enemy unit.`,
    `They then roll half their dice ${words.rolls(rolls)}, rounded up but no more than ${maxDice}, and their helmets miss.`,
  ],
  apply({ units, maxDice, rolls }, kit) {
    const chosen = kit.units(units);
    const kinds = rollSet(listOf(rolls));
    const isOutflanked = (state: State, unit: Unit) => chosen[unit] && isSurrounded(state, unit);
    kit.hooks.finalDice.push((state, roller, _target, kind, dice) =>
      hasRoll(kinds, kind) && isOutflanked(state, roller) ? Math.min(maxDice, Math.ceil(dice / 2)) : dice,
    );
    kit.hooks.scoring.push((state, roll) => {
      if (hasRoll(kinds, roll.kind) && isOutflanked(state, roll.roller)) roll.helmetLimit = 0;
    });
    kit.firesOnRoll(kinds, ({ roller }, state) => isOutflanked(state, roller));
  },
});

export const rangedFire = defineRule({
  name: 'ranged-fire',
  summary: 'Makes a unit a missile unit, or changes its range and dice. The defaults are those of the Marian legions.',
  fires: 'Such a unit fires.',
  parameters: {
    units: selector('Who fires.'),
    range: whole('How far.', 2, 8, 2),
    dice: whole('Dice if it has not moved.', 1, 6, 1),
    movedDice: whole('Dice if it has.', 0, 6, 1),
  },
  example: { units: { side: 'south', type: ['MI', 'HI'] } },
  describe({ units, range, dice, movedDice }, words) {
    const moved =
      movedDice === 0
        ? 'but not after moving'
        : movedDice === dice
          ? 'even after moving'
          : `or ${movedDice} after moving`;
    return `${words.units(units)} fire up to ${range} hexes with ${words.count(dice, 'die')}, ${moved}.`;
  },
  apply({ units, range, dice, movedDice }, kit) {
    const chosen = kit.change(kit.units(units), (profile) =>
      Object.assign(profile, { range, fireDice: dice, movedFireDice: movedDice }),
    );
    kit.firesOnRoll(1 << FIRE, ({ roller }) => chosen[roller]);
  },
});

export const noFire = defineRule({
  name: 'no-fire',
  summary: 'A unit makes no ranged attacks, and is not a missile unit for any card.',
  fires: 'Such a unit is ordered.',
  parameters: { units: selector('Who cannot fire.') },
  example: { units: { side: 'north', type: 'AX' } },
  describe: ({ units }, words) => `${words.units(units)} cannot fire.`,
  apply({ units }, kit) {
    const chosen = kit.change(kit.units(units), (profile) => Object.assign(profile, { range: 0 }));
    kit.firesOn('order', ({ piece }) => chosen[piece]);
  },
});
