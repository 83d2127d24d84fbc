// How good it is for a piece to stand where it does, leaving aside a unit's attack and the danger to it.
import { FAR, friendsAround, frozenAttackMove } from '../../../env/analysis/distances.ts';
import { isOpenTo, stepsToObjective } from '../../../env/analysis/objectives.ts';
import type { Leader, Unit } from '../../../env/battle/profile.ts';
import { cardNamed } from '../../../env/board/cards.ts';
import { DIRECTIONS, distance, type Hex, neighbour, partsOf, rankOf } from '../../../env/board/hex.ts';
import { NONE, type Side } from '../../../env/board/side.ts';
import { isLed } from '../../../env/combat/support.ts';
import { exitBanners, resultOfExit } from '../../../env/motion/exits.ts';
import type { State } from '../../../env/state/state.ts';
import type { Assessment } from './assessment.ts';
import { dangerToLeader } from './danger.ts';
import { WEIGHTS } from './weights.ts';
import { bannersWorth } from './worth.ts';

/** Objectives further off than this do not draw a unit. */
const OBJECTIVE_HORIZON = 6;
const CLASH_CARD = cardNamed('clash-of-shields');

/** Friends two hexes away who have a move to come. */
function followers({ state, movers, moverCount }: Assessment, hex: Hex): number {
  let count = 0;
  for (let at = 0; at < moverCount; at++) if (distance(state.hexOf(movers[at]), hex) === 2) count++;
  return count;
}

function formation(assessment: Assessment, side: Side, hex: Hex): number {
  const { state } = assessment;
  let friends = 0;
  let hasLeaderNear = false;
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const next = neighbour(side, hex, direction);
    if (!state.hasPieceOf(side, next)) continue;
    friends++;
    if (state.leaderAt(next) !== NONE) hasLeaderNear = true;
  }
  const command =
    state.leaderAt(hex) !== NONE ? WEIGHTS.leaderAmongFriends * friends : hasLeaderNear ? WEIGHTS.nearLeader : 0;
  if (friends < 2) friends = Math.min(2, friends + WEIGHTS.follower * followers(assessment, hex));
  return (
    command + WEIGHTS.firstFriend * Math.min(1, friends) + WEIGHTS.secondFriend * Math.max(0, Math.min(2, friends) - 1)
  );
}

/** Strong, slow units gain most by a step toward the enemy. Skirmishers stop at their range, and worn units hang back. */
function approach(assessment: Assessment, unit: Unit, side: Side, hex: Hex): number {
  const { state } = assessment;
  const { closeDice, range, blocks, move } = state.profile(unit);
  const wear = 1 - (state.blocks(unit) - 1) / Math.max(1, blocks - 1);
  const keenness = WEIGHTS.approach + closeDice * (WEIGHTS.approachPerDie + WEIGHTS.approachIfSlow / Math.max(1, move));
  const gap = Math.max(0, assessment.walkToEnemy(hex) - Math.max(1, range));
  return WEIGHTS.forward * rankOf(side, hex) - keenness * (1 - WEIGHTS.shyness * wear * wear) * gap;
}

/** For the attack that the unit could make next turn. */
function readiness(assessment: Assessment, unit: Unit, side: Side, hex: Hex): number {
  const { state, partsInHand } = assessment;
  const profile = state.profile(unit);
  const gap = assessment.walkToEnemy(hex);
  const reach = frozenAttackMove(profile) + 1;
  if (gap > reach) return 0;
  const ready = WEIGHTS.ready + (partsOf(hex) & partsInHand ? WEIGHTS.readyWithCard : 0);
  const hunting = assessment.walkToPrey(hex) <= reach ? WEIGHTS.readyForKill : 0;
  const clashing = gap === 1 && state.inHand(side, CLASH_CARD) > 0 ? WEIGHTS.readyToClash : 0;
  return profile.closeDice * (ready + hunting) + clashing;
}

/** What the unit would gain by an objective on this hex. */
export function prizeAt(state: State, unit: Unit, hex: Hex): number {
  const { objectives } = state.battle;
  let prize = 0;
  for (let at = 0; at < objectives.length; at++) {
    const objective = objectives[at];
    if (objective.hex === hex && isOpenTo(state, objective, unit))
      prize += WEIGHTS.objective * bannersWorth(state, objective.side, objective.banners);
  }
  return prize;
}

