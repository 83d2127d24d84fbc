// The row features of a piece and of the hex where it stands. Nearly every row has them, so those that cannot
// pass the limit are written straight into the array.
import { closeReach } from '../../analysis/distances.ts';
import { objectiveNearness } from '../../analysis/objectives.ts';
import { closedBehind } from '../../analysis/retreats.ts';
import { type Order, PLAIN_ORDER } from '../../battle/order.ts';
import type { Piece } from '../../battle/profile.ts';
import { distance, HEXES, type Hex, MIDDLE_X, rankOf, xOf } from '../../board/hex.ts';
import { NONE, opponent } from '../../board/side.ts';
import { UNLIMITED } from '../../board/terrain.ts';
import { PILUM } from '../../state/marks.ts';
import type { State } from '../../state/state.ts';
import { FEATURE_LIMIT, type Line, ROW } from './layout.ts';
import {
  CHANCE_NOW,
  CHANCE_SOON,
  CONTACT,
  figuresAt,
  GAP,
  type Subject,
  type Survey,
  THREAT_NOW,
  THREAT_SOON,
} from './survey.ts';
import { copyTraits } from './traits.ts';

const FLANKS = Float32Array.from(HEXES, (hex) => Math.abs(xOf(hex) - MIDDLE_X) / MIDDLE_X);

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

/** Adds a share of the prospects, none of which is negative, to those already in the row. */
export function addProspects({ data, at }: Line, { figures }: Survey, subject: Subject, share: number): void {
  const from = figuresAt(subject);
  data[at + ROW.threatNow] = Math.min(FEATURE_LIMIT, data[at + ROW.threatNow] + 2 * share * figures[from + THREAT_NOW]);
  data[at + ROW.threatSoon] = Math.min(
    FEATURE_LIMIT,
    data[at + ROW.threatSoon] + 2 * share * figures[from + THREAT_SOON],
  );
  data[at + ROW.chanceNow] = Math.min(FEATURE_LIMIT, data[at + ROW.chanceNow] + 4 * share * figures[from + CHANCE_NOW]);
  data[at + ROW.chanceSoon] = Math.min(
    FEATURE_LIMIT,
    data[at + ROW.chanceSoon] + 4 * share * figures[from + CHANCE_SOON],
  );
}

function writeObjectives(line: Line, state: State, piece: Piece, hex: Hex): void {
  const side = state.sideOf(piece);
  line.set(ROW.objective, 2 * objectiveNearness(state, side, hex, piece));
  line.set(ROW.guard, objectiveNearness(state, opponent(side), hex));
}

export function writeGround(line: Line, state: State, piece: Piece, hex: Hex): void {
  const { data, at } = line;
  const { side, is } = state.profile(piece);
  const terrain = state.terrainAt(hex);
  data[at + ROW.rank] = rankOf(side, hex) / 4;
  data[at + ROW.flank] = FLANKS[hex];
  if (terrain.isHill || terrain.closeCap < UNLIMITED || (terrain.steadies & is) !== 0) data[at + ROW.cover] = 1;
  if (terrain.isMarsh) data[at + ROW.marsh] = 1;
  if (state.battle.objectives.length + state.battle.exits.length > 0) writeObjectives(line, state, piece, hex);
}

function writeLeader(line: Line, state: State, leader: Piece): void {
  const side = state.sideOf(leader);
  const hex = state.hexOf(leader);
  let inspired = 0;
  for (let unit = state.battle.firstPiece[side]; unit < state.battle.firstLeader[side]; unit++)
    inspired += +(distance(state.hexOf(unit), hex) <= 1);
  line.flag(ROW.leader, true);
  line.flag(ROW.attached, state.unitAt(hex) !== NONE);
  line.set(ROW.inspired, inspired / 3);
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
  const { data, at } = line;
  const { state, figures } = survey;
  const hex = state.hexOf(piece);
  copyTraits(line, survey.traits, piece);
  if (state.battle.isLeader(piece)) writeLeader(line, state, piece);
  else {
    const blocks = state.blocks(piece);
    const marks = state.marksOf(piece);
    data[at + ROW.attached] = +(state.leaderAt(hex) !== NONE);
    data[at + ROW.inspired] = led;
    data[at + ROW.blocks] = Math.min(FEATURE_LIMIT, blocks / 4);
    data[at + ROW.weak] = +(blocks === 1);
    data[at + ROW.pilum] = +((marks & PILUM) !== 0);
    data[at + ROW.troubled] = +((marks & ~PILUM) !== 0);
  }
  data[at + ROW.gap] = figures[figuresAt(subject) + GAP] / 4;
  data[at + ROW.contact] = figures[figuresAt(subject) + CONTACT] / 2;
  data[at + ROW.friends] = friends / 3;
  data[at + ROW.supported] = +(friends >= 2);
  data[at + ROW.cornered] = closedBehind(state, piece, hex);
  writeGround(line, state, piece, hex);
  addProspects(line, survey, subject, 1);
}
