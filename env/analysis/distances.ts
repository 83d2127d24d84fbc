// How far things are, and how far a unit reaches.
import { mayAttackAfter, moveAllowance, type Order } from '../battle/order.ts';
import { perBattle } from '../battle/per-battle.ts';
import type { Profile } from '../battle/profile.ts';
import { DIRECTIONS, HEXES, type Hex, neighbour } from '../board/hex.ts';
import { opponent, type Side, SOUTH } from '../board/side.ts';
import { LEADERS } from '../board/types.ts';
import type { State } from '../state/state.ts';

export const FAR = 30;
/** Steps round rivers and cliffs, at `(from << 7) | to`. `FAR` where there is no way, or a hex is off the board. */
export const walksOf = perBattle((battle) => {
  const walks = new Int8Array(1 << 14).fill(FAR);
  for (const from of HEXES) {
    walks[(from << 7) | from] = 0;
    const queue = [from];
    for (const hex of queue) {
      const steps = walks[(from << 7) | hex] + 1;
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        const next = neighbour(SOUTH, hex, direction);
        if (walks[(from << 7) | next] <= steps || battle.terrain[next].impassableTo & LEADERS) continue;
        walks[(from << 7) | next] = steps;
        queue.push(next);
      }
    }
  }
  return walks;
});

/** The walk from a hex to the nearest unit of the side's enemy. */
export function stepsToEnemy(state: State, side: Side, hex: Hex): number {
  const walks = walksOf(state.battle);
  const end = state.battle.firstLeader[opponent(side)];
  let nearest = FAR;
  for (let unit = state.battle.firstPiece[opponent(side)]; unit < end; unit++)
    nearest = Math.min(nearest, walks[(hex << 7) | state.hexOf(unit)]);
  return nearest;
}

/** The side's pieces next to a hex, leaving one out. */
export function friendsAround(state: State, side: Side, hex: Hex, except: Hex): number {
  let friends = 0;
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const next = neighbour(side, hex, direction);
    if (next !== except && state.hasPieceOf(side, next)) friends++;
  }
  return friends;
}

/** How far from a target the unit can start and still attack it in close combat; 0 if the order forbids that. */
export function closeReach(profile: Profile, order: Order): number {
  let steps = moveAllowance(profile, order);
  while (!mayAttackAfter(profile, order, steps)) steps--;
  return order.fights ? steps + 1 : 0;
}

/**
 * The longest move before an attack under a plain order, as the frozen tactician knows it. It is `closeReach` less one,
 * except that it counts a charge even where a special rule forbids an attack after it.
 */
export function frozenAttackMove({ move, chargeMove, attackAfter }: Profile): number {
  return Math.max(chargeMove, Math.min(move, attackAfter));
}
