// Rolling at a unit and applying the result.
import { notify } from '../battle/hooks.ts';
import { countOf, FACES, FLAG, HELMET, oneOf, SWORD, type Throw } from '../board/faces.ts';
import { readsDice, throwDice } from '../play/dice.ts';
import type { State } from '../state/state.ts';
import { STEP, type Step } from '../state/step.ts';
import { ROLL_NAMES } from './kinds.ts';
import { loseBlocks } from './losses.ts';
import { chainReading, strikeReading } from './readings.ts';
import { planRoll, type Roll } from './roll.ts';

function throwWithRerolls(state: State, roll: Roll): Throw {
  const reading = readsDice(state) && strikeReading(state, roll, 0, roll.rerolledFaces);
  let thrown = throwDice(state, roll.dice, reading, ROLL_NAMES[roll.kind], roll.target, roll.roller);
  if (roll.rerolledFaces === 0) return thrown;
  let again = 0;
  for (let face = 0; face < FACES; face++) {
    const count = (roll.rerolledFaces >> face) & 1 ? countOf(thrown, face) : 0;
    again += count;
    thrown -= count * oneOf(face);
  }
  if (again === 0) return thrown;
  const rereading = readsDice(state) && strikeReading(state, roll, thrown, 0);
  return thrown + throwDice(state, again, rereading, 're-roll', roll.target, roll.roller);
}

/** Throws the dice of a planned roll, and leaves them on the table for the step that applies them. */
export function strike(state: State, roll: Roll): void {
  if (roll.dice === 0) return;
  state.show(state.thrower ? state.thrower(state, roll) : throwWithRerolls(state, roll));
  state.onRoll?.(roll);
  state.push(STEP.applyRoll, roll.roller, roll.target, roll.kind, 0, roll.circumstances);
  notify(state.battle.hooks.thrown, state, roll);
}

/** The frame's detail is the roll's circumstances. */
export const applyRoll: Step = {
  name: 'apply-roll',
  run(state) {
    const { piece: roller, target, kind, detail: circumstances } = state;
    const roll = planRoll(state, roller, target, kind, circumstances);
    let colours = state.showing(roll.colour);
    let helmets = state.showing(HELMET);
    let flags = state.showing(FLAG);
    let swordHits = roll.swordHits(state.showing(SWORD));
    for (let again = roll.chainsSwords ? swordHits : 0; again > 0; swordHits += again) {
      const reading =
        readsDice(state) &&
        chainReading(state, roll, { swords: roll.swordsIgnored + swordHits, colours, helmets, flags });
      const thrown = throwDice(state, again, reading, 're-roll', target, roller);
      colours += countOf(thrown, roll.colour);
      helmets += countOf(thrown, HELMET);
      flags += countOf(thrown, FLAG);
      again = countOf(thrown, SWORD);
    }
    state.show(0);
    state.pop();
    if (roll.flagsCount && flags > 0) state.push(STEP.flags, target, roller, kind, flags, circumstances);
    loseBlocks(state, target, swordHits + roll.otherHits(colours, helmets), 'hits');
  },
};
