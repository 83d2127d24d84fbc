// How far things are on foot, and what there is to walk to.
import type { Objective } from '../../env/battle/battle.ts';
import { perBattle } from '../../env/battle/per-battle.ts';
import type { Piece, Profile } from '../../env/battle/profile.ts';
import { DIRECTIONS, HEXES, type Hex, neighbour } from '../../env/board/hex.ts';
import { opponent, type Side, SOUTH } from '../../env/board/side.ts';
import { LEADERS } from '../../env/board/types.ts';
import { LIMITS } from '../../env/scenario.ts';
import type { State } from '../../env/state/state.ts';

export const FAR = 30;
export const MAX_PIECES = 2 * (LIMITS.unitsPerSide + LIMITS.leadersPerSide);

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

/** How far a unit may move and still attack, under a plain order. */
export function reachOf({ move, chargeMove, attackAfter }: Profile): number {
  return Math.max(chargeMove, Math.min(move, attackAfter));
}

/** The walk from a hex to the nearest unit of the side's enemy. */
export function stepsToEnemy(state: State, side: Side, hex: Hex): number {
  const walks = walksOf(state.battle);
  const end = state.battle.firstLeader[opponent(side)];
  let nearest = FAR;
  for (let unit = state.battle.firstPiece[opponent(side)]; unit < end; unit++)
    nearest = Math.min(nearest, walks[(hex << 7) | state.hexOf(unit)]);
  return nearest;
}

/** Whether it would matter to the piece to stand on the objective. */
export function isOpenTo(state: State, objective: Objective, piece: Piece): boolean {
  const { hex, side, takers, open, lostWhen } = objective;
  if (state.counter(open) > 0) return takers[piece];
  if (!lostWhen || state.battle.isLeader(piece)) return false;
  // A hex that is held still draws the enemy, and the unit that would lose it by leaving, which may have been picked up.
  if (state.sideOf(piece) !== side) return true;
  return lostWhen === 'left' && takers[piece] && (state.unitAt(hex) === piece || state.isEmpty(hex));
}

/** Whether the unit would lose banners by leaving its hex. */
export function holdsObjective(state: State, unit: Piece): boolean {
  return state.battle.objectives.some(
    ({ hex, takers, lostWhen }) => lostWhen === 'left' && takers[unit] && hex === state.hexOf(unit),
  );
}

/** The walk from a hex to the nearest objective that the piece could still take, or off the board by an exit. */
export function stepsToObjective(state: State, piece: Piece, hex: Hex): number {
  const { objectives, exits } = state.battle;
  let nearest = FAR;
  for (let at = 0; at < objectives.length; at++)
    if (isOpenTo(state, objectives[at], piece))
      nearest = Math.min(nearest, walksOf(state.battle)[(hex << 7) | objectives[at].hex]);
  for (let at = 0; at < exits.length; at++)
    if (exits[at].takers[piece])
      for (const edge of exits[at].hexes) nearest = Math.min(nearest, 1 + walksOf(state.battle)[(hex << 7) | edge]);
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
