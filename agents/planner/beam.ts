// A beam search over the card, the orders and the moves of a turn, up to its first die.

import type { Side } from '../../env/board/side.ts';
import type { State } from '../../env/state/state.ts';
import { fingerprint } from '../search/memo.ts';
import { type Afterstates, meritOf, type Option } from './afterstates.ts';
import { isInCombat, openDecision, playOption } from './driver.ts';

/** A line of options, of which this is the last. `bonus` is that of the whole line. */
export interface Plan extends Option {
  earlier: Plan | undefined;
  /** The position in which the last option is chosen. */
  before: State;
}

export const byMerit = (one: Plan, other: Plan) => meritOf(other) - meritOf(one);

/** Whether a line ends here, with battles or the other side's decision to come. If not, its next decision is opened. */
function endsAt(state: State, seat: Side): boolean {
  if (state.isOver || state.active !== seat || isInCombat(state)) return true;
  openDecision(state);
  return state.isOver || state.chooser !== seat;
}

export class Beam {
  private readonly afterstates: Afterstates;
  private readonly seat: Side;
  private readonly key: number;
  private readonly spare: () => State;

  /** `spare` gives a state that the search may keep. */
  constructor(afterstates: Afterstates, seat: Side, key: number, spare: () => State) {
    this.afterstates = afterstates;
    this.seat = seat;
    this.key = key;
    this.spare = spare;
  }

  /** A plan for each option of a decision. */
  branches(before: State, earlier?: Plan): Plan[] {
    return this.afterstates.valued(before, this.key).map(({ first, second, value, bonus, isRisky, isSampled }) => {
      return { first, second, value, bonus: bonus + (earlier?.bonus ?? 0), isRisky, isSampled, earlier, before };
    });
  }

  /** The whole plans that grow from some, keeping the best `width()` lines at each depth. */
  grow(starts: Plan[], width: () => number): Plan[] {
    const whole: Plan[] = [];
    for (let live = starts; live.length > 0; ) {
      const next: Plan[] = [];
      const seen = new Set<number>();
      let kept = 0;
      for (const plan of live.sort(byMerit)) {
        if (kept >= width()) break;
        const after = plan.isRisky ? undefined : this.spare().copyFrom(plan.before);
        if (after) {
          playOption(after, plan.first, plan.second);
          // Lines that differ only in the order of their options come to one position.
          const key = fingerprint(after);
          if (seen.has(key)) continue;
          seen.add(key);
        }
        kept++;
        if (after && !endsAt(after, this.seat)) next.push(...this.branches(after, plan));
        else whole.push(plan);
      }
      live = next;
    }
    return whole;
  }
}
