// What a unit could do with an order, found by standing it on each hex that it could walk to.
import { mayAttackAfter, moveAllowance, NO_ORDER, type Order } from '../../battle/order.ts';
import type { Unit } from '../../battle/profile.ts';
import { DIRECTIONS, type Hex, neighbour } from '../../board/hex.ts';
import type { Line } from '../candidates/layout.ts';
import type { Field } from './field.ts';
import { MORE_ROW } from './layout.ts';
import type { Placement } from './placement.ts';

/** Lists in `walk` the unit's own hex and then those that it could go to, and returns how many there are. */
function findWalks({ state, isFree, walk, reached }: Field, unit: Unit, allowance: number): number {
  const { side, is } = state.profile(unit);
  let count = 1;
  walk[0] = state.hexOf(unit);
  reached[walk[0]] = 1;
  for (let at = 0; at < count && reached[walk[at]] <= allowance; at++) {
    if (at > 0 && state.terrainAt(walk[at]).stops & is) continue;
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const next = neighbour(side, walk[at], direction);
      if (reached[next] > 0 || !isFree[next] || state.terrainAt(next).impassableTo & is) continue;
      reached[next] = reached[walk[at]] + 1;
      walk[count++] = next;
    }
  }
  return count;
}

/** A rough worth of standing there, only to pick out the moves that are described. */
function merit({ peril, disarms, stance, gap }: Placement, dice: number): number {
  return (disarms - peril) / 2 + Math.min(2, stance.friends) / 100 - (gap * dice) / 400;
}

/** The row features of the same names say what each figure is. */
export class Outlook {
  position = 0;
  order: Order = NO_ORDER;
  promise = 0.5;
  wantsToMove = 0.5;
  bestGain = 0.5;
  bestKill = 0.5;
  bestDanger = 0.5;
  bestFriends = 0;
  boldGain = 0.5;
  relief = 0.5;
  closing = 0;
  rallying = 0;

  workOut(field: Field, unit: Unit, order: Order): void {
    const { state, trial, walk, reached } = field;
    const profile = state.profile(unit);
    const allowance = moveAllowance(profile, order);
    const count = findWalks(field, unit, allowance);
    this.order = order;
    trial.scout(field, unit, walk[0], allowance).weighDangers(field, walk[0]).weighAttacks(field, order, false);
    const { peril, gap } = trial;
    const friends = Math.min(2, trial.stance.friends);
    const staying = merit(trial, profile.closeDice) + trial.gain;
    const idle = staying - trial.gain - trial.disarms / 2;
    let best = staying;
    let bestMove = staying - 1 / 4;
    this.noteBest(trial, friends);
    this.boldGain = trial.gain;
    this.relief = this.closing = this.rallying = 0;
    for (let at = 1; at < count; at++) {
      this.standOn(field, unit, walk[at]);
      const worth = merit(trial, profile.closeDice) + trial.gain;
      if (worth > best) this.noteBest(trial, friends);
      best = Math.max(best, worth);
      bestMove = Math.max(bestMove, worth);
      this.boldGain = Math.max(this.boldGain, trial.gain);
      this.relief = Math.max(this.relief, peril - trial.peril);
      this.closing = Math.max(this.closing, (gap - trial.gap) * profile.closeDice);
      this.rallying = Math.max(this.rallying, Math.min(2, trial.stance.friends) - friends);
    }
    for (let at = 0; at < count; at++) reached[walk[at]] = 0;
    this.promise = best - idle;
    this.wantsToMove = bestMove - staying;
  }

  private standOn(field: Field, unit: Unit, hex: Hex): void {
    const { state, trial, reached } = field;
    const profile = state.profile(unit);
    trial.weighDangers(field, hex);
    if (mayAttackAfter(profile, this.order, reached[hex] - 1) && state.terrainAt(hex).attackOnEntry & profile.is)
      trial.weighAttacks(field, this.order, true);
    else trial.forgoAttack();
  }

  private noteBest(trial: Placement, friends: number): void {
    this.bestGain = trial.gain;
    this.bestKill = trial.kill;
    this.bestDanger = trial.peril;
    this.bestFriends = Math.min(2, trial.stance.friends) - friends;
  }

  /** Adds a share of the figures to those already in the row. */
  addTo(line: Line, share: number): void {
    line.add(MORE_ROW.promise, 6 * share * this.promise);
    line.add(MORE_ROW.wantsToMove, 8 * share * this.wantsToMove);
    line.add(MORE_ROW.bestGain, 5 * share * this.bestGain);
    line.add(MORE_ROW.bestKill, 4 * share * this.bestKill);
    line.add(MORE_ROW.bestDanger, 4 * share * this.bestDanger);
    line.add(MORE_ROW.bestFriends, (share * this.bestFriends) / 2);
    line.add(MORE_ROW.boldGain, 5 * share * this.boldGain);
    line.add(MORE_ROW.relief, 4 * share * this.relief);
    line.add(MORE_ROW.closing, (share * this.closing) / 5);
    line.add(MORE_ROW.rallying, (share * this.rallying) / 2);
  }
}
