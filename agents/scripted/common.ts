// Decisions that need no judgement, which every scripted player answers alike.
import { friendsAround, stepsToEnemy } from '../../env/analysis/distances.ts';
import { stepsToObjective } from '../../env/analysis/objectives.ts';
import { NONE, opponent } from '../../env/board/side.ts';
import { bannerValue } from '../../env/combat/losses.ts';
import { ACCEPT, DECLINE, DIRECT, LEAVE_BOARD } from '../../env/state/actions.ts';
import { PANICKED } from '../../env/state/marks.ts';
import { byScore, type Decider } from './player.ts';

/** Through an objective if it can, and otherwise clear of marsh and enemies. */
export const via = byScore((state, choice) => {
  if (choice === DIRECT) return 0;
  if (stepsToObjective(state, state.piece, choice) === 0) return 1;
  return state.hasUnitOf(opponent(state.chooser), choice) ? -2 : -1;
});

/** Enemies first, since their fall may end the game. */
export const trampling = byScore((state, hex) => (state.hasPieceOf(state.chooser, hex) ? 0 : 1));

/** A panicked beast runs through its own army, so it is killed if that gives nothing away. */
export const spike: Decider = (state) => {
  const { piece: beast, chooser } = state;
  const hex = state.hexOf(beast);
  const isDanger = state.isMarked(beast, PANICKED) || friendsAround(state, chooser, hex, hex) > 2;
  return isDanger && bannerValue(state, beast) === 0 ? ACCEPT : DECLINE;
};

/** To a unit if he can, and otherwise far from the enemy. */
export const leaderEvasion = byScore((state, choice) => {
  if (choice === LEAVE_BOARD) return 1.5;
  const unit = state.unitAt(choice);
  return unit === NONE ? stepsToEnemy(state, state.chooser, choice) : 20 + state.blocks(unit);
});
