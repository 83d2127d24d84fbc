// How much better or worse than its odds each roll turned out.
import { bannersNeeded } from '../../../env/analysis/objectives.ts';
import { closedBehind, flagsWithstood } from '../../../env/analysis/retreats.ts';
import { FLAG } from '../../../env/board/faces.ts';
import { rankOf } from '../../../env/board/hex.ts';
import { NONE, SOUTH } from '../../../env/board/side.ts';
import { retreatLength } from '../../../env/combat/flags.ts';
import { oddsOf } from '../../../env/combat/odds.ts';
import { hitsShowing, Roll } from '../../../env/combat/roll.ts';
import type { State } from '../../../env/state/state.ts';

export const LUCK_SIZE = 8;

const firstThrow = new Roll();

/**
 * Adds to `luck`, as South sees it, what the dice on the table do less what they were expected to do. Each measure has
 * a mean of exactly 0, so it need only be roughly what matters.
 */
export function addLuck(luck: Float32Array, state: State, roll: Roll): void {
  const { roller, target, kind } = roll;
  const { side, closeDice, banners } = state.profile(target);
  const blocks = state.blocks(target);
  const firmness = flagsWithstood(state, target, roller, kind);
  const perFlag = retreatLength(state, target, roller, 1);
  const room = closedBehind(state, target, state.hexOf(target)) === 1 ? 0 : rankOf(side, state.hexOf(target));
  let lost = 0;
  let left = 0;
  let killed = 0;
  let pushed = 0;
  const count = (hits: number, flags: number, weight: number) => {
    const accepted = Math.max(0, flags - firmness);
    const loss = Math.min(blocks, hits + Math.max(0, Math.min(2, accepted) * perFlag - room));
    lost += weight * loss;
    left += weight * +(loss === blocks - 1);
    killed += weight * +(loss === blocks);
    pushed += weight * +(accepted > 0 && loss < blocks);
  };
  // Swords that are rolled again have not been yet.
  Object.assign(firstThrow, roll).chainsSwords = false;
  for (const { hits, flags, chance } of oddsOf(firstThrow).outcomes) count(hits, flags, -chance);
  count(hitsShowing(state, roll), roll.flagsCount ? state.showing(FLAG) : 0, 1);

  const sign = side === SOUTH ? -1 : 1;
  const needed = bannersNeeded(state, 1 - side);
  const stake = sign / Math.sqrt(needed + bannersNeeded(state, side));
  luck[0] += (stake * lost) / state.profile(target).blocks;
  luck[1] += (stake * lost * closeDice) / 12;
  luck[2] += stake * left;
  luck[3] += stake * killed * banners;
  luck[4] += (sign * killed) / needed;
  luck[5] += stake * killed * +(state.leaderOf(target) !== NONE);
  luck[6] += stake * pushed;
  luck[7] += (stake * pushed * closeDice * +(state.active === state.sideOf(roller))) / 4;
}
