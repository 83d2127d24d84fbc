// Which rows of the table a position uses. Each function adds to a list, and returns the list's new end.
import * as net from '../layout.ts';
import * as at from '../memory.ts';
import { header, LOOKS, pieceCount, profileOf, ROLE, SITUATION, tokenOf, USABLE_CARDS } from './scratch.ts';
import {
  GROUND_SHIFT,
  gapToEnemy,
  gapToGoal,
  REACH_SHIFT,
  roomBehind,
  SIDE_SHIFT,
  STATE_SHIFT,
  wordOf,
} from './survey.ts';

function put(end: i32, row: i32): i32 {
  store<u16>(end, row);
  return end + 2;
}

function stateOf(looks: i32): i32 {
  return (looks >> STATE_SHIFT) & 255;
}

function matchupOf(piece: i32, other: i32): i32 {
  return load<u8>(profileOf(pieceCount()) + piece * pieceCount() + other);
}

export function distanceOf(looks: i32, others: i32): i32 {
  return load<u8>(((looks & 127) << 7) | (others & 127), at.DISTANCES);
}

/** The rows that a piece has for another, which is `distance` away and within sight. */
export function pairRows(list: i32, piece: i32, looks: i32, other: i32, others: i32, distance: i32): i32 {
  const side = looks >> SIDE_SHIFT;
  const moving = i32(side === header(at.MOVER));
  const isFriend = side === others >> SIDE_SHIFT;
  if (isFriend && distance === net.SIGHT) return list;
  const table = 2 * moving + i32(isFriend);
  const offset = i32(load<u8>((side << 14) | ((looks & 127) << 7) | (others & 127), at.OFFSET_OF));
  let end = put(list, net.OFFSET_ROWS + (table * net.OFFSETS + offset) * net.REACHES + ((others >> REACH_SHIFT) & 15));
  const ring = table * (net.SIGHT + 1) + distance;
  end = put(end, net.NEIGHBOUR_ROWS + ring * (net.CONDITIONS * net.STATUSES) + stateOf(others));
  if (isFriend || distance === net.SIGHT) return end;
  const near = moving * (net.SIGHT - 1) + max(0, distance - 1);
  end = put(end, net.MATCHUP_ROWS + near * net.MATCHUPS + matchupOf(piece, other));
  const ground = (others >> GROUND_SHIFT) & 15;
  return ground === 0 ? end : put(end, net.FOE_GROUND_ROWS + near * net.GROUNDS + ground);
}

/** What a piece's own rows depend on, beside its word, its looks, its cards and its role. */
export function situationOf(piece: i32, word: i32, side: i32): i32 {
  const hex = word & 127;
  const moving = i32(side === header(at.MOVER));
  const endgame = min(net.ENDGAMES, header(at.NEEDED + moving)) - 1;
  const open = header(at.OPEN_GOALS);
  let situation = gapToEnemy(side, hex) | (roomBehind(side, hex) << 4) | (endgame << 6);
  if (open !== 0) {
    situation |= gapToGoal(open & load<i32>(profileOf(piece), at.TAKES_GOALS), hex) << 8;
    situation |= gapToGoal(open & load<i32>(profileOf(piece), at.GUARDS_GOALS), hex) << 12;
  }
  const isEligible = u32(((word >> at.STATUS_SHIFT) & 15) - 1) < u32(net.LAST_ELIGIBLE);
  return isEligible ? situation | ((header(at.ORDERING) * net.COUNTS + header(at.COUNT)) << 16) : situation;
}

/** The cards in the seat's hand that could order the piece where it stands. */
export function usableCards(piece: i32, word: i32, side: i32): i32 {
  if (side !== header(at.SEAT)) return 0;
  const inSection = load<i32>((side * at.HEX_SLOTS + (word & 127)) << 2, at.CARDS_AT);
  return header(at.HAND) & inSection & load<i32>(profileOf(piece), at.TAKES_CARDS);
}

/** 1 for the subject of the pending step, 2 for its object, and otherwise 0. */
export function roleOf(piece: i32): i32 {
  return piece === header(at.SUBJECT) ? 1 : piece === header(at.OBJECT) ? 2 : 0;
}

function roleRows(list: i32, piece: i32, isObject: i32): i32 {
  const moment = isObject * net.MOMENTS + header(at.MOMENT);
  let end = put(list, net.ROLE_ROWS + moment * net.BUILDS + load<u8>(profileOf(piece), at.BUILD));
  end = put(end, net.ROLE_COUNT_ROWS + moment * net.COUNTS + header(at.COUNT));
  const foe = header(at.OBJECT - isObject);
  if (u32(foe) >= u32(pieceCount()) || (wordOf(foe) & 127) === at.NOWHERE) return end;
  end = put(end, net.ROLE_FOE_ROWS + moment * net.CONDITIONS + stateOf(load<i32>(foe << 2, LOOKS)) / net.STATUSES);
  const clash = i32(load<u8>(header(at.MOMENT), at.CLASH_OF));
  if (clash === 0) return end;
  const table = isObject * (net.CLASHES - 1) + clash - 1;
  return put(end, net.ROLE_MATCHUP_ROWS + table * net.MATCHUPS + matchupOf(piece, foe));
}

