// What sort a card is, and what the units that it would best order could do.
import { mayCommand } from '../../analysis/order-count.ts';
import { type Order, PLAIN_ORDER } from '../../battle/order.ts';
import type { Unit } from '../../battle/profile.ts';
import { CARD_NAMES, type Card, COUNTER_ATTACK_CARD, cardNamed } from '../../board/cards.ts';
import { distance, type Hex, partsOf } from '../../board/hex.ts';
import { NONE } from '../../board/side.ts';
import { FOOT, HEAVY, LIGHT, MEDIUM, MOUNTED } from '../../board/types.ts';
import { COMMANDS, type Command } from '../../play/commands.ts';
import { canBeOrdered, fallsBack, qualifies } from '../../play/eligibility.ts';
import { openZones, tallyOrder } from '../../play/sections.ts';
import { actsAs } from '../../play/turn.ts';
import { ELIGIBLE } from '../../state/marks.ts';
import type { Line } from '../candidates/layout.ts';
import type { Field } from './field.ts';
import { CARD_SORTS, MORE_ROW } from './layout.ts';

function sortsOf(card: Card): Record<keyof typeof CARD_SORTS, number> {
  const { style, order, takers, limit, sections } = COMMANDS[card];
  const isMissiles = style === 'missiles' || order.movesAgain;
  return {
    Sections: style === 'sections' ? limit / 3 : 0,
    Flank: +(sections[0] !== sections[2]),
    Light: +(takers === LIGHT && !isMissiles),
    Medium: +(takers === MEDIUM),
    Heavy: +(takers === HEAVY),
    Mounted: +(style === 'troops' && (takers & MOUNTED) === MOUNTED && !(takers & FOOT)),
    Leadership: +(style === 'leadership'),
    Line: +(card === cardNamed('line-command')),
    DoubleTime: +(card === cardNamed('double-time')),
    Clash: +(style === 'engaged'),
    Counter: +(card === COUNTER_ATTACK_CARD),
    Missiles: +isMissiles,
    Dice: +(style === 'dice' || style === 'rally'),
    Bonus: +(order.extraDice > 0),
  };
}

const SORT_NAMES = Object.keys(CARD_SORTS) as (keyof typeof CARD_SORTS)[];
const SORTS = CARD_NAMES.map((_, card) => Float32Array.from(SORT_NAMES, (name) => sortsOf(card)[name]));

/** Adds a card, times `amount`, to the features that begin at `first`. */
export function addSorts(line: Line, first: number, card: Card, amount: number): void {
  const sorts = SORTS[card];
  for (let sort = 0; sort < sorts.length; sort++) if (sorts[sort] > 0) line.add(first + sort, amount * sorts[sort]);
}

function touchesPicked({ hexes, units }: Field, unit: Unit, picked: number): boolean {
  for (let at = 0; at < picked; at++) if (distance(hexes[unit], hexes[units[at]]) === 1) return true;
  return false;
}

/** Picks the most promising unit again and again, within sections and links. A group under a leader grows from `post`. */
function pick(field: Field, command: Command, order: Order, limit: number, post: Hex): number {
  const { state, hexes, units, unitCount } = field;
  const isLinked = command.style === 'linked' || post !== NONE;
  let tally = 0;
  for (let picked = 0; picked < limit; picked++) {
    const zones = command.style === 'sections' ? openZones(command, state.active, tally) : -1;
    let best = NONE;
    let most = -1;
    for (let at = picked; at < unitCount; at++) {
      const hex = hexes[units[at]];
      if (!((zones >> partsOf(hex)) & 1)) continue;
      if (picked > 0 ? isLinked && !touchesPicked(field, units[at], picked) : post !== NONE && !isAt(field, hex, post))
        continue;
      const { promise } = field.outlook(units[at], order);
      if (promise > most) best = at;
      most = Math.max(most, promise);
    }
    if (best === NONE) return picked;
    const unit = units[best];
    units[best] = units[picked];
    units[picked] = unit;
    if (command.style === 'sections') tally = tallyOrder(tally, partsOf(hexes[unit]));
  }
  return Math.min(limit, unitCount);
}

/** The leader's own unit, or one beside him if he is alone. */
function isAt({ state }: Field, hex: Hex, post: Hex): boolean {
  return distance(hex, post) <= +(state.unitAt(post) === NONE);
}

function promiseOf(field: Field, picked: number, order = PLAIN_ORDER): number {
  let promise = 0;
  for (let at = 0; at < picked; at++) promise += field.outlook(field.units[at], order).promise;
  return promise;
}

function pickUnderLeader(field: Field, command: Command): number {
  const { state, hexes } = field;
  const side = state.active;
  let post = NONE;
  let most = promiseOf(field, pick(field, command, PLAIN_ORDER, 1, NONE));
  for (let leader = state.battle.firstLeader[side]; leader < state.battle.endPiece[side]; leader++) {
    if (!mayCommand(state, command, leader)) continue;
    const promise = promiseOf(field, pick(field, command, PLAIN_ORDER, command.limit + 1, hexes[leader]));
    if (promise >= most) post = hexes[leader];
    most = Math.max(most, promise);
  }
  return pick(field, command, PLAIN_ORDER, post === NONE ? 1 : command.limit + 1, post);
}

/** The group that the card in play could order, if it began at this hex. */
export function writeGroup(line: Line, field: Field, post: Hex): void {
  const { state } = field;
  const command = COMMANDS[state.actingCard];
  field.unitCount = 0;
  for (let unit = state.battle.firstPiece[state.active]; unit < state.battle.firstLeader[state.active]; unit++)
    if (state.has(unit, ELIGIBLE)) field.units[field.unitCount++] = unit;
  const picked = pick(field, command, command.order, command.limit + +(command.style === 'leadership'), post);
  line.set(MORE_ROW.groupSize, (picked - 1) / 2);
  line.set(MORE_ROW.groupPromise, 3 * promiseOf(field, picked, command.order));
}

export function writeMuster(line: Line, field: Field, card: Card): void {
  const { state } = field;
  const side = state.active;
  const acting = actsAs(state, side, card);
  addSorts(line, MORE_ROW.isSections, card, 1);
  if (acting === NONE) return;
  const command = COMMANDS[acting];
  const isSingle = fallsBack(state, command, side);
  field.unitCount = 0;
  for (let unit = state.battle.firstPiece[side]; unit < state.battle.firstLeader[side]; unit++)
    if (isSingle ? canBeOrdered(state, unit) : qualifies(state, command, unit)) field.units[field.unitCount++] = unit;
  const order = isSingle ? PLAIN_ORDER : command.order;
  const isRolled = command.style === 'dice' || command.style === 'rally';
  const limit = isSingle ? 1 : isRolled ? Math.ceil(state.command(side) / 2) : command.limit || state.command(side);
  const picked =
    command.style === 'leadership' ? pickUnderLeader(field, command) : pick(field, command, order, limit, NONE);
  for (let at = 0; at < picked; at++) field.outlook(field.units[at], order).addTo(line, 1 / 2);
}
