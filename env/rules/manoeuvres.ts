// Special actions that move a side's own units.

import { flag, selector, whole } from '../battle/parameters.ts';
import type { Unit } from '../battle/profile.ts';
import { defineRule } from '../battle/rule.ts';
import { members } from '../battle/rule-kit.ts';
import type { Wording } from '../battle/wording.ts';
import { canMove, offerMovers } from '../motion/moves.ts';
import { pushMovesAndBattles } from '../play/carry-out.ts';
import { canBeOrdered } from '../play/eligibility.ts';
import { giveOrder } from '../play/orders.ts';
import { DONE } from '../state/actions.ts';
import { HALTED, MOVED } from '../state/marks.ts';
import type { State } from '../state/state.ts';
import { STEP } from '../state/step.ts';
import { addLimitedAction, useParameters, usesText } from './limited-use.ts';

export const assaultParameters = {
  move: whole('How far each unit may move and still attack, whatever its type.', 1, 6, 2),
  extraDice: whole('Extra dice in each attack.', 0, 4, 1),
  inBonusAttack: flag('Whether a bonus attack has them too.', true),
};

interface Assault {
  move: number;
  extraDice: number;
  inBonusAttack: boolean;
}

export function assaultText({ move, extraDice, inBonusAttack }: Assault, words: Wording): string {
  const dice = ` with ${words.count(extraDice, 'extra die')}, ${inBonusAttack ? 'in a bonus attack too' : 'though not in a bonus attack'}`;
  return `Each unit may move up to ${words.count(move, 'hex')} and attack${extraDice > 0 ? dice : ''}.`;
}

export function assaultTerms(given: Assault) {
  const { move, extraDice, inBonusAttack } = given;
  return { fixedMove: move, extraDice, extraDiceInBonusAttack: inBonusAttack ? extraDice : 0 };
}

export const specialOrder = defineRule({
  name: 'special-order',
  summary:
    'In place of playing a card, a side orders all of these units that have enough blocks. It discards and draws ' +
    'nothing, attached leaders go along, and a Counter Attack has nothing to copy.',
  fires: 'It is taken.',
  parameters: {
    units: selector('Who is ordered. They must be of one side.'),
    minBlocks: whole('The blocks that a unit needs.', 1, 9, 1),
    ...assaultParameters,
    ...useParameters,
  },
  example: { units: { side: 'north', type: 'HI' }, minBlocks: 3, fromTurn: 4 },
  describe(given, words) {
    const who = words.units(given.units);
    return [
      `Instead of playing a card, ${who.army} may order all of ${who.own}${given.minBlocks > 1 ? ` that have ${given.minBlocks} blocks or more` : ''}.`,
      usesText(given, words),
      assaultText(given, words),
    ];
  },
  apply(parameters, kit) {
    const chosen = kit.units(parameters.units);
    const units = members(chosen);
    const order = kit.order(assaultTerms(parameters));
    const isFit = (state: State, unit: Unit) => state.blocks(unit) >= parameters.minBlocks && canBeOrdered(state, unit);
    addLimitedAction(kit, kit.sideOf(chosen), parameters, {
      kind: 'order',
      pieces: units,
      replacesCard: true,
      isAvailable: (state) => units.some((unit) => isFit(state, unit)),
      take(state) {
        for (const unit of units) if (isFit(state, unit)) giveOrder(state, unit, order);
        pushMovesAndBattles(state, order);
      },
    });
  },
});

export const sweep = defineRule({
  name: 'sweep',
  summary:
    'Before playing its card, a side moves some of these units through hexes that touch no enemy unit. ' +
    'The card may order them again. Terrain that stopped them still holds.',
  fires: 'It is taken.',
  parameters: {
    units: selector('Who may sweep. They must be of one side.'),
    maxUnits: whole('How many of them.', 1, 48, 5),
    move: whole('How far each may move.', 1, 6, 5),
    mustMove: flag('Whether at least one unit must move.', true),
    countsAsMoved: flag('Whether a unit that swept counts as having moved, when it fires for instance.', true),
    ...useParameters,
  },
  example: { units: { side: 'north', type: 'cavalry' }, uses: 2, fromTurn: 3, rest: 1 },
  describe(given, words) {
    const who = words.units(given.units);
    const some =
      given.maxUnits > 1
        ? `${given.mustMove ? '1' : 'up'} to ${given.maxUnits}`
        : given.mustMove
          ? 'one'
          : 'at most one';
    return [
      `Before playing its card, ${who.army} may move ${some} of ${who.own} up to ${words.count(given.move, 'hex')}, keeping clear of enemy units.`,
      usesText(given, words),
      `The card may order them again, ${given.countsAsMoved ? 'but they count as having moved' : 'as if they had not moved'}.`,
    ];
  },
  apply(parameters, kit) {
    const chosen = kit.units(parameters.units);
    const units = members(chosen);
    const order = kit.order({ fixedMove: parameters.move, keepsAway: true, shots: 0, fights: false });
    // The frame's count is the number of units that have swept.
    const step = kit.step({
      name: 'sweep',
      verb: 'select',
      run(state) {
        if (state.count < parameters.maxUnits) offerMovers(state);
        if (state.count > 0 || !parameters.mustMove) state.offer(DONE);
      },
      choose(state, choice) {
        if (choice !== DONE) {
          state.count++;
          return state.push(STEP.move, state.unitAt(choice));
        }
        for (const unit of units) {
          if (state.isOrdered(unit) && !parameters.countsAsMoved) state.clear(unit, MOVED);
          state.cancelOrder(unit);
        }
        state.pop();
      },
    });
    addLimitedAction(kit, kit.sideOf(chosen), parameters, {
      kind: 'sweep',
      pieces: units,
      replacesCard: false,
      isAvailable: (state) =>
        units.some((unit) => canBeOrdered(state, unit) && !state.has(unit, HALTED) && canMove(state, unit, order)),
      take(state) {
        for (const unit of units) if (canBeOrdered(state, unit)) giveOrder(state, unit, order);
        state.push(step);
      },
    });
  },
});
