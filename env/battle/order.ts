import { UNLIMITED } from '../board/terrain.ts';
import { HEAVY_MOUNTED, LEADERS, LIGHT_FOOT, type TypeSet, typeSet, WARRIORS } from '../board/types.ts';
import type { State } from '../state/state.ts';
import type { Profile, Unit } from './profile.ts';

/** The terms on which a piece is ordered. */
export interface Order {
  /** Its place in `Battle.orders`. */
  id: number;
  name: string;
  /** If not 0, every unit may move this far and still attack, whatever its type. */
  fixedMove: number;
  moveCap: number;
  /** Hexes of the move that are used before it begins, as by entering the board. */
  hexesSpent: number;
  /** Types that may move 2 hexes, and 3, and still attack. */
  marchesTwo: TypeSet;
  marchesThree: TypeSet;
  passesThrough: TypeSet;
  /** No hex of the move may touch an enemy unit. */
  keepsAway: boolean;
  movesAgain: boolean;
  shots: number;
  fights: boolean;
  momentum: boolean;
  extraDice: number;
  extraDiceInBonusAttack: number;
  /** An attack of a special rule, made in place of any other. Its step is pushed with the unit. */
  specialAttack: { isPossible(state: State, unit: Unit): boolean; step: number } | undefined;
}

export type OrderTerms = Partial<Omit<Order, 'id' | 'name'>>;

export function makeOrder(id: number, name: string, terms: OrderTerms = {}): Order {
  return {
    id,
    name,
    fixedMove: 0,
    moveCap: UNLIMITED,
    hexesSpent: 0,
    marchesTwo: 0,
    marchesThree: 0,
    passesThrough: 0,
    keepsAway: false,
    movesAgain: false,
    shots: 1,
    fights: true,
    momentum: true,
    extraDice: 0,
    extraDiceInBonusAttack: 0,
    specialAttack: undefined,
    ...terms,
  };
}

export const STANDARD_ORDERS: Order[] = [];

function standard(name: string, terms?: OrderTerms): Order {
  const order = makeOrder(STANDARD_ORDERS.length, name, terms);
  STANDARD_ORDERS.push(order);
  return order;
}

export const NO_ORDER = standard('none', { moveCap: 0, shots: 0, fights: false, momentum: false });
export const PLAIN_ORDER = standard('plain');
/** The one unit ordered in place of what the card says. */
export const SINGLE_ORDER = standard('single');
export const LIGHT_ORDER = standard('light-troops', { passesThrough: LIGHT_FOOT });
export const CLASH_ORDER = standard('clash-of-shields', { moveCap: 0, shots: 0, extraDice: 2 });
export const DARKEN_ORDER = standard('darken-the-sky', { moveCap: 0, shots: 2, fights: false });
export const DOUBLE_TIME_ORDER = standard('double-time', {
  marchesTwo: typeSet('MI', 'HI', 'AX'),
  marchesThree: WARRIORS,
  shots: 0,
});
export const SPARTACUS_ORDER = standard('i-am-spartacus', { extraDice: 1, extraDiceInBonusAttack: 1 });
export const LINE_ORDER = standard('line-command', { moveCap: 1 });
export const SKIRMISH_ORDER = standard('move-fire-move', {
  passesThrough: LIGHT_FOOT,
  movesAgain: true,
  fights: false,
});
export const CHARGE_ORDER = standard('mounted-charge', {
  marchesThree: HEAVY_MOUNTED,
  shots: 0,
  extraDice: 1,
  extraDiceInBonusAttack: 1,
});

function forcedMarch(profile: Profile, order: Order): number {
  return profile.is & order.marchesThree ? 3 : profile.is & order.marchesTwo ? 2 : 0;
}

export function moveAllowance(profile: Profile, order: Order): number {
  if (order.fixedMove > 0 && !(profile.is & LEADERS)) return order.fixedMove;
  return (
    Math.min(order.moveCap, Math.max(profile.move, profile.chargeMove, forcedMarch(profile, order))) - order.hexesSpent
  );
}

export function mayAttackAfter(profile: Profile, order: Order, steps: number): boolean {
  const hexes = steps + order.hexesSpent;
  return order.fixedMove > 0 || hexes <= profile.attackAfter || hexes <= forcedMarch(profile, order);
}

/** A charge must end next to an enemy unit, and owes an attack. */
export function isCharge(profile: Profile, order: Order, steps: number): boolean {
  return profile.chargeMove > 0 && steps + order.hexesSpent > profile.move && order.fixedMove === 0;
}
