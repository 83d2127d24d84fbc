// The row features of a card or a special action: what the units that it would best order could do.
import { mayCommand } from '../../analysis/order-count.ts';
import type { SpecialAction } from '../../battle/battle.ts';
import { type Order, PLAIN_ORDER } from '../../battle/order.ts';
import type { Unit } from '../../battle/profile.ts';
import { type Card, hasCard } from '../../board/cards.ts';
import { distance, partsOf } from '../../board/hex.ts';
import { NONE, type Side } from '../../board/side.ts';
import { calledBy } from '../../motion/entries.ts';
import { COMMANDS, type Command } from '../../play/commands.ts';
import { fallsBack, qualifies } from '../../play/eligibility.ts';
import { openZones, tallyOrder } from '../../play/sections.ts';
import { actsAs } from '../../play/turn.ts';
import { lowestBit } from '../../state/bits.ts';
import { HELD } from '../../state/marks.ts';
import type { State } from '../../state/state.ts';
import { FEATURE_LIMIT, type Line, ROW } from './layout.ts';
import { addProspects, prospectsUnder } from './pieces.ts';
import type { Survey } from './survey.ts';

function addUnit(line: Line, survey: Survey, unit: Unit, order: Order): void {
  addProspects(line, survey, prospectsUnder(survey, unit, order), 0.5);
  const { data, at } = line;
  data[at + ROW.orders] = Math.min(FEATURE_LIMIT, data[at + ROW.orders] + 1 / 3);
  data[at + ROW.orderedDice] = Math.min(
    FEATURE_LIMIT,
    data[at + ROW.orderedDice] + survey.state.profile(unit).closeDice / 10,
  );
  if (order !== PLAIN_ORDER) line.set(ROW.extraDice, (order.extraDice + Math.max(0, order.shots - 1)) / 2);
}

/** The hex of a leader who could command with the card and is nearest to the best unit, or NONE. */
function commandPost({ state, ranked }: Survey, command: Command, side: Side): number {
  let post = NONE;
  const gap = (hex: number) => distance(hex, state.hexOf(ranked[0]));
  for (let leader = state.battle.firstLeader[side]; leader < state.battle.endPiece[side]; leader++) {
    const hex = state.hexOf(leader);
    if (mayCommand(state, command, leader) && (post === NONE || gap(hex) < gap(post))) post = hex;
  }
  return post;
}

/** Links are only guessed at: a unit counts if it has a neighbour and, under a leader, is near him. */
function muster(line: Line, survey: Survey, command: Command, side: Side): void {
  const { state, ranked, rankedCount } = survey;
  const { style } = command;
  const post = style === 'leadership' ? commandPost(survey, command, side) : NONE;
  if (fallsBack(state, command, side) || (style === 'leadership' && post === NONE)) {
    addUnit(line, survey, ranked[0], PLAIN_ORDER);
    return;
  }
  const dice = style === 'dice' || style === 'rally';
  const limit = dice ? state.command(side) / 2 : (command.limit || state.command(side)) + +(style === 'leadership');
  let tally = 0;
  let zones = style === 'sections' ? openZones(command, side, tally) : 0;
  let units = 0;
  for (let at = 0; at < rankedCount && units < limit; at++) {
    const unit = ranked[at];
    const hex = state.hexOf(unit);
    if (style === 'sections') {
      // Every ranked unit can be ordered, and a section card takes any kind.
      if (!(partsOf(hex) & command.parts[side] && (zones >> partsOf(hex)) & 1)) continue;
      tally = tallyOrder(tally, partsOf(hex));
      zones = openZones(command, side, tally);
    } else {
      if (!qualifies(state, command, unit) || (post !== NONE && distance(post, hex) > 2)) continue;
      if ((style === 'linked' || post !== NONE) && units > 0 && survey.friendsAround(side, hex) === 0) continue;
    }
    addUnit(line, survey, unit, command.order);
    if (style === 'rally') line.add(ROW.heals, (state.profile(unit).rallyLimit - state.blocks(unit)) / 4);
    units++;
  }
}

function sparesFor(state: State, command: Command, side: Side): number {
  let spares = -1;
  for (let kinds = state.kindsInHand(side); kinds !== 0; kinds &= kinds - 1) {
    const card = lowestBit(kinds);
    const { style, parts } = COMMANDS[card];
    if (style === 'sections' && parts[side] & command.parts[side]) spares += state.inHand(side, card);
  }
  return spares;
}

export function writeCard(line: Line, survey: Survey, card: Card): void {
  const { state } = survey;
  const side = state.active;
  const acting = actsAs(state, side, card);
  line.flag(ROW.card, true);
  if (COMMANDS[card].style === 'sections') line.set(ROW.spare, sparesFor(state, COMMANDS[card], side) / 2);
  else line.flag(ROW.tactic, true);
  line.flag(ROW.releases, calledBy(state, card) > 0);
  if (acting === NONE || survey.rankedCount === 0) return;
  muster(line, survey, COMMANDS[acting], side);
  for (const held of state.battle.heldForces)
    if (held.side === side && hasCard(held.cards, acting) && held.pieces.some((piece) => state.isMarked(piece, HELD)))
      line.flag(ROW.releases, true);
}

export function writeSpecial(line: Line, survey: Survey, { pieces = [], replacesCard, kind }: SpecialAction): void {
  const { state } = survey;
  line.flag(ROW.special, true);
  line.flag(ROW.card, replacesCard);
  line.flag(ROW.enemyPiece, kind === 'strike');
  for (const piece of pieces)
    if (state.isOnBoard(piece) && !state.battle.isLeader(piece)) addUnit(line, survey, piece, PLAIN_ORDER);
}
