import { withRules } from '../battle/citations.ts';
import type { Unit } from '../battle/profile.ts';
import { hexName } from '../board/hex.ts';
import { CAMELS, ELEPHANTS, HORSES } from '../board/types.ts';
import { retreatsShort } from '../motion/escape-routes.ts';
import { IGNORE, MOST_FLAGS_IGNORED } from '../state/actions.ts';
import type { State } from '../state/state.ts';
import { STEP, type Step } from '../state/step.ts';
import { beginRampage } from './elephants.ts';
import { flagAllowance, flagsRefusedBy } from './support.ts';

/** The hexes that a unit owes for the flags that it accepts. */
export function retreatLength(state: State, unit: Unit, roller: Unit, flags: number): number {
  const { is, retreat, shortestRetreat } = state.profile(unit);
  if (flags === 0) return 0;
  if (retreatsShort(state, unit)) return shortestRetreat;
  let hexes = retreat;
  for (const hook of state.battle.hooks.retreatDistance) hexes = hook(state, unit, hexes);
  const isFrightened = is & HORSES && state.profile(roller).is & (ELEPHANTS | CAMELS);
  return flags * (isFrightened ? hexes + 1 : hexes);
}

/** The flags of the pending decision that are left once the unit has refused those that it must. */
export function flagsToAnswer(state: State): number {
  return Math.max(0, state.count - flagsRefusedBy(state, state.piece, state.isShot));
}

function acceptAllBut(state: State, ignored: number): void {
  const { piece: unit, target: roller, count: rolled } = state;
  const accepted = flagsToAnswer(state) - ignored;
  const hexes = retreatLength(state, unit, roller, accepted);
  state.log?.add(
    withRules(state, {
      type: 'flags',
      piece: unit,
      rolled,
      ignored: rolled - accepted,
      hex: hexName(state.hexOf(unit)),
      hexes,
    }),
  );
  state.pop();
  if (accepted === 0) return;
  state.push(STEP.retreat, unit, roller, 0, hexes);
  if (state.profile(unit).is & ELEPHANTS) beginRampage(state, unit, roller);
}

/** The frame holds the unit, the roller, the kind of roll, the flags rolled and the roll's circumstances. */
export const flags: Step = {
  name: 'flags',
  run(state) {
    const { piece: unit, target: roller, kind, detail: circumstances } = state;
    if (!state.isOnBoard(unit)) return state.pop();
    const allowance = flagAllowance(state, unit, roller, kind, circumstances);
    const most = Math.min(flagsToAnswer(state), allowance, MOST_FLAGS_IGNORED);
    if (most === 0) return acceptAllBut(state, 0);
    state.chooser = state.sideOf(unit);
    for (let ignored = 0; ignored <= most; ignored++) state.offer(IGNORE + ignored);
  },
  choose: (state, choice) => acceptAllBut(state, choice - IGNORE),
};
