import type { Exit } from '../../battle/battle.ts';
import type { Piece } from '../../battle/profile.ts';
import { BACK_LEFT, BACK_RIGHT, distance, type Hex, neighbour } from '../../board/hex.ts';
import type { Side } from '../../board/side.ts';
import type { State } from '../../state/state.ts';

/** The share of its two rear hexes that the piece could not retreat to. */
export function closedBehind(state: State, piece: Piece, hex: Hex): number {
  const { side, is } = state.profile(piece);
  let closed = 0;
  for (let direction = BACK_LEFT; direction <= BACK_RIGHT; direction++) {
    const behind = neighbour(side, hex, direction);
    if (!state.isEmpty(behind) || state.terrainAt(behind).impassableTo & is) closed += 0.5;
  }
  return closed;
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
