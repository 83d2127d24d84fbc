// `planes` as networks read it: floats, with the hexes at the start of the context and a row for each legal action.
import { HEX_COUNT, HEXES, hexName } from '../board/hex.ts';
import { SOUTH } from '../board/side.ts';
import { ACTION_COUNT, type Action, actionName, LEADER_AT, PLAY_CARD } from '../state/actions.ts';
import { makeObservation, type Observation, type Writer } from './observation.ts';
import { HEX_STARTS } from './planes-background.ts';
import { type ByteTarget, CHANNELS, OBSERVATION_SIZE, PLANES_SIZE, SCALARS } from './planes-layout.ts';

export const BOARD_SIZE = HEX_COUNT * CHANNELS.length;

/** By byte. Counts and bit sets alike come to between 0 and 4. */
export const SCALED = Float32Array.from({ length: 256 }, (_, byte) => Math.log2(1 + byte) / 2);

/** What an action can be: a hex, a leader, or one of the cards and buttons. */
export const ACTION_KINDS = [
  'hex',
  'leader',
  ...Array.from({ length: ACTION_COUNT - PLAY_CARD }, (_, place) => actionName(PLAY_CARD + place)),
];
export const kindOf = (action: Action) => (action < LEADER_AT ? 0 : action < PLAY_CARD ? 1 : 2 + action - PLAY_CARD);

const ROW = [`action / ${ACTION_COUNT}`, ...ACTION_KINDS];

/** The action that a row stands for. */
export const actionOfRow = (rows: Float32Array, at: number): Action => Math.round(rows[at] * ACTION_COUNT);

/** The byte of `planes` that each number of the context comes from. The planes are already turned, so their hexes lie as South's do. */
export const contextPlaces = () => [
  ...[...HEX_STARTS[SOUTH]].flatMap((start) => CHANNELS.map((_, channel) => start + channel)),
  ...SCALARS.map((_, scalar) => PLANES_SIZE + scalar),
];

/** Into a row of zeros. */
export function writeRow(action: Action, rows: Float32Array, start: number): void {
  rows[start] = action / ACTION_COUNT;
  rows[start + 1 + kindOf(action)] = 1;
}

export function scaledPlanes(writeBytes: Writer<ByteTarget>): Observation {
  const board = { forEachOf: HEXES.map(hexName), columns: CHANNELS };
  const tensors = {
    context: { per: 'decision', columns: [board, ...SCALARS], low: 0, high: 4 },
    rows: { per: 'action', columns: ROW, low: 0, high: 1 },
  };
  const data = new Uint8Array(OBSERVATION_SIZE);
  const places = Uint16Array.from(contextPlaces());
  const scratch = { data, dataAt: 0 };
  const write: Writer = (view, { context, contextAt, rows, rowsAt }) => {
    writeBytes(view, scratch);
    for (let at = 0; at < places.length; at++) context[contextAt + at] = SCALED[data[places[at]]];
    rows.fill(0, rowsAt, rowsAt + view.actionCount * ROW.length);
    for (let row = 0; row < view.actionCount; row++) writeRow(view.action(row), rows, rowsAt + row * ROW.length);
  };
  return makeObservation('planes', tensors, () => write);
}
