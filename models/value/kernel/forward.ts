// From a position to its logit. Only the pieces that a change can reach are worked out again.
import { HEAD_LAYER, OUTPUT_ROW, PIECE_LAYER, SIGHT, TABLE_ROWS, TABLE_SCALE, WIDTH } from '../layout.ts';
import { BLOCKS_SHIFT, MOVER, NEEDED, NOWHERE, PACKED_DENSE } from '../memory.ts';
import { distanceOf, headRows, ownRows, pairRows, roleOf, situationOf, usableCards } from './rows.ts';
import * as kept from './scratch.ts';
import { header, pieceCount, ROW_BYTES, sideOf, tokenOf } from './scratch.ts';
import { isLeader, looksOf, surveyBoard, wordOf } from './survey.ts';
import { addScaled, dense, dot, storeFloats, sumRows, ZEROS } from './vectors.ts';

/** With more pieces changed than this, starting afresh is quicker. */
const MOST_CHANGES = 6;
export const POOL_SCALE: f32 = 0.2;
/** The fixed part of the logit: a banner, and each block that a unit has less than four. */
const BANNER_WORTH: f32 = 0.9;
const BLOCK_WORTH: f32 = 0.15;

/** The side to move in the last position, or -1 if nothing of it can be kept. */
let lastMover = -1;

/** To be called when the weights or the field have changed. */
export function forget(): void {
  lastMover = -1;
}

export function denseRow(row: i32): i32 {
  return PACKED_DENSE + (row - TABLE_ROWS) * ROW_BYTES;
}

export function pieceLayer(moving: i32): i32 {
  return PIECE_LAYER + moving * (WIDTH + 1);
}

/** A lead counts for more, the fewer banners are left to win. */
export function logitScale(): f32 {
  return 1 / sqrt(f32(header(NEEDED) + header(NEEDED + 1)));
}

/** Brings the looks of all pieces up to date, and lists those that changed. */
function findChanges(isFresh: bool): i32 {
  const pieces = pieceCount();
  let moved = isFresh ? 3 : 0;
  for (let piece = 0; piece < pieces; piece++)
    if ((wordOf(piece) ^ load<i32>(piece << 2, kept.LAST_WORDS)) & 127) moved |= 1 << sideOf(piece);
  if (moved) surveyBoard(moved);
  let changes = 0;
  for (let piece = 0; piece < pieces; piece++) {
    const word = wordOf(piece);
    const last = load<i32>(piece << 2, kept.LOOKS);
    store<i32>(piece << 2, last, kept.LAST_LOOKS);
    if (word === load<i32>(piece << 2, kept.LAST_WORDS) && !((moved >> sideOf(piece)) & 1)) continue;
    const looks = inline.always(looksOf(piece, word));
    store<i32>(piece << 2, looks, kept.LOOKS);
    if (looks !== last) store<i32>(changes++ << 2, piece, kept.CHANGED);
  }
  return changes;
}

function sumPairs(piece: i32, looks: i32): void {
  const token = tokenOf(piece);
  let end = token + kept.PAIR_LIST;
  for (let other = 0, pieces = pieceCount(); other < pieces; other++) {
    const others = load<i32>(other << 2, kept.LOOKS);
    const distance = distanceOf(looks, others);
    if (distance <= SIGHT && other !== piece) end = inline.always(pairRows(end, piece, looks, other, others, distance));
  }
  store<i32>(token, end, kept.PAIR_END);
  sumRows(token + kept.PAIR_SUM, ZEROS, token + kept.PAIR_LIST, end, false);
}

/** Tells whether the piece saw any of the changes. */
function updatePairs(piece: i32, looks: i32, changes: i32): bool {
  let added = kept.ADDED;
  let removed = kept.REMOVED;
  for (let change = 0; change < changes; change++) {
    const other = load<i32>(change << 2, kept.CHANGED);
    const before = load<i32>(other << 2, kept.LAST_LOOKS);
    const after = load<i32>(other << 2, kept.LOOKS);
    const was = distanceOf(looks, before);
    const is = distanceOf(looks, after);
    if (was <= SIGHT) removed = inline.always(pairRows(removed, piece, looks, other, before, was));
    if (is <= SIGHT) added = inline.always(pairRows(added, piece, looks, other, after, is));
  }
  const sum = tokenOf(piece) + kept.PAIR_SUM;
  if (removed > kept.REMOVED) sumRows(sum, sum, kept.REMOVED, removed, true);
  if (added > kept.ADDED) sumRows(sum, sum, kept.ADDED, added, false);
  return removed > kept.REMOVED || added > kept.ADDED;
}

