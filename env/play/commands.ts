import {
  CHARGE_ORDER,
  CLASH_ORDER,
  DARKEN_ORDER,
  DOUBLE_TIME_ORDER,
  LIGHT_ORDER,
  LINE_ORDER,
  type Order,
  PLAIN_ORDER,
  SKIRMISH_ORDER,
  SPARTACUS_ORDER,
} from '../battle/order.ts';
import { CARD_NAMES, type CardName } from '../board/cards.ts';
import { sectionPart } from '../board/hex.ts';
import { NORTH, type Side, SOUTH } from '../board/side.ts';
import { UNLIMITED } from '../board/terrain.ts';
import { FOOT, HEAVY, LEADERS, LIGHT, MEDIUM, MOUNTED, type TypeSet, UNITS } from '../board/types.ts';

/** What a card orders. */
export interface Command {
  style: 'sections' | 'troops' | 'linked' | 'leadership' | 'dice' | 'rally' | 'engaged' | 'missiles' | 'nothing';
  order: Order;
  takers: TypeSet;
  /** The most orders; for a Leadership card, those beyond the leader's own. 0 means the side's Command. */
  limit: number;
  /** The most orders left, center and right; for a Leadership card, 1 where the leader may stand. */
  sections: readonly number[];
  /** By side: those sections as parts of the board. */
  parts: readonly number[];
}

function command(style: Command['style'], order: Order, takers: TypeSet, limit = 0, sections = [1, 1, 1]): Command {
  const partsFor = (side: Side) =>
    sections.reduce((parts, most, section) => (most > 0 ? parts | sectionPart(side, section) : parts), 0);
  return { style, order, takers, limit, sections, parts: [partsFor(SOUTH), partsFor(NORTH)] };
}

const sections = (left: number, center: number, right: number) =>
  command('sections', PLAIN_ORDER, UNITS | LEADERS, left + center + right, [left, center, right]);
const leadership = (limit: number, where: number[]) =>
  command('leadership', PLAIN_ORDER, UNITS | LEADERS, limit, where);

const BY_NAME: Record<CardName, Command> = {
  'order-two-units-left': sections(2, 0, 0),
  'order-two-units-center': sections(0, 2, 0),
  'order-two-units-right': sections(0, 0, 2),
  'order-three-units-left': sections(3, 0, 0),
  'order-three-units-center': sections(0, 3, 0),
  'order-three-units-right': sections(0, 0, 3),
  'order-four-units-left': sections(4, 0, 0),
  'order-four-units-center': sections(0, 4, 0),
  'order-four-units-right': sections(0, 0, 4),
  'coordinated-attack': sections(1, 1, 1),
  'out-flanked': sections(2, 0, 2),
  'order-light-troops': command('troops', LIGHT_ORDER, LIGHT),
  'order-medium-troops': command('troops', PLAIN_ORDER, MEDIUM),
  'order-heavy-troops': command('troops', PLAIN_ORDER, HEAVY),
  'order-mounted-troops': command('troops', PLAIN_ORDER, MOUNTED | LEADERS),
  'leadership-any-section': leadership(3, [1, 1, 1]),
  'inspired-left-leadership': leadership(4, [1, 0, 0]),
  'inspired-center-leadership': leadership(4, [0, 1, 0]),
  'inspired-right-leadership': leadership(4, [0, 0, 1]),
  'clash-of-shields': command('engaged', CLASH_ORDER, UNITS, UNLIMITED),
  'counter-attack': command('nothing', PLAIN_ORDER, 0),
  'darken-the-sky': command('missiles', DARKEN_ORDER, UNITS, UNLIMITED),
  'double-time': command('linked', DOUBLE_TIME_ORDER, FOOT, 4),
  'first-strike': command('nothing', PLAIN_ORDER, 0),
  'i-am-spartacus': command('dice', SPARTACUS_ORDER, UNITS | LEADERS),
  'line-command': command('linked', LINE_ORDER, FOOT, UNLIMITED),
  'move-fire-move': command('troops', SKIRMISH_ORDER, LIGHT),
  'mounted-charge': command('troops', CHARGE_ORDER, MOUNTED),
  rally: command('rally', PLAIN_ORDER, UNITS),
};

/** By card. */
export const COMMANDS: readonly Command[] = CARD_NAMES.map((name) => BY_NAME[name]);
