// The row features of a piece and of the hex where it stands.
import { type Order, PLAIN_ORDER } from '../../battle/order.ts';
import type { Piece } from '../../battle/profile.ts';
import { distance, type Hex, rankOf, xOf } from '../../board/hex.ts';
import { NONE, opponent } from '../../board/side.ts';
import { UNLIMITED } from '../../board/terrain.ts';
import { PILUM } from '../../state/marks.ts';
import type { State } from '../../state/state.ts';
import { type Line, ROW } from './layout.ts';
import { reachOf } from './matchups.ts';
import { closedBehind, objectiveNearness, type Prospects, type Survey } from './survey.ts';

const MIDDLE_X = 12;

/** A unit's prospects where it stands, under the terms of an order. */
export function prospectsUnder(survey: Survey, piece: Piece, order: Order): Prospects {
  const { state } = survey;
  if (order === PLAIN_ORDER && !state.battle.isLeader(piece)) return survey.prospects[piece];
  const profile = state.profile(piece);
  const hex = state.hexOf(piece);
  return survey.imagine(
    piece,
    hex,
    survey.inspired(profile.side, hex),
    reachOf(profile, order),
    order.shots > 0 ? profile.range : 0,
  );
}

export function writeProspects(line: Line, { threatNow, threatSoon, chanceNow, chanceSoon }: Prospects): void {
  line.set(ROW.threatNow, 2 * threatNow);
  line.set(ROW.threatSoon, 2 * threatSoon);
  line.set(ROW.chanceNow, 4 * chanceNow);
  line.set(ROW.chanceSoon, 4 * chanceSoon);
}

export function writeGround(line: Line, state: State, piece: Piece, hex: Hex): void {
  const { side, is } = state.profile(piece);
  const terrain = state.terrainAt(hex);
  line.set(ROW.rank, rankOf(side, hex) / 4);
  line.set(ROW.flank, Math.abs(xOf(hex) - MIDDLE_X) / MIDDLE_X);
  line.flag(ROW.cover, terrain.isHill || terrain.closeCap < UNLIMITED || (terrain.steadies & is) !== 0);
  line.flag(ROW.marsh, terrain.isMarsh);
  if (state.battle.objectives.length === 0) return;
  line.set(ROW.objective, 2 * objectiveNearness(state, side, hex, piece));
  line.set(ROW.guard, objectiveNearness(state, opponent(side), hex));
}

function unitsInspiredBy(state: State, leader: Piece): number {
  const side = state.sideOf(leader);
  let units = 0;
  for (let unit = state.battle.firstPiece[side]; unit < state.battle.firstLeader[side]; unit++)
    units += +(distance(state.hexOf(unit), state.hexOf(leader)) <= 1);
  return units;
}

/** `friends` and `led` are for the hex where the piece stands now, which may not be where the survey found it. */
export function writePiece(
  line: Line,
  { state, matchups }: Survey,
  piece: Piece,
  prospects: Prospects,
  friends: number,
  led: number,
): void {
  const profile = state.profile(piece);
  const hex = state.hexOf(piece);
  if (state.battle.isLeader(piece)) {
    line.flag(ROW.leader, true);
    line.flag(ROW.attached, state.unitAt(hex) !== NONE);
    line.set(ROW.inspired, unitsInspiredBy(state, piece) / 3);
  } else {
    line.flag(ROW.attached, state.leaderAt(hex) !== NONE);
    line.set(ROW.inspired, led);
    line.set(ROW.blocks, state.blocks(piece) / 4);
    line.flag(ROW.weak, state.blocks(piece) === 1);
    line.set(ROW.dice, profile.closeDice / 4);
    line.set(ROW.speed, profile.move / 3);
    line.set(ROW.range, profile.range / 3);
    line.set(ROW.armour, (Math.min(2, profile.swordsIgnored) + profile.flagsIgnored + profile.flagsRefused) / 2);
    line.set(ROW.evasive, matchups.evasive[piece]);
    line.flag(ROW.pilum, state.isMarked(piece, PILUM));
    line.flag(ROW.troubled, state.isMarked(piece, ~PILUM));
  }
  line.set(ROW.worth, profile.banners - 1 + +(profile.mustFall !== undefined));

  line.set(ROW.gap, prospects.gap / 4);
  line.set(ROW.contact, prospects.contact / 2);
  line.set(ROW.friends, friends / 3);
  line.flag(ROW.supported, friends >= 2);
  line.set(ROW.cornered, closedBehind(state, piece, hex));
  writeGround(line, state, piece, hex);
  writeProspects(line, prospects);
}
