// The row features of a card or a special action: what the units that it would best order could do.
import type { SpecialAction } from '../../battle/battle.ts';
import { type Order, PLAIN_ORDER } from '../../battle/order.ts';
import type { Unit } from '../../battle/profile.ts';
import { CARD_KINDS, type Card, hasCard } from '../../board/cards.ts';
import { distance, partsOf } from '../../board/hex.ts';
import { NONE, type Side } from '../../board/side.ts';
import { COMMANDS, type Command } from '../../play/commands.ts';
import { canBeOrdered, commandParts, fallsBack, qualifies } from '../../play/eligibility.ts';
import { openZones, tallyOrder } from '../../play/sections.ts';
import { actsAs } from '../../play/turn.ts';
import { LIMITS } from '../../scenario.ts';
import { HELD } from '../../state/marks.ts';
import type { State } from '../../state/state.ts';
import { type Line, ROW } from './layout.ts';
import { prospectsUnder, writeProspects } from './pieces.ts';
import { Prospects, type Survey } from './survey.ts';

/** The active side's units, those with the best chances first. */
const ranked = new Int8Array(LIMITS.unitsPerSide);
let rankedCount = 0;

/** Call it before the cards of a decision. */
export function rankUnits({ state, prospects }: Survey): void {
  const merit = (unit: Unit) => prospects[unit].chanceSoon - prospects[unit].gap / 100;
  rankedCount = 0;
  for (let unit = state.battle.firstPiece[state.active]; unit < state.battle.firstLeader[state.active]; unit++) {
    if (!canBeOrdered(state, unit)) continue;
    let at = rankedCount++;
    for (; at > 0 && merit(ranked[at - 1]) < merit(unit); at--) ranked[at] = ranked[at - 1];
    ranked[at] = unit;
  }
}

class Force {
  readonly prospects = new Prospects();
  units = 0;
  dice = 0;
  missing = 0;

  clear(): void {
    this.prospects.clear();
    this.units = this.dice = this.missing = 0;
  }

  add(survey: Survey, unit: Unit, order: Order): void {
    const { threatNow, threatSoon, chanceNow, chanceSoon } = prospectsUnder(survey, unit, order);
    const { closeDice, rallyLimit } = survey.state.profile(unit);
    this.prospects.threatNow += threatNow / 2;
    this.prospects.threatSoon += threatSoon / 2;
    this.prospects.chanceNow += chanceNow / 2;
    this.prospects.chanceSoon += chanceSoon / 2;
    this.units++;
    this.dice += closeDice;
    this.missing += rallyLimit - survey.state.blocks(unit);
  }

  write(line: Line): void {
    writeProspects(line, this.prospects);
    line.set(ROW.orders, this.units / 3);
    line.set(ROW.orderedDice, this.dice / 10);
  }
}

const force = new Force();

/** The hex of a leader who could command with the card and is nearest to the best unit, or NONE. */
function commandPost(state: State, command: Command, side: Side): number {
  let post = NONE;
  const gap = (hex: number) => distance(hex, state.hexOf(ranked[0]));
  for (let leader = state.battle.firstLeader[side]; leader < state.battle.endPiece[side]; leader++) {
    const hex = state.hexOf(leader);
    if (
      canBeOrdered(state, leader) &&
      partsOf(hex) & commandParts(command, side) &&
      (post === NONE || gap(hex) < gap(post))
    )
      post = hex;
  }
  return post;
}

/** Links are only guessed at: a unit counts if it has a neighbour and, under a leader, is near him. */
function muster(survey: Survey, command: Command, side: Side): void {
  const { state } = survey;
  const { style } = command;
  const post = style === 'leadership' ? commandPost(state, command, side) : NONE;
  if (fallsBack(state, command, side) || (style === 'leadership' && post === NONE)) {
    force.add(survey, ranked[0], PLAIN_ORDER);
    return;
  }
  const dice = style === 'dice' || style === 'rally';
  const limit = dice ? state.command(side) / 2 : (command.limit || state.command(side)) + +(style === 'leadership');
  let tally = 0;
  for (let at = 0; at < rankedCount && force.units < limit; at++) {
    const unit = ranked[at];
    const hex = state.hexOf(unit);
    if (!qualifies(state, command, unit) || (post !== NONE && distance(post, hex) > 2)) continue;
    if (style === 'sections') {
      if (!((openZones(command, side, tally) >> partsOf(hex)) & 1)) continue;
      tally = tallyOrder(tally, partsOf(hex));
    } else if ((style === 'linked' || post !== NONE) && force.units > 0 && survey.friendsAround(side, hex) === 0)
      continue;
    force.add(survey, unit, command.order);
  }
}

function sparesFor(state: State, command: Command, side: Side): number {
  let spares = -1;
  for (let card = 0; card < CARD_KINDS; card++)
    if (state.inHand(side, card) > 0 && COMMANDS[card].style === 'sections')
      if (commandParts(COMMANDS[card], side) & commandParts(command, side)) spares += state.inHand(side, card);
  return spares;
}

export function writeCard(line: Line, survey: Survey, card: Card): void {
  const { state } = survey;
  const side = state.active;
  const acting = actsAs(state, side, card);
  line.flag(ROW.card, true);
  if (COMMANDS[card].style === 'sections') line.set(ROW.spare, sparesFor(state, COMMANDS[card], side) / 2);
  else line.flag(ROW.tactic, true);
  if (acting === NONE || rankedCount === 0) return;
  const command = COMMANDS[acting];
  force.clear();
  muster(survey, command, side);
  force.write(line);
  if (force.units > 0) line.set(ROW.extraDice, (command.order.extraDice + Math.max(0, command.order.shots - 1)) / 2);
  if (command.style === 'rally') line.set(ROW.heals, Math.max(0, force.missing) / 4);
  for (const held of state.battle.heldForces)
    if (held.side === side && hasCard(held.cards, acting) && held.pieces.some((piece) => state.isMarked(piece, HELD)))
      line.flag(ROW.releases, true);
}

export function writeSpecial(line: Line, survey: Survey, { pieces = [], replacesCard, kind }: SpecialAction): void {
  const { state } = survey;
  line.flag(ROW.special, true);
  line.flag(ROW.card, replacesCard);
  line.flag(ROW.enemyPiece, kind === 'strike');
  force.clear();
  for (const piece of pieces)
    if (state.isOnBoard(piece) && !state.battle.isLeader(piece)) force.add(survey, piece, PLAIN_ORDER);
  force.write(line);
}
