import { bannersNeeded, stepsToLeave } from '../../analysis/objectives.ts';
import { closedBehind } from '../../analysis/retreats.ts';
import { CARD_KINDS, FIRST_STRIKE_CARD } from '../../board/cards.ts';
import { distance, rankOf } from '../../board/hex.ts';
import { NONE, opponent, type Side } from '../../board/side.ts';
import type { View } from '../../game/view.ts';
import { COMMANDS } from '../../play/commands.ts';
import { MAY_ATTACK, MAY_MOVE } from '../../state/marks.ts';
import type { State } from '../../state/state.ts';
import { CONTEXT, type Line } from './layout.ts';
import { CHANCE_NOW, CHANCE_SOON, CONTACT, figuresAt, GAP, type Survey } from './survey.ts';

const OTHER_CARD = 1 << 16;
/** By card: the orders that it gives if it is a section card, and otherwise `OTHER_CARD`. One sum counts both. */
const WORTH = Int32Array.from(COMMANDS, ({ style, limit }) => (style === 'sections' ? limit : OTHER_CARD));

const ENEMY_OFFSET = CONTEXT.enemyBanners - CONTEXT.ownBanners;

function writeArmy(line: Line, survey: Survey, side: Side, offset: number): void {
  const { state, figures } = survey;
  const { firstPiece, firstLeader, endPiece } = state.battle;
  let wear = 0;
  let weak = 0;
  let strength = 0;
  let inspired = 0;
  let supported = 0;
  let cornered = 0;
  let rank = 0;
  let gap = 0;
  let now = 0;
  let soon = 0;
  for (let unit = firstPiece[side], end = firstLeader[side]; unit < end; unit++) {
    const blocks = state.blocks(unit);
    if (blocks === 0) continue;
    const hex = state.hexOf(unit);
    const profile = state.profile(unit);
    wear += 1 - blocks / profile.blocks;
    weak += +(blocks === 1);
    strength += profile.closeDice * blocks;
    inspired += survey.inspired(side, hex);
    supported += +(survey.friendsAround(side, hex) >= 2);
    if (figures[figuresAt(unit) + CONTACT] > 0) cornered += closedBehind(state, unit, hex);
    rank += rankOf(side, hex);
    gap += figures[figuresAt(unit) + GAP];
    now += figures[figuresAt(unit) + CHANCE_NOW];
    soon += figures[figuresAt(unit) + CHANCE_SOON];
  }
  let leaders = 0;
  let lone = 0;
  for (let leader = firstLeader[side]; leader < endPiece[side]; leader++) {
    if (!state.isOnBoard(leader)) continue;
    leaders++;
    lone += +(state.unitAt(state.hexOf(leader)) === NONE);
  }
  const perUnit = 1 / Math.max(1, state.unitsLeft(side));
  line.set(offset + CONTEXT.ownWear, wear / 2);
  line.set(offset + CONTEXT.ownWeak, weak / 3);
  line.set(offset + CONTEXT.ownStrength, strength / 150);
  line.set(offset + CONTEXT.ownLeaders, leaders / 3);
  line.set(offset + CONTEXT.ownLoneLeaders, lone / 2);
  line.set(offset + CONTEXT.ownInspired, inspired * perUnit);
  line.set(offset + CONTEXT.ownSupported, supported * perUnit);
  line.set(offset + CONTEXT.ownCornered, cornered / 3);
  line.set(offset + CONTEXT.ownRank, (rank * perUnit) / 3);
  line.set(offset + CONTEXT.ownChanceNow, now);
  line.set(offset + CONTEXT.ownChanceSoon, soon / 1.5);
  if (offset === 0) line.set(CONTEXT.gap, (gap * perUnit) / 4);
}

function writeStanding(line: Line, state: State, side: Side, offset: number): void {
  line.set(offset + CONTEXT.ownBanners, (2 * state.banners(side)) / state.battle.armies[side].banners);
  line.set(offset + CONTEXT.ownCloseness, 1 / bannersNeeded(state, side));
  line.set(offset + CONTEXT.ownHand, state.handSize(side) / 6);
  if (state.battle.counters.length + state.battle.exits.length > 0) writeRules(line, state, side, offset);
}