/** Tells whether the piece's own rows had to be summed again. */
function updateOwn(piece: i32, looks: i32, isNew: bool): bool {
  const token = tokenOf(piece);
  const word = wordOf(piece);
  const situation = inline.always(situationOf(piece, word, sideOf(piece)));
  const cards = usableCards(piece, word, sideOf(piece));
  const role = roleOf(piece);
  const differs =
    (word ^ load<i32>(piece << 2, kept.LAST_WORDS)) |
    (situation ^ load<i32>(token, kept.SITUATION)) |
    (cards ^ load<i32>(token, kept.USABLE_CARDS)) |
    (role | load<i32>(token, kept.ROLE));
  if (!isNew && differs === 0) return false;
  store<i32>(token, situation, kept.SITUATION);
  store<i32>(token, cards, kept.USABLE_CARDS);
  store<i32>(token, role, kept.ROLE);
  const end = ownRows(token + kept.OWN_LIST, piece, looks);
  store<i32>(token, end, kept.OWN_END);
  sumRows(token + kept.OWN_SUM, ZEROS, token + kept.OWN_LIST, end, false);
  return true;
}

/** Stores eight hidden units, and gives all ones for each that is above zero. */
function activate(token: i32, part: i32): v128 {
  const sum = i16x8.add(v128.load(token + part, kept.OWN_SUM), v128.load(token + part, kept.PAIR_SUM));
  inline.always(storeFloats(token + kept.HIDDEN + 2 * part, sum, 1 / f32(TABLE_SCALE)));
  return i16x8.gt_s(sum, i16x8.splat(0));
}

function runToken(token: i32, moving: i32): void {
  const low = i8x16.narrow_i16x8_s(inline.always(activate(token, 0)), inline.always(activate(token, 16)));
  const high = i8x16.narrow_i16x8_s(inline.always(activate(token, 32)), inline.always(activate(token, 48)));
  const active = i8x16.bitmask(low) | (i8x16.bitmask(high) << 16);
  store<i32>(token, active, kept.ACTIVE);
  const matrix = denseRow(pieceLayer(moving));
  dense(token + kept.OUTPUT, matrix + WIDTH * ROW_BYTES, matrix, token + kept.HIDDEN, active, 0);
}

/** The head's first unit is linear, and the others are rectified. */
function runHead(): f32 {
  sumRows(kept.HEAD_SUM, ZEROS, kept.HEAD_LIST, headRows(kept.HEAD_LIST), false);
  for (let part = 0; part < 2 * WIDTH; part += 16)
    storeFloats(kept.HEAD + 2 * part, v128.load(part, kept.HEAD_SUM), 1 / f32(TABLE_SCALE));
  dense(kept.HEAD, kept.HEAD, denseRow(HEAD_LAYER), kept.POOL, -1, f32.NEGATIVE_INFINITY);
  dense(kept.HEAD, kept.HEAD, denseRow(HEAD_LAYER + WIDTH), kept.POOL + ROW_BYTES, -1, f32.NEGATIVE_INFINITY);
  const linear = load<f32>(kept.HEAD);
  dense(kept.HEAD, kept.HEAD, ZEROS, ZEROS, 0, 0);
  store<f32>(kept.HEAD, linear);
  return dot(kept.HEAD, denseRow(OUTPUT_ROW));
}

/** The logit of a win for the side to move, in the position that the memory holds. */
export function evaluate(): f32 {
  const mover = header(MOVER);
  const changes = findChanges(lastMover < 0);
  const isFresh = mover !== lastMover || changes > MOST_CHANGES;
  lastMover = mover;
  for (let part = 0; part < 2 * ROW_BYTES; part += 16) v128.store(part, f32x4.splat(0), kept.POOL);
  let wear = 0;
  for (let piece = 0, pieces = pieceCount(); piece < pieces; piece++) {
    const looks = load<i32>(piece << 2, kept.LOOKS);
    if (looks !== NOWHERE) {
      const moving = i32(sideOf(piece) === mover);
      const isNew = isFresh || looks !== load<i32>(piece << 2, kept.LAST_LOOKS);
      if (isNew) sumPairs(piece, looks);
      const sawChange = isNew || updatePairs(piece, looks, changes);
      if (updateOwn(piece, looks, isNew) || sawChange) runToken(tokenOf(piece), moving);
      inline.always(addScaled(kept.POOL + moving * ROW_BYTES, tokenOf(piece) + kept.OUTPUT, POOL_SCALE));
      if (!isLeader(piece)) wear += (2 * moving - 1) * max(0, 3 - ((wordOf(piece) >> BLOCKS_SHIFT) & 7));
    }
    store<i32>(piece << 2, wordOf(piece), kept.LAST_WORDS);
  }
  const material = BANNER_WORTH * f32(header(NEEDED + 1) - header(NEEDED)) - BLOCK_WORTH * f32(wear);
  return (runHead() + material) * logitScale();
}
