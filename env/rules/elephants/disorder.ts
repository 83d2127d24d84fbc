import type { Unit } from '../../battle/profile.ts';
import type { RuleKit } from '../../battle/rule-kit.ts';
import { DISORDERED, JOSTLED } from '../../state/marks.ts';
import type { State } from '../../state/state.ts';

/** Puts disorder into the battle, and returns the way to cause it. */
export function disorder(kit: RuleKit): (state: State, unit: Unit) => void {
  const { hooks, firstPiece, firstLeader } = kit.battle;
  hooks.immobilises.push((state, unit) => state.isMarked(unit, DISORDERED));
  // After every cap and bonus, and before any halving, in whatever order the rules are listed.
  hooks.finalDice.unshift((state, roller, _target, _kind, dice) =>
    dice > 1 && state.isMarked(roller, DISORDERED) ? dice - 1 : dice,
  );
  hooks.turnStarted.push((state) => {
    for (let unit = firstPiece[state.active]; unit < firstLeader[state.active]; unit++) state.unmark(unit, JOSTLED);
  });
  hooks.turnEnded.push((state) => {
    for (let unit = firstPiece[state.active]; unit < firstLeader[state.active]; unit++)
      if (!state.isMarked(unit, JOSTLED)) state.unmark(unit, DISORDERED);
  });
  return (state, unit) => state.mark(unit, DISORDERED | JOSTLED);
}
