import type { Unit } from '../battle/profile.ts';
import { members, type RuleKit } from '../battle/rule-kit.ts';
import type { Selection } from '../battle/selection.ts';
import { columnOf, rankOf } from '../board/hex.ts';
import { NONE } from '../board/side.ts';
import { WAITING } from '../state/marks.ts';
import type { State } from '../state/state.ts';

// The ranks of the built-in phases.
export const ELEPHANT_PHASE = 10;
export const CHARGE_PHASE = 20;
export const FREE_ATTACK_PHASE = 30;

/** Nearest the enemy baseline first, then lowest column first, as they stood when the turn began. */
function precedence(state: State, unit: Unit): number {
  const hex = state.turnHexOf(unit);
  return 16 * rankOf(state.active, hex) - columnOf(hex);
}

/**
 * A phase that takes each of the active side's selected units once. Steps that `act` pushes finish before the next.
 * `prepare` is called for all of them first.
 */
export function addUnitByUnitPhase(
  kit: RuleKit,
  rank: number,
  selection: Selection,
  act: (state: State, unit: Unit) => void,
  prepare?: (state: State, unit: Unit) => void,
): void {
  const units = members(selection);
  const next = kit.step({
    name: 'next-unit',
    run(state) {
      let first = NONE;
      let highest = Number.NEGATIVE_INFINITY;
      for (const unit of units) {
        if (!state.has(unit, WAITING) || !state.isOnBoard(unit) || precedence(state, unit) <= highest) continue;
        first = unit;
        highest = precedence(state, unit);
      }
      if (first === NONE) return state.pop();
      state.clear(first, WAITING);
      act(state, first);
    },
  });
  const begin = kit.step({
    name: 'begin-phase',
    run(state) {
      for (const unit of units) {
        if (state.sideOf(unit) !== state.active || !state.isOnBoard(unit)) continue;
        state.set(unit, WAITING);
        prepare?.(state, unit);
      }
      state.step = next;
    },
  });
  kit.phase(rank, begin);
}
