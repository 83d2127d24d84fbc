// Retreats and evasions, once they must be made.
import type { Unit } from '../battle/profile.ts';
import { ELEPHANTS, MACHINES } from '../board/types.ts';
import { crush, hasPiecesBehind } from '../combat/elephants.ts';
import { eliminate, leaveBoard, loseBlocks } from '../combat/losses.ts';
import { checkVictory } from '../play/victory.ts';
import type { State } from '../state/state.ts';
import { searchEvasions, searchLeaderEvasions, searchRetreats, shortfall } from './escape-routes.ts';
import { routeStep } from './route-step.ts';
import { START } from './routes.ts';
import { travel } from './travel.ts';

/** The frame's count is the length of the retreat, and its target the unit that rolled the flags. */
function finishRetreat(state: State, unit: Unit, node: number): void {
  const { target: roller, count: length } = state;
  const short = shortfall(node, length);
  state.pop();
  const marshLosses = node === START ? 0 : travel(state, unit, node, 'retreat');
  if (state.isOver) return;
  const crushes = short > 0 && (state.profile(unit).is & ELEPHANTS) !== 0 && hasPiecesBehind(state, unit);
  const blocked = crushes ? 0 : short;
  const cause = blocked === 0 ? 'marsh' : marshLosses === 0 ? 'retreat' : 'marsh-and-retreat';
  loseBlocks(state, unit, marshLosses + blocked, cause);
  if (crushes && state.isOnBoard(unit) && !state.isOver) crush(state, unit, short, roller);
}

export const retreat = routeStep('retreat', 'retreat', {
  search: searchRetreats,
  follow: finishRetreat,
  stuck: (state, unit) => finishRetreat(state, unit, START),
});

export const evade = routeStep('evade', 'evade', {
  search: searchEvasions,
  follow(state, unit, node) {
    state.pop();
    loseBlocks(state, unit, travel(state, unit, node, 'evade'), 'marsh');
    if (state.profile(unit).is & MACHINES && state.isOnBoard(unit) && !state.isOver) leaveBoard(state, unit);
  },
});

export const leaderEvade = routeStep('leader-evade', 'evade', {
  search: searchLeaderEvasions,
  follow(state, leader, node) {
    state.pop();
    travel(state, leader, node, 'evade');
  },
  stuck(state, leader) {
    state.pop();
    eliminate(state, leader, state.hexOf(leader), 'trapped');
    checkVictory(state);
  },
});
