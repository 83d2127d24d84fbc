// Which features each option of a decision gets.
import type { Ambush } from '../../battle/battle.ts';
import { mayAttackAfter, PLAIN_ORDER } from '../../battle/order.ts';
import type { Piece } from '../../battle/profile.ts';
import { distance, type Hex } from '../../board/hex.ts';
import { NONE } from '../../board/side.ts';
import { flagsToAnswer, retreatLength } from '../../combat/flags.ts';
import { ATTACK, BONUS_ATTACK } from '../../combat/kinds.ts';
import { pressesOn } from '../../combat/momentum.ts';
import { findCloseTargets, findTargets } from '../../combat/targets.ts';
import { enteringAmbush, supposeEntry } from '../../motion/entries.ts';
import { searchRetreats, shortfall } from '../../motion/escape-routes.ts';
import { resultOfExit } from '../../motion/exits.ts';
import { routes, START } from '../../motion/routes.ts';
import { COMMANDS } from '../../play/commands.ts';
import { chosenPiece } from '../../play/orders.ts';
import * as action from '../../state/actions.ts';
import { MAY_ATTACK, MOVED } from '../../state/marks.ts';
import type { State } from '../../state/state.ts';
import { STEP } from '../../state/step.ts';
import { writeCard, writeSpecial } from './cards.ts';
import { CONTEXT, type Line, ROW } from './layout.ts';
import { prospectsUnder, writeGround, writePiece } from './pieces.ts';
import { GAP, Survey } from './survey.ts';

function writeInPlace(line: Line, survey: Survey, piece: Piece, order = PLAIN_ORDER): void {
  const { state } = survey;
  if (piece === NONE || !state.isOnBoard(piece)) return;
  const side = state.sideOf(piece);
  const hex = state.hexOf(piece);
  if (side !== state.chooser) line.flag(ROW.enemyPiece, true);
  writePiece(
    line,
    survey,
    piece,
    prospectsUnder(survey, piece, order),
    survey.friendsAround(side, hex),
    survey.inspired(side, hex),
  );
}

/** The best attack that the piece could still make this turn from where it stands, having come `steps` hexes. */
function writeOpening(
  line: Line,
  { exchange }: Survey,
  state: State,
  piece: Piece,
  decision: number,
  steps: number,
): void {
  if (decision === CONTEXT.advancing) {
    if ((state.step === STEP.extraHex || state.kind === ATTACK) && pressesOn(state, piece))
      exchange.writeBestAttack(line, state, piece, findCloseTargets(state, piece, BONUS_ATTACK), BONUS_ATTACK);
  } else if (state.has(piece, MAY_ATTACK) && mayAttackAfter(state.profile(piece), state.orderOf(piece), steps))
    exchange.writeBestAttack(line, state, piece, findTargets(state, piece), ATTACK);
}

/** Stands the piece on the hex, so that the engine's own rules give the odds there, and then puts it back. */
function writeDestination(line: Line, survey: Survey, hex: Hex, decision: number): void {
  const { state } = survey;
  const { piece } = state;
  const from = state.hexOf(piece);
  const leader = state.leaderAt(from);
  const hadMoved = state.has(piece, MOVED);
  const oldGap = survey.figure(prospectsUnder(survey, piece, PLAIN_ORDER), GAP);
  state.carry(piece, hex);
  state.set(piece, MOVED);

  const side = state.sideOf(piece);
  const led = leader === NONE ? survey.inspired(side, hex) : 1;
  const friends = survey.friendsAround(side, hex) - +(distance(from, hex) === 1 && state.isEmpty(from));
  const subject = state.battle.isLeader(piece)
    ? prospectsUnder(survey, piece, PLAIN_ORDER)
    : survey.imagine(piece, hex, led, survey.threats.reach[piece], survey.threats.range[piece]);
  const gap = survey.figure(subject, GAP);
  writePiece(line, survey, piece, subject, friends, led);
  line.set(ROW.approach, (oldGap - gap) / 2);
  if (decision !== CONTEXT.withdrawing && gap <= Math.max(1, state.profile(piece).range))
    writeOpening(line, survey, state, piece, decision, distance(from, hex));

  if (!hadMoved) state.clear(piece, MOVED);
  state.place(piece, from);
  if (leader !== NONE) state.place(leader, from);
}

const entrySurvey = new Survey();

