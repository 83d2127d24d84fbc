// What each piece is worth at this point of the game.

import type { Piece, Unit } from '../../../env/battle/profile.ts';
import { NONE, NORTH, opponent, type Side, SOUTH } from '../../../env/board/side.ts';
import { bannerValue } from '../../../env/combat/losses.ts';
import type { Odds } from '../../../env/combat/odds.ts';
import { LIMITS, MAX_PIECES } from '../../../env/scenario.ts';
import type { State } from '../../../env/state/state.ts';
import { WEIGHTS } from './weights.ts';

/** The chances that a leader falls when his unit is hit, and when it is eliminated. */
const CHECK_RISK = 1 / 36;
const LAST_CHECK_RISK = 1 / 6;
const MOST_HITS = LIMITS.blocks;

/** What it would mean to the side to gain these banners. */
export function bannersWorth(state: State, side: Side, banners: number): number {
  const needed = state.battle.armies[side].banners - state.banners(side);
  // A side that is past its target and has not won needs something other than banners.
  if (needed <= 0) return banners / 2;
  const share = Math.min(1, banners / needed);
  return banners + WEIGHTS.victory * share * share;
}

export class Prices {
  declare state: State;
  /** Of the roll or attack last priced: the chance that its target is then still in its hex. */
  holds = 0.5;
  private readonly losses = new Float64Array(MAX_PIECES * (MOST_HITS + 1));

  price(state: State): this {
    this.state = state;
    this.priceSide(SOUTH);
    this.priceSide(NORTH);
    return this;
  }

  /** What so many hits on a piece would cost its owner. */
  lossOf(piece: Piece, hits: number): number {
    return this.losses[piece * (MOST_HITS + 1) + Math.min(hits, this.state.blocks(piece))];
  }

  /** What a roll's hits can be expected to cost the unit's owner. */
  hitHarm({ hitsAtLeast }: Odds, unit: Unit): number {
    const { losses } = this;
    const blocks = this.state.blocks(unit);
    const start = unit * (MOST_HITS + 1);
    let harm = hitsAtLeast[blocks] * losses[start + blocks];
    for (let hits = 1; hits < blocks; hits++)
      harm += (hitsAtLeast[hits] - hitsAtLeast[hits + 1]) * losses[start + hits];
    return harm;
  }

  private priceSide(side: Side): void {
    const { state, losses } = this;
    const { firstPiece, firstLeader, endPiece } = state.battle;
    // Leaders come first, since a unit's losses put its leader at risk.
    for (let piece = endPiece[side] - 1; piece >= firstPiece[side]; piece--) {
      if (!state.isOnBoard(piece)) continue;
      const { closeDice, mustFall } = state.profile(piece);
      const banners = bannerValue(state, piece);
      const ending = bannersWorth(state, opponent(side), banners) - banners;
      const prize = banners + (mustFall && state.counter(mustFall) > 0 ? WEIGHTS.mustFall : 0);
      if (piece >= firstLeader[side]) losses[piece * (MOST_HITS + 1) + 1] = prize + ending + WEIGHTS.leaderStake;
      else this.priceUnit(piece, prize + WEIGHTS.stakePerDie * closeDice, ending);
    }
  }

  private priceUnit(unit: Unit, stake: number, ending: number): void {
    const { state, losses } = this;
    const leader = state.leaderOf(unit);
    const leaderWorth = leader === NONE ? 0 : this.lossOf(leader, 1);
    const blocks = state.blocks(unit);
    const start = unit * (MOST_HITS + 1);
    let loss = leaderWorth * CHECK_RISK;
    for (let hits = 1; hits < blocks; hits++) {
      loss += stake * (hits === blocks - 1 ? WEIGHTS.secondBlock : WEIGHTS.otherBlock);
      losses[start + hits] = loss;
    }
    losses[start + blocks] = loss + stake * WEIGHTS.lastBlock + ending + leaderWorth * (LAST_CHECK_RISK - CHECK_RISK);
  }
}
