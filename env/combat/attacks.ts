// The battle step: who attacks whom.
import { withRules } from '../battle/citations.ts';
import { notify } from '../battle/hooks.ts';
import type { Piece, Unit } from '../battle/profile.ts';
import { hexName } from '../board/hex.ts';
import { NONE } from '../board/side.ts';
import { DECLINE, DONE } from '../state/actions.ts';
import { MAY_ATTACK, OWES_ATTACK } from '../state/marks.ts';
import type { State } from '../state/state.ts';
import { STEP, type Step } from '../state/step.ts';
import { diceCount } from './dice-count.ts';
import { ATTACK, FIRE, ROLL_NAMES, type RollKind } from './kinds.ts';
import { rollAtLeader } from './losses.ts';
import { planRoll } from './roll.ts';
import { strike } from './strike.ts';
import { findCloseTargets, findFireTargets, findTargets, kindOfAttack, offerTargets } from './targets.ts';

/** Opens a combat, which lasts until the steps pushed after this call are done. */
export function openCombat(state: State, attacker: Unit, defender: Unit): void {
  state.push(STEP.endCombat);
  state.beginCombat(attacker, defender);
}

export function logAttack(state: State, piece: Unit, target: Piece, kind: RollKind): void {
  state.log?.add(
    withRules(state, {
      type: 'attack',
      piece,
      target,
      kind: ROLL_NAMES[kind],
      from: hexName(state.hexOf(piece)),
      to: hexName(state.hexOf(target)),
    }),
  );
}

export function declareAttack(state: State, attacker: Unit, target: Piece, kind: RollKind): void {
  logAttack(state, attacker, target, kind);
  if (state.battle.isLeader(target)) {
    rollAtLeader(state, target, diceCount(state, attacker, target, kind), ROLL_NAMES[kind], attacker);
    return;
  }
  openCombat(state, attacker, target);
  if (kind === FIRE) {
    state.noteShot();
    strike(state, planRoll(state, attacker, target, FIRE));
  } else {
    state.push(STEP.respond, attacker, target, kind, state.hexOf(attacker), state.hexOf(target));
    notify(state.battle.hooks.closeCombatDeclared, state, attacker, target);
  }
}

export function canAttack(state: State, unit: Unit): boolean {
  const { specialAttack } = state.orderOf(unit);
  return specialAttack ? specialAttack.isPossible(state, unit) : findTargets(state, unit, 1) > 0;
}

/** A charge is paid for in close combat, never by fire. */
function owesAttack(state: State, unit: Unit): boolean {
  return state.has(unit, OWES_ATTACK) && findCloseTargets(state, unit, ATTACK) > 0;
}

export const battles: Step = {
  name: 'battles',
  verb: 'select',
  run(state) {
    let mayStop = true;
    for (let unit = state.nextOrdered(NONE); unit !== NONE; unit = state.nextOrdered(unit)) {
      if (!state.has(unit, MAY_ATTACK) || !canAttack(state, unit)) continue;
      state.offer(state.hexOf(unit));
      if (owesAttack(state, unit)) mayStop = false;
    }
    if (mayStop) state.offer(DONE);
  },
  choose(state, choice) {
    if (choice === DONE) return state.pop();
    const unit = state.unitAt(choice);
    state.push(state.orderOf(unit).specialAttack?.step ?? STEP.target, unit);
  },
};

export const target: Step = {
  name: 'target',
  verb: 'attack',
  run(state) {
    const unit = state.piece;
    offerTargets(state, owesAttack(state, unit) ? findCloseTargets(state, unit, ATTACK) : findTargets(state, unit));
  },
  choose(state, hex) {
    const unit = state.piece;
    const kind = kindOfAttack(state, unit, state.pieceAt(hex), ATTACK);
    state.clear(unit, MAY_ATTACK | OWES_ATTACK);
    if (kind === FIRE && state.orderOf(unit).shots > 1) state.step = STEP.secondShot;
    else state.pop();
    declareAttack(state, unit, state.pieceAt(hex), kind);
  },
};

/** A further attack that the unit may decline. */
export function optionalAttack(name: string, kind: RollKind, findAny: (state: State, unit: Unit) => number): Step {
  return {
    name,
    verb: 'attack',
    run(state) {
      const count = state.isOrdered(state.piece) ? findAny(state, state.piece) : 0;
      if (count === 0) return state.pop();
      offerTargets(state, count);
      state.offer(DECLINE);
    },
    choose(state, choice) {
      const unit = state.piece;
      state.pop();
      if (choice !== DECLINE) declareAttack(state, unit, state.pieceAt(choice), kind);
    },
  };
}

export const secondShot = optionalAttack('second-shot', FIRE, findFireTargets);
