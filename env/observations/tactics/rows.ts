// Which of the further features each option of a decision gets.
import { firmnessOf, shortfallOf } from '../../analysis/harm.ts';
import { closedBehind } from '../../analysis/retreats.ts';
import type { Ambush, SpecialAction } from '../../battle/battle.ts';
import { mayAttackAfter, type Order, PLAIN_ORDER } from '../../battle/order.ts';
import type { Leader, Piece, Unit } from '../../battle/profile.ts';
import {
  BACK_LEFT,
  BACK_RIGHT,
  DIRECTIONS,
  distance,
  FORWARD_LEFT,
  FORWARD_RIGHT,
  type Hex,
  neighbour,
} from '../../board/hex.ts';
import { NONE, opponent } from '../../board/side.ts';
import { ELEPHANTS, MOUNTED } from '../../board/types.ts';
import { pressesOn } from '../../combat/momentum.ts';
import { enteringAmbush, supposeEntry } from '../../motion/entries.ts';
import { COMMANDS } from '../../play/commands.ts';
import { chosenPiece } from '../../play/orders.ts';
import * as action from '../../state/actions.ts';
import { lowestBit } from '../../state/bits.ts';
import { MAY_ATTACK, MAY_MOVE, MOVED } from '../../state/marks.ts';
import type { State } from '../../state/state.ts';
import { STEP } from '../../state/step.ts';
import { CONTEXT, type Line } from '../candidates/layout.ts';
import { CHANCE_SOON, GAP, type Survey } from '../candidates/survey.ts';
import { writeGroup, writeMuster } from './cards.ts';
import { footLinks, leaderGap, mightOrder, threatsToLeader } from './context.ts';
import { Field } from './field.ts';
import { MORE_ROW as AT } from './layout.ts';

/** By distance, up to off the board. */
const NEARNESS = Float32Array.from({ length: 100 }, (_, gap) => (gap > 5 ? 0 : 0.6 ** Math.max(0, gap - 1)));

function writeCompany(line: Line, { state, hexes, reaches }: Field, piece: Piece): void {
  const { firstPiece, firstLeader, profiles } = state.battle;
  const side = state.sideOf(piece);
  const hex = state.hexOf(piece);
  let backing = 0;
  let comrades = 0;
  let followers = 0;
  for (let unit = firstPiece[side]; unit < firstLeader[side]; unit++) {
    if (unit === piece) continue;
    const gap = distance(hex, hexes[unit]);
    backing += NEARNESS[gap] * profiles[unit].closeDice;
    if (!state.isOrdered(unit)) continue;
    comrades += +(gap <= 2);
    followers += +(state.has(unit, MAY_MOVE) && gap <= reaches[unit]);
  }
  let pressure = 0;
  let prey = 0;
  let poised = 0;
  for (let foe = firstPiece[opponent(side)]; foe < firstLeader[opponent(side)]; foe++) {
    const gap = distance(hex, hexes[foe]);
    pressure += NEARNESS[gap] * profiles[foe].closeDice;
    if (state.blocks(foe) === 1) prey = Math.max(prey, NEARNESS[gap]);
    poised += +(state.has(foe, MAY_ATTACK) && gap <= Math.max(1, profiles[foe].range));
  }
  line.set(AT.backing, backing / 12);
  line.set(AT.comrades, comrades / 2);
  line.set(AT.followers, followers / 2);
  line.set(AT.pressure, pressure / 8);
  line.set(AT.prey, prey);
  line.set(AT.poised, poised);
}

/** What the piece does to its neighbours by standing where it does. */
function writeNeighbours(line: Line, survey: Survey, piece: Piece, home: Hex): void {
  const { state } = survey;
  const side = state.sideOf(piece);
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const hex = neighbour(side, state.hexOf(piece), direction);
    const unit = state.unitAt(hex);
    if (unit === NONE) continue;
    if (state.sideOf(unit) !== side) {
      if (direction === BACK_LEFT || direction === BACK_RIGHT) line.add(AT.traps, closedBehind(state, unit, hex));
      continue;
    }
    const exposure = NEARNESS[survey.figure(unit, GAP)];
    if (survey.friendsAround(side, hex) + +(distance(hex, home) !== 1) === 2)
      line.add(AT.props, (1 + 3 * exposure) / 4);
    if ((direction === FORWARD_LEFT || direction === FORWARD_RIGHT) && closedBehind(state, unit, hex) === 1)
      line.add(AT.hems, exposure);
  }
}

