import { bannersNeeded } from '../../analysis/objectives.ts';
import type { Unit } from '../../battle/profile.ts';
import { CARD_KINDS, cardSet, hasCard } from '../../board/cards.ts';
import { DIRECTIONS, distance, type Hex, neighbour, partsOf } from '../../board/hex.ts';
import { NONE, opponent, type Side } from '../../board/side.ts';
import { FOOT } from '../../board/types.ts';
import { COMMANDS, type Command } from '../../play/commands.ts';
import { lowestBit } from '../../state/bits.ts';
import { MAY_ATTACK, MAY_MOVE } from '../../state/marks.ts';
import type { State } from '../../state/state.ts';
import { CONTEXT_SIZE, type Line } from '../candidates/layout.ts';
import { CHANCE_SOON, GAP, type Survey } from '../candidates/survey.ts';
import { addSorts } from './cards.ts';
import type { Field } from './field.ts';
import { MORE_CONTEXT as AT, TACTICS_CONTEXT_SIZE } from './layout.ts';

const ENEMY_OFFSET = AT.enemyUnits - AT.ownUnits;
const ASSAULTS = cardSet(['double-time', 'mounted-charge', 'clash-of-shields', 'i-am-spartacus']);
/** Puts a value among the `count` greatest so far, which stand in order from `first`. */
function rank(line: Line, first: number, count: number, value: number): void {
  let left = value;
  for (let feature = first; feature < first + count; feature++) {
    const held = line.data[line.at + feature];
    line.set(feature, Math.max(held, left));
    left = Math.min(held, left);
  }
}

export function footLinks(state: State, unit: Unit, hex: Hex): number {
  const { side, is } = state.profile(unit);
  let links = 0;
  for (let direction = 0; is & FOOT && direction < DIRECTIONS; direction++) {
    const next = neighbour(side, hex, direction);
    links += +(state.hasUnitOf(side, next) && (state.profile(state.unitAt(next)).is & FOOT) !== 0);
  }
  return links;
}

function writeSections(line: Line, survey: Survey, side: Side, offset: number): void {
  survey.rank(side, false);
  const { ranked, rankedCount } = survey;
  for (let part = 1; part <= 4; part *= 2) {
    let chances = 0;
    for (let at = 0, left = 3; at < rankedCount && left > 0; at++) {
      if (!(partsOf(survey.state.hexOf(ranked[at])) & part)) continue;
      chances += survey.figure(ranked[at], CHANCE_SOON);
      left--;
    }
    rank(line, offset + AT.ownBestSection, 2, 2 * chances);
  }
}

function writeArmy(line: Line, field: Field, side: Side, offset: number): void {
  const { state, survey } = field;
  const { firstPiece, firstLeader, endPiece } = state.battle;
  for (let unit = firstPiece[side]; unit < firstLeader[side]; unit++) {
    const blocks = state.blocks(unit);
    if (blocks === 0) continue;
    const { closeDice, range } = state.profile(unit);
    const gap = survey.figure(unit, GAP);
    const nearness = 2 / Math.max(2, gap);
    line.add(offset + AT.ownWorn, +(blocks === 2) / 3);
    line.add(offset + AT.ownWeakNear, (+(blocks === 1) * nearness * nearness) / 2);
    line.add(offset + AT.ownFront, (closeDice * nearness) / 30);
    line.add(offset + AT.ownShooters, +(gap > 1 && gap <= range + 1) / 4);
    line.add(offset + AT.ownLine, +(footLinks(state, unit, state.hexOf(unit)) > 0) / 10);
    if (gap > 5) continue;
    const { peril, doom, farDanger } = field.trial
      .scout(field, unit, field.hexes[unit], 0)
      .weighDangers(field, field.hexes[unit]);
    rank(line, offset + AT.ownDanger1, 3, 3 * peril);
    rank(line, offset + AT.ownDoom1, 2, 2 * doom);
    line.add(offset + AT.ownDangers, peril);
    line.add(offset + AT.ownFarDangers, 2 * farDanger);
    if (state.leaderOf(unit) !== NONE) line.add(offset + AT.ownLeaderRisk, 3 * peril);
  }
  for (let leader = firstLeader[side]; leader < endPiece[side]; leader++)
    if (state.isOnBoard(leader) && state.unitAt(state.hexOf(leader)) === NONE)
      line.add(offset + AT.ownLeaderRisk, threatsToLeader(field, side, state.hexOf(leader)) / 2);
  line.set(offset + AT.ownUnits, state.unitsLeft(side) / 14);
  writeSections(line, survey, side, offset);
}

