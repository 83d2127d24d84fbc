import type { Leader, Unit } from '../battle/profile.ts';
import { CARD_KINDS } from '../board/cards.ts';
import { FACES } from '../board/faces.ts';
import { OFF_BOARD } from '../board/hex.ts';
import { NONE, opponent, type Side } from '../board/side.ts';
import { enteringAmbush } from '../motion/entries.ts';
import { viaDestination } from '../motion/route-step.ts';
import { LEADER_AT, PLAY_CARD } from '../state/actions.ts';
import {
  BALKED,
  DISORDERED,
  HELD,
  MAY_ATTACK,
  MAY_MOVE,
  MOVED,
  PANICKED,
  PILUM,
  RAMPAGING,
  VEERING,
} from '../state/marks.ts';
import type { State } from '../state/state.ts';
import { STEP } from '../state/step.ts';
import type { Batch } from './batch.ts';
import { makeObservation, type Observation, type Writer } from './observation.ts';
import { type Background, backgroundOf, channel, FIRST_TRAIT, HEX_STARTS, TRAIT_COUNT } from './planes-background.ts';
import { type ByteTarget, CHANNELS, PLANES_LAYOUT, PLANES_SIZE, SCALAR_BLOCKS, SCALARS } from './planes-layout.ts';
import { scaledPlanes } from './planes-scaled.ts';

/** `data` has `PLANES_LAYOUT.size` bytes for each slot. */
export type PlanesBatch = Batch<{ data: Uint8Array }>;

interface Canvas {
  data: Uint8Array;
  /** The same memory, for writing four channels at a time. */
  words: Int32Array;
}

// Each of these has its enemy twin in the next channel.
const OBJECTIVE = channel('own-objective');
const BLOCKS = channel('own-blocks');
const LEADER = channel('own-leader');
const LEADER_SKILL = channel('leader-skill');
const MARKS = channel('marks');
const LASTING = channel('pilum');
const TURN = channel('may-move');
const FOCUS = channel('focus');
const NAMED_MARKS = PILUM | HELD | BALKED | VEERING | PANICKED | RAMPAGING | DISORDERED;

const blockStart = (block: keyof typeof SCALAR_BLOCKS) => PLANES_SIZE + SCALARS.indexOf(SCALAR_BLOCKS[block][0]);
const [HAND, KNOWN, DISCARDS] = [blockStart('hand'), blockStart('known'), blockStart('discards')];
const [ACTING, COPY, DECISION, DICE] = [
  blockStart('acting'),
  blockStart('copy'),
  blockStart('decision'),
  blockStart('dice'),
];
const [OWN_COUNTERS, ENEMY_COUNTERS, FIGURES] = [
  blockStart('ownCounters'),
  blockStart('enemyCounters'),
  blockStart('figures'),
];

const byte = (value: number) => Math.max(0, Math.min(255, value));

function writeMarks(marks: number, data: Uint8Array, at: number): void {
  data[at + LASTING] |= marks & PILUM ? 1 : 0;
  data[at + LASTING + 1] |= marks & HELD ? 1 : 0;
  data[at + LASTING + 2] |= marks & RAMPAGING ? 4 : marks & PANICKED ? 3 : marks & VEERING ? 2 : marks & BALKED ? 1 : 0;
  data[at + LASTING + 3] |= marks & DISORDERED ? 1 : 0;
  // The eight marks that have no channel of their own, packed into one.
  const rest = marks & ~NAMED_MARKS;
  data[at + MARKS] |= ((rest >> 2) & 1) | ((rest >> 8) << 1);
}

function writeTraits(unit: Unit, { traits }: Background, { words }: Canvas, at: number): void {
  const [to, from] = [(at + FIRST_TRAIT) >> 2, (unit * TRAIT_COUNT) >> 2];
  for (let word = 0; word < TRAIT_COUNT >> 2; word++) words[to + word] = traits[from + word];
}

function writeUnit(state: State, unit: Unit, background: Background, batch: Canvas, at: number, foe: number) {
  const { data } = batch;
  data[at + BLOCKS + foe] = state.blocks(unit);
  writeTraits(unit, background, batch, at);
  if (!state.has(unit, MAY_MOVE | MAY_ATTACK | MOVED)) return;
  data[at + TURN] = state.has(unit, MAY_MOVE) ? 1 : 0;
  data[at + TURN + 1] = state.has(unit, MAY_ATTACK) ? 1 + state.orderOf(unit).extraDice : 0;
  data[at + TURN + 2] = state.has(unit, MOVED) ? 1 : 0;
}

function writeLeader(state: State, leader: Leader, data: Uint8Array, at: number, foe: number): void {
  const { banners, parry, helmetCap } = state.profile(leader);
  data[at + LEADER + foe] = 1 + banners;
  data[at + LEADER_SKILL] = parry + (helmetCap > 0 ? 3 : 0);
  if (state.has(leader, MAY_MOVE)) data[at + TURN] += 2;
}

/** The unit that is about to enter the board is shown, with no blocks, on each hex that it could take. */
function writeEntries(state: State, seat: Side, background: Background, batch: Canvas, start: number): void {
  for (let index = 0; index < state.optionCount; index++) {
    if (state.option(index) >= PLAY_CARD) continue;
    const at = start + HEX_STARTS[seat][state.option(index) % LEADER_AT];
    writeTraits(state.piece, background, batch, at);
    batch.data[at + FOCUS] = 1;
  }
}

