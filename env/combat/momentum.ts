// What the winner of a close combat may do next.
import { anyOf, notify } from '../battle/hooks.ts';
import type { Unit } from '../battle/profile.ts';
import { DIRECTIONS, type Hex, neighbour } from '../board/hex.ts';
import { MACHINES } from '../board/types.ts';
import { CLOSED, entry, isWaypoint } from '../motion/ground.ts';
import { goForward } from '../motion/moves.ts';
import { routes, START } from '../motion/routes.ts';
import { ADVANCE, DECLINE } from '../state/actions.ts';
import { LEFT_WALL, MOVED } from '../state/marks.ts';
import type { State } from '../state/state.ts';
import { STEP, type Step } from '../state/step.ts';
import { optionalAttack } from './attacks.ts';
import { ATTACK, BONUS_ATTACK } from './kinds.ts';
import { isLed } from './support.ts';
import { findCloseTargets, isEntangled } from './targets.ts';

function canAdvance(state: State, unit: Unit, hex: Hex): boolean {
  if (!state.orderOf(unit).momentum || state.profile(unit).is & MACHINES) return false;
  if (state.has(unit, LEFT_WALL) || (state.has(unit, MOVED) && state.terrainAt(state.hexOf(unit)).holdsEntrant))
    return false;
  return entry(state, unit, hex) !== CLOSED && !anyOf(state.battle.hooks.immobilises, state, unit);
}

function stepInto(state: State, unit: Unit, hex: Hex, mayGoOn = false): void {
  routes.begin(state.hexOf(unit));
  goForward(state, unit, routes.extend(START, hex, isWaypoint(state, unit, hex), true), 'advance', mayGoOn);
}

/** Takes over the close combat's frame, whose detail is the hex that the defender left. */
export const advance: Step = {
  name: 'advance',
  run(state) {
    state.endCombat();
    if (!canAdvance(state, state.piece, state.detail)) return state.pop();
    state.offer(ADVANCE);
    state.offer(DECLINE);
  },
  choose(state, choice) {
    const { piece: unit, kind, detail: hex } = state;
    state.pop();
    if (choice === DECLINE) return;
    const { is, extraHex: ridesOn } = state.profile(unit);
    const isBogged = state.terrainAt(state.hexOf(unit)).isMarsh || (state.terrainAt(hex).stops & is) !== 0;
    const hasExtraHex = kind === ATTACK && ridesOn && !isBogged;
    if (kind === ATTACK) state.push(STEP.bonusAttack, unit);
    if (hasExtraHex) state.push(STEP.extraHex, unit);
    stepInto(state, unit, hex, hasExtraHex);
  },
};

function forgoExtraHex(state: State): void {
  const unit = state.piece;
  state.pop();
  if (state.isOnBoard(unit)) notify(state.battle.hooks.settled, state, unit, 'advance');
}

export const extraHex: Step = {
  name: 'extra-hex',
  verb: 'move',
  run(state) {
    const unit = state.piece;
    if (!state.isOrdered(unit)) return forgoExtraHex(state);
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const hex = neighbour(state.active, state.hexOf(unit), direction);
      if (entry(state, unit, hex) !== CLOSED) state.offer(hex);
    }
    state.offer(DECLINE);
  },
  choose(state, choice) {
    if (choice === DECLINE) return forgoExtraHex(state);
    const unit = state.piece;
    state.pop();
    stepInto(state, unit, choice);
  },
};

/** Whether the unit would have a bonus attack after an advance, ground allowing. */
export function pressesOn(state: State, unit: Unit): boolean {
  const { bonusAttackBlocks, bonusAttackIfLed } = state.profile(unit);
  return state.blocks(unit) >= bonusAttackBlocks || (bonusAttackIfLed && isLed(state, unit));
}

export const bonusAttack = optionalAttack('bonus-attack', BONUS_ATTACK, (state, unit) =>
  pressesOn(state, unit) && !isEntangled(state, unit) ? findCloseTargets(state, unit, BONUS_ATTACK) : 0,
);