function bodyRows(list: i32, piece: i32, looks: i32, moving: i32): i32 {
  const profile = profileOf(piece);
  const build = i32(load<u8>(profile, at.BUILD));
  let end = put(list, net.BODY_ROWS + (moving * net.BUILDS + build) * net.CONDITIONS + stateOf(looks) / net.STATUSES);
  for (let trait = 0, count = i32(load<u8>(profile, at.TRAIT_COUNT)); trait < count; trait++)
    end = put(end, net.TRAIT_ROWS + moving * net.TRAITS * net.TRAIT_VALUES + load<u8>(profile + trait, at.TRAIT_LIST));
  for (let marks = wordOf(piece) >>> at.MARKS_SHIFT; marks !== 0; marks &= marks - 1)
    end = put(end, net.MARK_ROWS + moving * net.MARKS + ctz(marks));
  const ground = (looks >> GROUND_SHIFT) & 15;
  if (ground !== 0) end = put(end, net.GROUND_ROWS + (moving * net.GROUNDS + ground) * net.BUILDS + build);
  const status = stateOf(looks) % net.STATUSES;
  return status === 0 ? end : put(end, net.STATUS_ROWS + status * net.BUILDS + build);
}

/** The rows that a piece has for itself. Its token already holds its situation, its cards and its role. */
export function ownRows(list: i32, piece: i32, looks: i32): i32 {
  const token = tokenOf(piece);
  const word = wordOf(piece);
  const side = looks >> SIDE_SHIFT;
  const moving = i32(side === header(at.MOVER));
  const situation = load<i32>(token, SITUATION);
  const gap = situation & 15;
  const place = i32(load<u8>(side * at.HEX_SLOTS + (looks & 127), at.PLACE_OF));
  let end = bodyRows(list, piece, looks, moving);
  end = put(end, net.PLACE_ROWS + moving * net.RANKS * net.FILES + place);
  end = put(end, net.GAP_ROWS + (moving * net.REACHES + ((looks >> REACH_SHIFT) & 15)) * net.GAPS + gap);
  end = put(end, net.ROOM_ROWS + (moving * net.RANKS + place / net.FILES) * net.ROOMS + ((situation >> 4) & 3));
  const endgame = moving * net.ENDGAMES + ((situation >> 6) & 3);
  end = put(end, net.ENDGAME_ROWS + endgame * net.MOST_BLOCKS + ((word >> at.BLOCKS_SHIFT) & 7));
  if (situation & 0xf00) end = put(end, net.GOAL_ROWS + moving * net.GAPS + ((situation >> 8) & 15) - 1);
  if (situation & 0xf000) end = put(end, net.GUARD_ROWS + moving * net.GAPS + ((situation >> 12) & 15) - 1);
  const band = i32(gap > 2) + i32(gap > 4);
  for (let cards = load<i32>(token, USABLE_CARDS); cards !== 0; cards &= cards - 1)
    end = put(end, net.CARD_ROWS + (moving * net.CARDS + ctz(cards)) * 3 + band);
  const status = (word >> at.STATUS_SHIFT) & 15;
  const order = (word >> at.ORDER_SHIFT) & 7;
  if (order !== 0) end = put(end, net.ORDER_ROWS + order * net.STATUSES + status);
  if (u32(status - 1) < u32(net.LAST_ELIGIBLE)) end = put(end, net.ELIGIBLE_ROWS + (situation >> 16));
  const role = load<i32>(token, ROLE);
  return role === 0 ? end : roleRows(end, piece, role - 1);
}

export function headRows(list: i32): i32 {
  const isMoving = i32(header(at.SEAT) === header(at.MOVER));
  const needs = (min(net.NEEDS, header(at.NEEDED)) - 1) * net.NEEDS + min(net.NEEDS, header(at.NEEDED + 1)) - 1;
  let end = put(list, net.NEED_ROWS + needs);
  end = put(end, net.HAND_SIZE_ROWS + header(at.HAND_SIZE_PAIR));
  end = put(end, net.MOMENT_ROWS + isMoving * net.MOMENTS + header(at.MOMENT));
  if (header(at.ORDERING) !== 0)
    end = put(end, net.ORDERING_ROWS + header(at.ORDERING) * net.COUNTS + header(at.COUNT));
  for (let cards = header(at.HAND); cards !== 0; cards &= cards - 1)
    end = put(end, net.HAND_ROWS + isMoving * net.CARDS + ctz(cards));
  for (let counter = 0; counter < load<i32>(at.FIELD + at.COUNTER_COUNT); counter++)
    end = put(end, net.COUNTER_ROWS + wordOf(pieceCount() + counter));
  return end;
}
