// The row features of a piece and of the hex where it stands.
import { closeReach } from '../../analysis/distances.ts';
import { objectiveNearness } from '../../analysis/objectives.ts';
import { closedBehind } from '../../analysis/retreats.ts';
import { type Order, PLAIN_ORDER } from '../../battle/order.ts';
import type { Piece } from '../../battle/profile.ts';
import { distance, type Hex, MIDDLE_X, rankOf, xOf } from '../../board/hex.ts';
import { NONE, opponent } from '../../board/side.ts';
import { UNLIMITED } from '../../board/terrain.ts';
import { PILUM } from '../../state/marks.ts';
import type { State } from '../../state/state.ts';
import { type Line, ROW } from './layout.ts';
import { CHANCE_NOW, CHANCE_SOON, CONTACT, GAP, type Subject, type Survey, THREAT_NOW, THREAT_SOON } from './survey.ts';

/** A piece's prospects where it stands, under the terms of an order. An attached leader shares those of his unit. */
export function prospectsUnder(survey: Survey, piece: Piece, order: Order): Subject {
  const { state, threats } = survey;
  const profile = state.profile(piece);
  const hex = state.hexOf(piece);
  if (state.battle.isLeader(piece))
    return state.unitAt(hex) === NONE ? survey.imagine(piece, hex, 1, 0, 0) : state.unitAt(hex);
  if (order === PLAIN_ORDER) return piece;
  const reach = closeReach(profile, order);
  const range = order.shots > 0 ? profile.range : 0;
  if (reach === threats.reach[piece] && range === profile.range) return piece;
  return survey.imagine(piece, hex, survey.inspired(profile.side, hex), reach, range);
}

/** Adds a share of the prospects to those already in the row. */
export function addProspects(line: Line, survey: Survey, subject: Subject, share: number): void {
  line.add(ROW.threatNow, 2 * share * survey.figure(subject, THREAT_NOW));
  line.add(ROW.threatSoon, 2 * share * survey.figure(subject, THREAT_SOON));
  line.add(ROW.chanceNow, 4 * share * survey.figure(subject, CHANCE_NOW));
  line.add(ROW.chanceSoon, 4 * share * survey.figure(subject, CHANCE_SOON));
}

export function writeGround(line: Line, state: State, piece: Piece, hex: Hex): void {
  const { side, is } = state.profile(piece);
  const terrain = state.terrainAt(hex);
  line.set(ROW.rank, rankOf(side, hex) / 4);
  line.set(ROW.flank, Math.abs(xOf(hex) - MIDDLE_X) / MIDDLE_X);
  line.flag(ROW.cover, terrain.isHill || terrain.closeCap < UNLIMITED || (terrain.steadies & is) !== 0);
  line.flag(ROW.marsh, terrain.isMarsh);
  if (state.battle.objectives.length + state.battle.exits.length === 0) return;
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
  survey: Survey,
  piece: Piece,
  subject: Subject,
  friends: number,
  led: number,
): void {
  const { state, threats } = survey;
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
    line.set(ROW.evasive, threats.evasive[piece]);
    line.flag(ROW.pilum, state.isMarked(piece, PILUM));
    line.flag(ROW.troubled, state.isMarked(piece, ~PILUM));
  }
  line.set(ROW.worth, profile.banners - 1 + +(profile.mustFall !== undefined));

  line.set(ROW.gap, survey.figure(subject, GAP) / 4);
  line.set(ROW.contact, survey.figure(subject, CONTACT) / 2);
  line.set(ROW.friends, friends / 3);
  line.flag(ROW.supported, friends >= 2);
  line.set(ROW.cornered, closedBehind(state, piece, hex));
  writeGround(line, state, piece, hex);
  addProspects(line, survey, subject, 1);
}