/** For standing on an objective of the enemy's, by how soon he could be there. */
function guarding(state: State, side: Side, hex: Hex): number {
  const { objectives, firstPiece, firstLeader } = state.battle;
  let worth = 0;
  for (let at = 0; at < objectives.length; at++) {
    const objective = objectives[at];
    if (objective.hex !== hex || objective.side === side) continue;
    let turns = FAR;
    for (let taker = firstPiece[objective.side]; taker < firstLeader[objective.side]; taker++)
      if (isOpenTo(state, objective, taker))
        turns = Math.min(turns, Math.ceil(distance(state.hexOf(taker), hex) / state.profile(taker).move));
    worth += (WEIGHTS.guard * bannersWorth(state, objective.side, objective.banners)) / (turns * turns);
  }
  return worth;
}

function objectivesValue(state: State, unit: Unit, side: Side, hex: Hex): number {
  const nearness = Math.max(0, OBJECTIVE_HORIZON - stepsToObjective(state, unit, hex));
  const pull = (WEIGHTS.objectivePull * nearness * nearness) / OBJECTIVE_HORIZON;
  return prizeAt(state, unit, hex) + pull + guarding(state, side, hex);
}

/** `home` is where the unit really stands. */
export function unitStance(assessment: Assessment, unit: Unit, home: Hex): number {
  const { state } = assessment;
  const side = state.sideOf(unit);
  const hex = state.hexOf(unit);
  let value =
    formation(assessment, side, hex) + approach(assessment, unit, side, hex) + readiness(assessment, unit, side, hex);
  if (state.battle.objectives.length + state.battle.exits.length > 0) value += objectivesValue(state, unit, side, hex);
  return hex !== home && state.terrainAt(hex).isMarsh ? value - WEIGHTS.marsh : value;
}

/** For leaving the board now: the banners, less what the unit and its leader could still have done. */
export function exitValue(state: State, unit: Unit): number {
  if (resultOfExit(state, unit) < 0) return -WEIGHTS.victory * state.battle.armies[state.sideOf(unit)].banners;
  const { side, closeDice, blocks } = state.profile(unit);
  const fighting = (WEIGHTS.stakePerDie * closeDice * state.blocks(unit)) / blocks;
  const leading = state.leaderOf(unit) === NONE ? 0 : WEIGHTS.leaderStake;
  return WEIGHTS.objective * bannersWorth(state, side, exitBanners(state, unit)) - fighting - leading;
}

/** The distance to the nearest unit that has no leader. */
function stepsToCommand(state: State, side: Side, hex: Hex): number {
  let nearest = FAR;
  for (let unit = state.battle.firstPiece[side]; unit < state.battle.firstLeader[side]; unit++)
    if (state.leaderOf(unit) === NONE) nearest = Math.min(nearest, distance(hex, state.hexOf(unit)));
  return nearest;
}

/** A leader belongs with a strong, fresh unit, among friends and near the fighting. */
export function leaderStance(assessment: Assessment, leader: Leader): number {
  const { state } = assessment;
  const side = state.sideOf(leader);
  const hex = state.hexOf(leader);
  const unit = state.unitAt(hex);
  const worth = assessment.lossOf(leader, 1);
  const nearness = 3 / Math.max(3, assessment.walkToEnemy(hex) + 1);
  const influence = WEIGHTS.leaderAmongFriends * friendsAround(state, side, hex, NONE);
  if (unit === NONE) {
    const risk = WEIGHTS.leaderExposed * worth * dangerToLeader(assessment, hex);
    return influence - risk - WEIGHTS.leaderAlone - WEIGHTS.approach * stepsToCommand(state, side, hex);
  }
  const leading = isLed(state, unit) ? WEIGHTS.leadingPerDie * state.profile(unit).closeDice : 0;
  return nearness * (leading + influence - (WEIGHTS.leaderOnWeakUnit * worth) / state.blocks(unit) ** 2);
}