function writeRules(line: Line, state: State, side: Side, offset: number): void {
  const { objectives, exits, counters, attacksOwed, firstPiece, endPiece } = state.battle;
  let prizes = 0;
  for (const objective of objectives) {
    if (objective.side !== side || state.counter(objective.open) === 0) continue;
    let gap = Infinity;
    for (let piece = firstPiece[side]; piece < endPiece[side]; piece++)
      if (objective.takers[piece]) gap = Math.min(gap, distance(state.hexOf(piece), objective.hex));
    prizes += objective.banners / (1 + gap);
  }
  for (const exit of exits) {
    let gap = Infinity;
    for (let piece = firstPiece[side]; piece < endPiece[side]; piece++)
      if (exit.takers[piece]) gap = Math.min(gap, stepsToLeave(exit, state.hexOf(piece)));
    prizes += exit.banners / (1 + gap);
  }
  line.set(offset + CONTEXT.ownObjectives, prizes);

  let levels = 0;
  let count = 0;
  for (const counter of counters) {
    if (counter.side !== side || counter.hex !== undefined) continue;
    levels += state.counter(counter) / Math.max(1, counter.max);
    count++;
  }
  line.set(offset + CONTEXT.ownCounters, levels / Math.max(1, count));
  for (const owed of attacksOwed)
    if (offset === 0 && owed.side === side && state.counter(owed) > 0) line.flag(CONTEXT.attackOwed, true);
}

/** What is left of the turn under way. */
function writeTurn(line: Line, survey: Survey, side: Side): void {
  const { state, figures } = survey;
  const { active } = state;
  let moves = 0;
  let now = 0;
  let soon = 0;
  for (let piece = state.nextOrdered(NONE); piece !== NONE; piece = state.nextOrdered(piece)) {
    if (state.sideOf(piece) !== active || !state.has(piece, MAY_MOVE | MAY_ATTACK)) continue;
    const mayMove = state.has(piece, MAY_MOVE);
    moves += +mayMove;
    if (!state.has(piece, MAY_ATTACK)) continue;
    now += figures[figuresAt(piece) + CHANCE_NOW];
    soon += mayMove ? figures[figuresAt(piece) + CHANCE_SOON] : figures[figuresAt(piece) + CHANCE_NOW];
  }
  const sign = active === side ? 1 : -1;
  line.flag(CONTEXT.ownTurn, active === side);
  line.set(CONTEXT.turn, state.turn / 100);
  line.set(CONTEXT.movesLeft, (sign * moves) / 4);
  line.set(CONTEXT.readyNow, 2 * sign * now);
  line.set(CONTEXT.readySoon, 2 * sign * soon);
}

function writeHand(line: Line, state: State, side: Side): void {
  let worth = 0;
  for (let card = 0; card < CARD_KINDS; card++) worth = (worth + Math.imul(state.inHand(side, card), WORTH[card])) | 0;
  line.set(CONTEXT.sectionCards, (worth & (OTHER_CARD - 1)) / 12);
  line.set(CONTEXT.otherCards, (worth >> 16) / 4);
  line.flag(CONTEXT.firstStrike, state.inHand(side, FIRST_STRIKE_CARD) > 0);
}

/** Surveys the position and writes the whole context. `decision` is NONE for a side that is not to act. */
export function writeContext(line: Line, survey: Survey, { state, seat }: View, decision: number): void {
  if (survey.read(state, seat)) {
    writeArmy(survey.armies, survey, seat, 0);
    writeArmy(survey.armies, survey, opponent(seat), ENEMY_OFFSET);
  }
  line.data.set(survey.armies.data, line.at);
  if (decision !== NONE) line.flag(decision, true);
  if (decision === CONTEXT.ordering) line.set(CONTEXT.ordersLeft, Math.min(6, state.count) / 4);
  writeStanding(line, state, seat, 0);
  writeStanding(line, state, opponent(seat), ENEMY_OFFSET);
  writeTurn(line, survey, seat);
  writeHand(line, state, seat);
}
