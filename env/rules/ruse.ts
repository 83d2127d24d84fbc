import * as z from 'zod';
import { flag, selector, whole } from '../battle/parameters.ts';
import type { Unit } from '../battle/profile.ts';
import { defineRule } from '../battle/rule.ts';
import { members } from '../battle/rule-kit.ts';
import { distance, partsOf, SECTION_NAMES, sectionPart, WHOLE_BOARD } from '../board/hex.ts';
import { NONE, opponent } from '../board/side.ts';
import { diceAt } from '../combat/dice-count.ts';
import { removeBlocks } from '../combat/losses.ts';
import { readsDice, throwDice } from '../play/dice.ts';
import { countAmong, counting, noting } from '../play/throws.ts';
import { checkVictory } from '../play/victory.ts';
import type { State } from '../state/state.ts';
import { facesByColour, relativeFaces } from './faces.ts';
import { addLimitedAction, useParameters, usesText } from './limited-use.ts';

export const ruse = defineRule({
  name: 'ruse',
  summary:
    'Before playing its card, the opponent of these units names two that touch each other and rolls at each. ' +
    'Only blocks are lost: there are no flags, replies or leader checks, and a leader whose unit falls stays in the hex.',
  fires: 'It is taken.',
  parameters: {
    targets: selector('Who may be named. They must be of one side.'),
    section: z.enum(SECTION_NAMES).optional().describe('Where they must stand, as their own side sees it.'),
    pair: flag('Whether two are named, rather than one.', true),
    dice: whole('Dice at each.', 1, 6, 2),
    faces: relativeFaces
      .default(['colour', 'helmet', 'sword'])
      .describe("The faces that hit. `colour` is the target's."),
    ...useParameters,
  },
  example: { targets: { side: 'south', type: 'foot' }, section: 'left', fromTurn: 3 },
  describe(given, words) {
    const who = words.units(given.targets);
    const where = given.section ? ` in ${who.army}'s ${given.section} section` : '';
    return [
      `Before playing its card, ${who.enemy} may roll ${words.count(given.dice, 'die')} at ${given.pair ? 'each of two neighbours among' : 'one of'} ${who}${where}.`,
      usesText(given, words),
      `A die that shows ${words.faces(given.faces)} takes a block, and nothing else comes of the roll.`,
    ];
  },
  apply(parameters, kit) {
    const { section, pair, dice } = parameters;
    const chosen = kit.units(parameters.targets);
    const units = members(chosen);
    const victim = kit.sideOf(chosen);
    const parts = section ? sectionPart(victim, SECTION_NAMES.indexOf(section)) : WHOLE_BOARD;
    const facesAgainst = facesByColour(parameters.faces);

    const isExposed = (state: State, unit: Unit) => state.isOnBoard(unit) && (partsOf(state.hexOf(unit)) & parts) !== 0;
    const isBeside = (state: State, unit: Unit, first: Unit) =>
      isExposed(state, unit) && distance(state.hexOf(unit), state.hexOf(first)) === 1;
    const mayBeFirst = (state: State, unit: Unit) =>
      isExposed(state, unit) && (!pair || units.some((other) => isBeside(state, other, unit)));

    function rollAt(state: State, unit: Unit): void {
      if (state.isOver) return;
      const faces = facesAgainst(state.profile(unit).colour);
      const reading = readsDice(state) && noting(counting(faces, state.blocks(unit)), { rules: [kit.label] });
      const thrown = throwDice(state, diceAt(state, unit, dice), reading, 'ruse', unit);
      removeBlocks(state, unit, countAmong(thrown, faces), 'hits');
      checkVictory(state);
    }

    // The frame's piece is the unit named first, once there is one.
    const step: number = kit.step({
      name: 'ruse',
      verb: 'target',
      run(state) {
        for (const unit of units)
          if (state.piece === NONE ? mayBeFirst(state, unit) : isBeside(state, unit, state.piece))
            state.offer(state.hexOf(unit));
      },
      choose(state, hex) {
        const first = state.piece;
        const unit = state.unitAt(hex);
        state.pop();
        if (pair && first === NONE) return state.push(step, unit);
        if (pair) rollAt(state, first);
        rollAt(state, unit);
      },
    });
    addLimitedAction(kit, opponent(victim), parameters, {
      kind: 'strike',
      pieces: units,
      replacesCard: false,
      isAvailable: (state) => units.some((unit) => mayBeFirst(state, unit)),
      take: (state) => state.push(step),
    });
  },
});