/** The enemy units that could reach a lone leader on the hex. */
export function threatsToLeader({ state, hexes, reaches }: Field, side: Side, hex: Hex): number {
  let threats = 0;
  for (let foe = state.battle.firstPiece[opponent(side)]; foe < state.battle.firstLeader[opponent(side)]; foe++)
    threats += +(distance(hex, hexes[foe]) <= reaches[foe]);
  return threats;
}

export function leaderGap(state: State, side: Side, hex: Hex, parts = 7): number {
  let gap = 4;
  for (let leader = state.battle.firstLeader[side]; leader < state.battle.endPiece[side]; leader++)
    if (partsOf(state.hexOf(leader)) & parts) gap = Math.min(gap, distance(hex, state.hexOf(leader)));
  return gap;
}

/** A guess that holds for a later turn too, so it asks no special rule. */
export function mightOrder(state: State, command: Command, unit: Unit): boolean {
  const { side, is, range } = state.profile(unit);
  const hex = state.hexOf(unit);
  if (command.style === 'sections') return (partsOf(hex) & command.parts[side]) !== 0;
  if (command.style === 'leadership') return leaderGap(state, side, hex, command.parts[side]) <= 1;
  if (command.style === 'missiles') return range > 0;
  return (command.style === 'troops' || command.style === 'linked') && (is & command.takers) !== 0;
}

function writeHand(line: Line, survey: Survey, side: Side): void {
  survey.rank(side, false);
  const { state, ranked, rankedCount } = survey;
  for (let kinds = state.kindsInHand(side); kinds !== 0; kinds &= kinds - 1) {
    const card = lowestBit(kinds);
    const held = state.inHand(side, card);
    addSorts(line, AT.holdsSections, card, held / 2);
    const command = COMMANDS[card];
    let chances = 0;
    let dice = 0;
    for (let at = 0, left = Math.min(5, command.limit || state.command(side)); at < rankedCount && left > 0; at++) {
      if (!mightOrder(state, command, ranked[at])) continue;
      chances += survey.figure(ranked[at], CHANCE_SOON);
      dice += state.profile(ranked[at]).closeDice;
      left--;
    }
    rank(line, AT.bestCard, 2, 2 * chances);
    line.add(AT.handReach, (held * dice) / 8 / state.handSize(side));
  }
  let assaults = 0;
  for (let card = 0; card < CARD_KINDS; card++) if (hasCard(ASSAULTS, card)) assaults += state.inPile(card);
  line.set(AT.assaultsUnseen, (8 * assaults) / Math.max(1, state.pileSize + state.handSize(opponent(side))));
}

function writeTurn(line: Line, field: Field, side: Side): void {
  const { state } = field;
  if (state.active !== side) return;
  const style = state.actingCard === NONE ? undefined : COMMANDS[state.actingCard].style;
  line.flag(AT.linking, style === 'linked' || style === 'leadership');
  for (let unit = state.nextOrdered(NONE); unit !== NONE; unit = state.nextOrdered(unit)) {
    if (state.battle.isLeader(unit) || !state.has(unit, MAY_MOVE)) continue;
    if (state.orderOf(unit).movesAgain && state.has(unit, MAY_ATTACK)) line.flag(AT.movesAgain, true);
    line.add(AT.promised, 3 * field.outlook(unit, state.orderOf(unit)).promise);
  }
}

/** Reads the position into `field`, and writes the features that follow those of `candidates`. */
export function writeMoreContext(line: Line, field: Field, side: Side): void {
  const { survey } = field;
  const { state } = survey;
  if (field.read(state, side)) {
    field.armies.data.fill(0);
    writeArmy(field.armies, field, side, 0);
    writeArmy(field.armies, field, opponent(side), ENEMY_OFFSET);
  }
  for (let feature = CONTEXT_SIZE; feature < TACTICS_CONTEXT_SIZE; feature++)
    line.data[line.at + feature] = field.armies.data[feature];
  line.set(AT.ownNeeds, Math.min(12, bannersNeeded(state, side)) / 4);
  line.set(AT.enemyNeeds, Math.min(12, bannersNeeded(state, opponent(side))) / 4);
  writeHand(line, survey, side);
  writeTurn(line, field, side);
}
