// What a side has left to win, and how near it is to objectives and exits.
import type { Exit, Objective } from '../battle/battle.ts';
import type { Piece } from '../battle/profile.ts';
import { distance, type Hex } from '../board/hex.ts';
import type { Side } from '../board/side.ts';
import type { State } from '../state/state.ts';
import { FAR, walksOf } from './distances.ts';

export function bannersNeeded(state: State, side: Side): number {
  return Math.max(1, state.battle.armies[side].banners - state.banners(side));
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

/** 1 on an open objective of the side, falling with distance. With a piece, only those that it can take count. */
export function objectiveNearness(state: State, side: Side, hex: Hex, taker?: Piece): number {
  let nearness = 0;
  for (const objective of state.battle.objectives)
    if (
      objective.side === side &&
      state.counter(objective.open) > 0 &&
      (taker === undefined || objective.takers[taker])
    )
      nearness = Math.max(nearness, 1 / (1 + distance(hex, objective.hex)));
  for (const exit of state.battle.exits)
    if (exit.side === side && (taker === undefined || exit.takers[taker]))
      nearness = Math.max(nearness, 1 / (1 + stepsToLeave(exit, hex)));
  return nearness;
}

/** An exit counts as an objective that lies one hex beyond the edge. */
export function stepsToLeave({ hexes }: Exit, hex: Hex): number {
  return 1 + hexes.reduce((nearest, edge) => Math.min(nearest, distance(hex, edge)), Infinity);
}
