// A list of the pieces, for networks that attend over them. It estimates nothing: all is as the view has it.
import type { Battle } from '../battle/battle.ts';
import { perBattle } from '../battle/per-battle.ts';
import type { Piece } from '../battle/profile.ts';
import {
  distance,
  HEX_COUNT,
  HEXES,
  type Hex,
  LAST_ROW,
  MIDDLE_X,
  OFF_BOARD,
  rankOf,
  seenBy,
  xOf,
} from '../board/hex.ts';
import { NONE, NORTH, opponent, type Side, SOUTH } from '../board/side.ts';
import type { View } from '../game/view.ts';
import { waitingPieces } from '../motion/entries.ts';
import { MAX_PIECES } from '../scenario.ts';
import { MARK_BITS, MAY_ATTACK, MAY_MOVE, MOVED } from '../state/marks.ts';
import type { State } from '../state/state.ts';
import type { Batch, Target } from './batch.ts';
import { makeObservation } from './observation.ts';
import * as layout from './pieces/layout.ts';
import { Subjects } from './pieces/subjects.ts';
import { writeScalars } from './planes.ts';
import { backgroundOf, HEX_STARTS, TRAIT_COUNT } from './planes-background.ts';
import { PLANES_SIZE, SCALARS } from './planes-layout.ts';
import { kindOf, SCALED } from './planes-scaled.ts';

type Name = 'context' | 'rows' | 'pieces' | 'pieceHexes' | 'rowPieces' | 'rowTargets' | 'rowHexes';
export type PiecesBatch = Batch<Record<Name, Float32Array>>;

const HEX_SIZE = layout.HEX_COLUMNS.length;
const OBJECTIVE = layout.HEX_COLUMNS.indexOf('own-objective');
const PIECE_SIZE = layout.PIECE_COLUMNS.length;
const ROW_SIZE = layout.ROW_COLUMNS.length;
const MOST_GAP = 16;

function hexLines(battle: Battle, side: Side): Float32Array {
  const ground = backgroundOf(battle).ground[side];
  const lines = new Float32Array((HEX_COUNT + 1) * HEX_SIZE);
  for (const hex of HEXES) {
    const channels = Array.from(layout.GROUND, (_, channel) => SCALED[ground[HEX_STARTS[side][hex] + channel]]);
    lines.set([1, xOf(seenBy(side, hex)) / MIDDLE_X - 1, rankOf(side, hex) / LAST_ROW, ...channels], hex * HEX_SIZE);
  }
  for (const { hexes, side: scorer, banners } of battle.exits)
    for (const hex of hexes) lines[hex * HEX_SIZE + OBJECTIVE + (scorer ^ side)] = SCALED[banners];
  return lines;
}

function profileLine(battle: Battle, piece: Piece): Float32Array {
  const { range, fireDice, move, attackAfter, fierce, parry, mustFall } = battle.profiles[piece];
  const traits = new Uint8Array(backgroundOf(battle).traits.buffer, piece * TRAIT_COUNT, TRAIT_COUNT);
  const more = [
    battle.isLeader(piece),
    range && fireDice,
    Math.min(move, attackAfter),
    fierce,
    parry,
    Boolean(mustFall),
  ];
  return Float32Array.from([...traits, ...more], (count) => SCALED[Number(count)]);
}

/** What never changes in a battle: by side, a line for each hex and one of zeros for off the board; and each piece's profile. */
const fixedOf = perBattle((battle) => ({
  hexes: [SOUTH, NORTH].map((side) => hexLines(battle, side)),
  profiles: battle.profiles.map((_, piece) => profileLine(battle, piece)),
}));

const hexFor = (seat: Side, hex: Hex) => (hex === OFF_BOARD ? NONE : seenBy(seat, hex));

function writeHex({ state, seat }: View, lines: Float32Array, hex: Hex, data: Float32Array, at: number): void {
  for (let column = 0; column < HEX_SIZE; column++) data[at + column] = lines[hex * HEX_SIZE + column];
  for (const { hex: place, side, banners, open } of state.battle.objectives)
    if (place === hex && state.counter(open) > 0) data[at + OBJECTIVE + (side ^ seat)] = SCALED[banners];
}

function writeStatus({ state, seat }: View, piece: Piece, data: Float32Array, at: number): void {
  const { STATUS } = layout;
  const hex = state.hexOf(piece);
  data[at + STATUS.enemy] = state.sideOf(piece) ^ seat;
  data[at + STATUS.blocks] = (hex === OFF_BOARD ? state.profile(piece).blocks : state.blocks(piece)) / 4;
  data[at + STATUS.attached] = +(state.unitAt(hex) !== NONE && state.leaderAt(hex) !== NONE);
  data[at + STATUS.subject] = +(!state.isOver && state.piece === piece);
  data[at + STATUS.object] = +(!state.isOver && state.target === piece);
  data[at + STATUS.moved] = +state.has(piece, MOVED);
  if (state.isOrdered(piece)) {
    data[at + STATUS.ordered] = 1;
    data[at + STATUS.mayMove] = +state.has(piece, MAY_MOVE);
    data[at + STATUS.mayAttack] = +state.has(piece, MAY_ATTACK);
    data[at + STATUS.extraDice] = SCALED[Math.max(0, state.orderOf(piece).extraDice)];
  }
  const marks = state.marksOf(piece);
  for (let bit = 0; marks !== 0 && bit < MARK_BITS; bit++) data[at + layout.MARKS + bit] = (marks >> bit) & 1;
}