function commandsFrom(survey: Survey, leader: Leader, hex: Hex): number {
  const { state } = survey;
  const side = state.sideOf(leader);
  let chances = 0;
  for (let unit = state.battle.firstPiece[side]; unit < state.battle.firstLeader[side]; unit++)
    if (distance(state.hexOf(unit), hex) <= 1) chances += survey.figure(unit, CHANCE_SOON);
  return 2 * chances;
}

function cardsFor(state: State, unit: Unit): number {
  const side = state.sideOf(unit);
  let cards = 0;
  for (let kinds = state.kindsInHand(side); kinds !== 0; kinds &= kinds - 1)
    if (mightOrder(state, COMMANDS[lowestBit(kinds)], unit)) cards += state.inHand(side, lowestBit(kinds));
  return cards;
}

/** Leaves the unit's dangers in `field.placement`. */
function writeUnit(line: Line, field: Field, unit: Unit): void {
  const { state, placement } = field;
  const { side, is, blocks, fierce } = state.profile(unit);
  placement.scout(field, unit, state.hexOf(unit), 0).weighDangers(field, state.hexOf(unit));
  line.flag(AT.mounted, (is & MOUNTED) !== 0);
  line.flag(AT.elephants, (is & ELEPHANTS) !== 0);
  line.set(AT.wear, 1 - state.blocks(unit) / blocks);
  line.flag(AT.fierce, fierce && state.blocks(unit) === blocks);
  line.set(AT.danger, 5 * placement.danger);
  line.set(AT.nextDanger, 5 * placement.nextDanger);
  line.set(AT.newDanger, 6 * placement.newDanger);
  line.set(AT.attackers, placement.attackers / 2);
  line.set(AT.doom, 3 * placement.doom);
  line.set(AT.farDanger, 4 * placement.farDanger);
  line.set(AT.fireDanger, 4 * placement.fireDanger);
  line.set(AT.openSides, placement.openSides / 6);
  line.set(AT.shortfall, shortfallOf(placement.stance.footing) / 2);
  line.set(AT.firmness, firmnessOf(placement.stance.footing) / 2);
  line.set(AT.footLinks, footLinks(state, unit, state.hexOf(unit)) / 2);
  line.set(AT.leaderGap, leaderGap(state, side, state.hexOf(unit)) / 4);
  line.set(AT.cardsFor, cardsFor(state, unit) / 3);
}

function writePiece(line: Line, field: Field, piece: Piece): void {
  const { state, survey } = field;
  const hex = state.hexOf(piece);
  const unit = state.unitAt(hex);
  if (unit !== NONE) writeUnit(line, field, unit);
  else line.set(AT.attackers, threatsToLeader(field, state.sideOf(piece), hex) / 2);
  if (unit !== piece) line.set(AT.commands, commandsFrom(survey, piece, hex));
  writeCompany(line, field, piece);
  writeNeighbours(line, survey, piece, field.hexes[piece]);
}

function writeTarget(line: Line, { state, survey, hexes, reaches, placement }: Field, unit: Unit, target: Unit): void {
  line.set(AT.gain, 5 * placement.gain);
  if (target === NONE) return;
  line.set(AT.targetChance, 4 * survey.figure(target, CHANCE_SOON));
  line.set(AT.disarms, 8 * placement.disarms);
  if (placement.gap === 1 && pressesOn(state, unit)) line.set(AT.followsUp, 2 * placement.ousts);
  line.set(AT.targetBlocks, state.blocks(target) / 4);
  line.set(AT.targetDice, state.profile(target).closeDice / 4);
  for (let other = state.nextOrdered(NONE); other !== NONE; other = state.nextOrdered(other)) {
    if (other === unit || !state.has(other, MAY_ATTACK)) continue;
    const gap = distance(hexes[other], hexes[target]);
    const isNear = gap === 1 || (state.has(other, MAY_MOVE) && gap <= reaches[other]);
    line.add(AT.helpers, isNear ? 1 / 2 : gap <= state.profile(other).range ? 1 / 4 : 0);
  }
}

function writeOpening(line: Line, field: Field, piece: Piece, order: Order, hasMoved: boolean): void {
  if (field.state.battle.isLeader(piece)) return;
  field.placement.weighAttacks(field, order, hasMoved);
  writeTarget(line, field, piece, field.placement.target);
}

function writeDestination(line: Line, field: Field, hex: Hex, decision: number): void {
  const { state } = field;
  const { piece } = state;
  const from = state.hexOf(piece);
  const leader = state.leaderAt(from);
  const order = state.orderOf(piece);
  state.carry(piece, hex);
  writePiece(line, field, piece);
  const mayAttack = state.has(piece, MAY_ATTACK) && mayAttackAfter(state.profile(piece), order, distance(from, hex));
  if (decision === CONTEXT.advancing || (decision === CONTEXT.moving && mayAttack))
    writeOpening(line, field, piece, order, true);
  state.place(piece, from);
  if (leader !== NONE) state.place(leader, from);
}