function writeEntry(line: Line, survey: Survey, ambush: Ambush, choice: action.Choice): void {
  const { state } = survey;
  const entered = supposeEntry(state, ambush, choice);
  entrySurvey.read(entered, state.chooser);
  writeInPlace(line, entrySurvey, state.piece, ambush.order);
  writeOpening(line, survey, entered, state.piece, CONTEXT.choosingMover, 0);
}

/** The unit as it stands, and the exit as an objective that it has reached. */
function writeExit(line: Line, survey: Survey): void {
  const { state } = survey;
  writeInPlace(line, survey, state.piece);
  line.set(ROW.objective, 2);
  line.set(ROW.decisive, 2 * resultOfExit(state, state.piece));
}

function writeHex(line: Line, survey: Survey, choice: action.Choice, decision: number): void {
  const { state } = survey;
  if (decision === CONTEXT.moving || decision === CONTEXT.withdrawing || decision === CONTEXT.advancing) {
    writeDestination(line, survey, choice, decision);
    return;
  }
  const piece = chosenPiece(state, choice);
  const ambush = enteringAmbush(state);
  if (ambush) writeEntry(line, survey, ambush, choice);
  else if (state.step === STEP.via) writeGround(line, state, state.piece, choice);
  else if (decision === CONTEXT.ordering) writeInPlace(line, survey, piece, COMMANDS[state.actingCard].order);
  else if (decision === CONTEXT.choosingMover || decision === CONTEXT.choosingAttacker) {
    writeInPlace(line, survey, piece, state.orderOf(piece));
    writeOpening(line, survey, state, piece, decision, 0);
  } else if (decision === CONTEXT.attacking && state.piece !== NONE) {
    writeInPlace(line, survey, state.piece);
    survey.exchange.writeAttack(
      line,
      state,
      state.piece,
      piece,
      state.step === STEP.bonusAttack ? BONUS_ATTACK : ATTACK,
    );
  } else writeInPlace(line, survey, piece);
}

function writeFlags(line: Line, survey: Survey, ignored: number): void {
  const { state } = survey;
  const { piece: unit } = state;
  const length = retreatLength(state, unit, state.target, flagsToAnswer(state) - ignored);
  writeInPlace(line, survey, unit);
  line.flag(ROW.stops, length === 0);
  if (length === 0) return;
  searchRetreats(state, unit, length);
  const lost = Math.min(1, shortfall(routes.endCount > 0 ? routes.ends[0] : START, length) / state.blocks(unit));
  line.set(ROW.retreat, length / 3);
  line.set(ROW.loss, 4 * lost);
  line.set(ROW.death, lost === 1 ? 4 : 0);
}

function writeButton(line: Line, survey: Survey, choice: action.Choice, decision: number): void {
  const { state, exchange } = survey;
  const stops = choice === action.DONE || choice === action.DECLINE || choice === action.STAND;
  line.flag(ROW.stops, stops);
  line.flag(ROW.evades, choice === action.EVADE || choice === action.LEAVE_BOARD);
  line.flag(ROW.accepts, choice === action.STRIKE_BACK || choice === action.ADVANCE || choice === action.ACCEPT);
  if (choice === action.DONE) return;
  if (choice === action.ADVANCE) writeDestination(line, survey, state.detail, decision);
  else if (choice === action.LEAVE_BOARD && decision === CONTEXT.moving) writeExit(line, survey);
  else if (decision === CONTEXT.responding || decision === CONTEXT.strikingBack) {
    writeInPlace(line, survey, state.target);
    if (choice === action.STAND) exchange.writeStand(line, state);
    else if (choice === action.EVADE) exchange.writeEvasion(line, state);
    else if (choice === action.STRIKE_BACK) exchange.writeBattleBack(line, state);
    else if (!stops) {
      line.flag(ROW.card, true);
      exchange.writeFirstStrike(line, state);
    }
  } else if (stops) {
    writeInPlace(line, survey, state.piece);
    if (state.step === STEP.extraHex) writeOpening(line, survey, state, state.piece, decision, 0);
  }
}

export function writeRow(line: Line, survey: Survey, choice: action.Choice, decision: number): void {
  if (choice < action.PLAY_CARD) writeHex(line, survey, choice, decision);
  else if (choice >= action.SPECIAL)
    writeSpecial(line, survey, survey.state.battle.specialActions[choice - action.SPECIAL]);
  else if (decision === CONTEXT.choosingCard) writeCard(line, survey, choice - action.PLAY_CARD);
  else if (decision === CONTEXT.flagged) writeFlags(line, survey, choice - action.IGNORE);
  else writeButton(line, survey, choice, decision);
}