function gapOf(state: State, enemy: Side, hex: Hex): number {
  let gap = MOST_GAP;
  for (let piece = state.battle.firstPiece[enemy]; piece < state.battle.endPiece[enemy]; piece++)
    gap = Math.min(gap, distance(hex, state.hexOf(piece)));
  return gap;
}

class PiecesWriter {
  private readonly scalars = new Uint8Array(SCALARS.length);
  /** By piece, its line in the list, or NONE. */
  private readonly places = new Int8Array(MAX_PIECES);
  private readonly subjects = new Subjects();

  readonly write = (view: View, into: Target<Name>): void => {
    const { state, seat } = view;
    const { scalars } = this;
    writeScalars(state, seat, backgroundOf(state.battle), scalars.fill(0), -PLANES_SIZE);
    for (let at = 0; at < scalars.length; at++) into.context[into.contextAt + at] = SCALED[scalars[at]];
    into.lines.piece = this.writePieces(view, into);
    into.rows.fill(0, into.rowsAt, into.rowsAt + view.actionCount * ROW_SIZE);
    for (let row = 0; row < view.actionCount; row++) this.writeRow(view, row, into);
  };

  private writePieces(view: View, { pieces, piecesAt, pieceHexes, pieceHexesAt }: Target<Name>): number {
    const { state, seat } = view;
    const { firstPiece, profiles } = state.battle;
    const fixed = fixedOf(state.battle);
    const waiting = waitingPieces(state);
    let count = 0;
    pieces.fill(0, piecesAt, piecesAt + profiles.length * PIECE_SIZE);
    for (let turn = 0; turn < profiles.length; turn++) {
      const piece = (firstPiece[seat] + turn) % profiles.length;
      const isListed = state.isOnBoard(piece) || waiting.includes(piece);
      this.places[piece] = isListed ? count : NONE;
      if (!isListed) continue;
      const at = piecesAt + count * PIECE_SIZE;
      writeHex(view, fixed.hexes[seat], state.hexOf(piece), pieces, at);
      pieces.set(fixed.profiles[piece], at + layout.PROFILE);
      writeStatus(view, piece, pieces, at);
      pieceHexes[pieceHexesAt + count++] = hexFor(seat, state.hexOf(piece));
    }
    return count;
  }

  private writeRow(view: View, row: number, into: Target<Name>): void {
    const { state, seat } = view;
    const { piece, target, hex } = this.subjects.read(state, state.option(row));
    const at = into.rowsAt + row * ROW_SIZE;
    into.rowPieces[into.rowPiecesAt + row] = piece === NONE ? NONE : this.places[piece];
    into.rowTargets[into.rowTargetsAt + row] = target === NONE ? NONE : this.places[target];
    into.rowHexes[into.rowHexesAt + row] = hexFor(seat, hex);
    into.rows[at + layout.KIND + kindOf(view.action(row))] = 1;
    if (hex === OFF_BOARD) return;
    writeHex(view, fixedOf(state.battle).hexes[seat], hex, into.rows, at);
    into.rows[at + layout.ROW.gap] = gapOf(state, opponent(seat), hex) / 4;
    if (piece !== NONE && state.isOnBoard(piece))
      into.rows[at + layout.ROW.steps] = distance(state.hexOf(piece), hex) / 4;
  }
}

const HEX_NUMBER = { columns: ['hex'], low: NONE, high: HEX_COUNT - 1 };

/** The viewer's pieces and then the enemy's, and for each legal action the pieces and the hex that it concerns. */
export const pieces = makeObservation<PiecesBatch, Target<Name>>(
  'pieces',
  {
    context: { per: 'decision', columns: SCALARS, low: 0, high: 4 },
    rows: { per: 'action', columns: layout.ROW_COLUMNS, low: -1, high: 4 },
    pieces: { per: 'piece', most: MAX_PIECES, columns: layout.PIECE_COLUMNS, low: -1, high: 4 },
    pieceHexes: { per: 'piece', ...HEX_NUMBER },
    rowPieces: { per: 'action', columns: ['piece'], indexes: 'piece' },
    rowTargets: { per: 'action', columns: ['piece'], indexes: 'piece' },
    rowHexes: { per: 'action', ...HEX_NUMBER },
  },
  () => new PiecesWriter().write,
);