function writeBoard(state: State, seat: Side, background: Background, batch: Canvas, start: number): void {
  const { data } = batch;
  const { profiles, objectives, exits } = state.battle;
  const hexStarts = HEX_STARTS[seat];
  for (let piece = 0; piece < profiles.length; piece++) {
    const hex = state.hexOf(piece);
    if (hex === OFF_BOARD) continue;
    const at = start + hexStarts[hex];
    const foe = profiles[piece].side ^ seat;
    if (state.battle.isLeader(piece)) writeLeader(state, piece, data, at, foe);
    else writeUnit(state, piece, background, batch, at, foe);
    if (state.marksOf(piece) !== 0) writeMarks(state.marksOf(piece), data, at);
  }
  for (const { hex, side, banners, open } of objectives)
    data[start + hexStarts[hex] + OBJECTIVE + (side ^ seat)] += banners * state.counter(open);
  for (const { hexes, side, banners } of exits)
    for (const hex of hexes) data[start + hexStarts[hex] + OBJECTIVE + (side ^ seat)] += banners;
  if (state.isOver) return;
  if (enteringAmbush(state)) writeEntries(state, seat, background, batch, start);
  const { piece, target } = state;
  const other = state.step === STEP.via ? viaDestination(state) : target === NONE ? OFF_BOARD : state.hexOf(target);
  if (other !== OFF_BOARD) data[start + hexStarts[other] + FOCUS] = 2;
  if (piece !== NONE && state.isOnBoard(piece))
    data[start + hexStarts[state.hexOf(piece)] + FOCUS] = state.battle.isLeader(piece) ? 3 : 1;
}

function writeStanding(state: State, side: Side, data: Uint8Array, at: number): void {
  data[at] = byte(state.banners(side));
  data[at + 1] = byte(state.battle.armies[side].banners - state.banners(side));
  data[at + 2] = state.command(side);
  data[at + 3] = byte(state.turnsOf(side));
}

/** `start` is where the hexes would begin. The bytes must be 0. */
export function writeScalars(
  state: State,
  seat: Side,
  { decisions }: Background,
  data: Uint8Array,
  start: number,
): void {
  const enemy = opponent(seat);
  for (let card = 0; card < CARD_KINDS; card++) {
    data[start + HAND + card] = state.inHand(seat, card);
    data[start + KNOWN + card] = state.known(enemy, card);
    data[start + DISCARDS + card] = state.discarded(card);
  }
  if (state.actingCard !== NONE) data[start + ACTING + state.actingCard] = 1;
  if (state.cardToCopy(enemy) !== NONE) data[start + COPY + state.cardToCopy(enemy)] = 1;
  for (let face = 0; face < FACES; face++) data[start + DICE + face] = state.showing(face);
  let [own, other] = [start + OWN_COUNTERS, start + ENEMY_COUNTERS];
  for (const counter of state.battle.counters)
    if (counter.hex === undefined) data[counter.side === seat ? own++ : other++] = byte(state.counter(counter));

  const at = start + FIGURES;
  writeStanding(state, seat, data, at);
  writeStanding(state, enemy, data, at + 4);
  data[at + 8] = state.optionCount > 0 ? 1 : 0;
  data[at + 9] = state.active === seat ? 1 : 0;
  data[at + 10] = state.handSize(enemy);
  data[at + 11] = byte(state.pileSize);
  if (state.isOver) return;
  data[start + DECISION + decisions[state.step]] = 1;
  // Steps that are about two pieces keep hexes or directions in their count.
  const isCount = state.target === NONE || state.step === STEP.flags || state.step === STEP.retreat;
  data[at + 12] = isCount ? byte(state.count) : 0;
  data[at + 13] = byte(state.step - STEP.endTurn);
  data[at + 14] = byte(state.specialsTaken);
}

function planesWriter(): Writer<ByteTarget> {
  let canvas: Canvas | undefined;
  return ({ state, seat }, { data, dataAt }) => {
    if (canvas?.data !== data) canvas = { data, words: new Int32Array(data.buffer) };
    const background = backgroundOf(state.battle);
    data.set(background.ground[seat], dataAt);
    writeBoard(state, seat, background, canvas, dataAt);
    writeScalars(state, seat, background, data, dataAt);
  };
}

const write = planesWriter();
const { rows, columns } = PLANES_LAYOUT;
const CELLS = Array.from({ length: rows * columns }, (_, at) => `${Math.floor(at / columns)},${at % columns}`);
const data = { per: 'decision', columns: [{ forEachOf: CELLS, columns: CHANNELS }, ...SCALARS], low: 0, high: 255 };

/** A fixed shape of small whole numbers, the same for every battle, with the viewer at the bottom of the board. */
export const planes: Observation<PlanesBatch> = {
  ...makeObservation<PlanesBatch, ByteTarget>('planes', { data: { ...data, dtype: 'uint8' } }, planesWriter),
  // With one tensor of a fixed shape, the general bookkeeping would be a tenth of the work.
  begin() {},
  encode: (view, batch, slot) => write(view, { data: batch.data, dataAt: slot * PLANES_LAYOUT.size }),
  scaled: scaledPlanes(planesWriter()),
};