/** A leader's promise is how much more he could inspire from another unit's hex. */
function writeLeaderOutlook(line: Line, survey: Survey, leader: Leader): void {
  const { state } = survey;
  const side = state.sideOf(leader);
  const here = commandsFrom(survey, leader, state.hexOf(leader));
  for (let unit = state.battle.firstPiece[side]; unit < state.battle.firstLeader[side]; unit++) {
    const hex = state.hexOf(unit);
    if (distance(hex, state.hexOf(leader)) > state.profile(leader).move || state.leaderAt(hex) !== NONE) continue;
    if (state.blocks(unit) > 1) line.raise(AT.wantsToMove, commandsFrom(survey, leader, hex) - here);
    line.raise(AT.rallying, (state.profile(unit).closeDice * state.blocks(unit)) / 20);
  }
}

function writeChosen(line: Line, field: Field, piece: Piece, decision: number): void {
  const { state } = field;
  writePiece(line, field, piece);
  const isOrdering = decision === CONTEXT.ordering;
  if (!isOrdering && (state.sideOf(piece) !== state.chooser || !state.isOrdered(piece))) return;
  const order = isOrdering ? COMMANDS[state.actingCard].order : state.orderOf(piece);
  if (isOrdering || state.has(piece, MAY_ATTACK)) writeOpening(line, field, piece, order, state.has(piece, MOVED));
  if (decision === CONTEXT.choosingAttacker) return;
  if (state.battle.isLeader(piece)) writeLeaderOutlook(line, field.survey, piece);
  else field.outlook(piece, order).addTo(line, 1);
  if (state.step === STEP.linkedOrders && state.kind === 0) writeGroup(line, field, state.hexOf(piece));
}

function writeCommander(line: Line, field: Field, leader: Leader): void {
  const hex = field.state.hexOf(leader);
  writeChosen(line, field, field.state.pieceAt(hex), CONTEXT.ordering);
  line.flag(AT.takesCommand, true);
  writeGroup(line, field, hex);
}

function writeAttack(line: Line, field: Field, target: Piece): void {
  const { state, placement } = field;
  const { piece: unit } = state;
  writePiece(line, field, unit);
  if (state.battle.isLeader(target)) return;
  placement.forgoAttack();
  placement.weighAttack(field, target, state.orderOf(unit), state.has(unit, MOVED));
  writeTarget(line, field, unit, target);
}

const entryField = new Field();

function writeEntry(line: Line, state: State, ambush: Ambush, choice: action.Choice): void {
  const entered = supposeEntry(state, ambush, choice);
  entryField.survey.read(entered, state.chooser);
  entryField.read(entered, state.chooser);
  writeChosen(line, entryField, state.piece, CONTEXT.choosingMover);
}

function writeHex(line: Line, field: Field, choice: action.Choice, decision: number): void {
  const { state } = field;
  const piece = chosenPiece(state, choice);
  const ambush = enteringAmbush(state);
  if (ambush) writeEntry(line, state, ambush, choice);
  else if (decision === CONTEXT.moving || decision === CONTEXT.withdrawing || decision === CONTEXT.advancing)
    writeDestination(line, field, choice, decision);
  else if (piece === NONE || state.step === STEP.via) return;
  else if (state.step === STEP.commander && choice >= action.LEADER_AT) writeCommander(line, field, piece);
  else if (decision === CONTEXT.attacking && state.piece !== NONE) writeAttack(line, field, piece);
  else writeChosen(line, field, piece, decision);
}

function writeSpecial(line: Line, field: Field, { pieces = [] }: SpecialAction): void {
  const { state } = field;
  for (const piece of pieces)
    if (state.isOnBoard(piece) && !state.battle.isLeader(piece)) field.outlook(piece, PLAIN_ORDER).addTo(line, 1 / 2);
}

export function writeMoreRow(line: Line, field: Field, choice: action.Choice, decision: number): void {
  const { state } = field;
  const piece = decision === CONTEXT.responding || decision === CONTEXT.strikingBack ? state.target : state.piece;
  if (choice < action.PLAY_CARD) writeHex(line, field, choice, decision);
  else if (choice >= action.SPECIAL) writeSpecial(line, field, state.battle.specialActions[choice - action.SPECIAL]);
  else if (decision === CONTEXT.choosingCard) writeMuster(line, field, choice - action.PLAY_CARD);
  else if (choice === action.ADVANCE) writeDestination(line, field, state.detail, decision);
  else if (choice !== action.DONE && piece !== NONE && state.isOnBoard(piece)) writePiece(line, field, piece);
}
