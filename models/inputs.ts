// From a view to the floats that a network reads: either encoding, and any features of the user's.
import { HEX_COUNT } from '../env/board/hex.ts';
import { SOUTH } from '../env/board/side.ts';
import { Survey } from '../env/encodings/candidates/survey.ts';
import { CANDIDATE_LAYOUT, type CandidateTarget, writeCandidates } from '../env/encodings/candidates.ts';
import { planes } from '../env/encodings/planes.ts';
import { HEX_STARTS } from '../env/encodings/planes-background.ts';
import { CHANNELS, PLANES_SIZE, SCALARS } from '../env/encodings/planes-layout.ts';
import { TACTICS_LAYOUT, tacticsWriter } from '../env/encodings/tactics.ts';
import { InputError } from '../env/errors.ts';
import type { View } from '../env/game/view.ts';
import { ACTION_COUNT, LEADER_AT, PLAY_CARD } from '../env/state/actions.ts';

export const ENCODINGS = ['candidates', 'tactics', 'planes'] as const;
export type Encoding = (typeof ENCODINGS)[number];

/** How many numbers a user adds to the context, and to each row. */
export interface FeatureSizes {
  name: string;
  context: number;
  row: number;
  /** Tells this code from other code of the same name. By default it is a digest of the module. */
  fingerprint?: string;
}

export interface Features extends FeatureSizes {
  /** Both arrays are zeroed. `rows` has `row` numbers for each legal action, in the view's order. */
  write(view: View, context: Float32Array, rows: Float32Array): void;
}

export interface InputSizes {
  contextSize: number;
  rowSize: number;
  /** With `planes`, the context begins with the hexes. */
  encoding?: Encoding;
}

export const HEX_CHANNELS = CHANNELS.length;
const BOARD_SIZE = HEX_COUNT * HEX_CHANNELS;
/** The action's number, then one-hot: a hex, a leader, or which card or button. */
const PLANES_ROW_SIZE = 3 + ACTION_COUNT - PLAY_CARD;

export function inputSizes(encoding: Encoding = 'candidates', features?: FeatureSizes): Required<InputSizes> {
  const { contextSize, rowSize } =
    encoding === 'planes'
      ? { contextSize: BOARD_SIZE + SCALARS.length, rowSize: PLANES_ROW_SIZE }
      : encoding === 'tactics'
        ? TACTICS_LAYOUT
        : CANDIDATE_LAYOUT;
  return { encoding, contextSize: contextSize + (features?.context ?? 0), rowSize: rowSize + (features?.row ?? 0) };
}

/** How much of each context is hexes. */
export function boardSize({ encoding }: InputSizes): number {
  return encoding === 'planes' ? BOARD_SIZE : 0;
}

/** The action that a `planes` row stands for. */
export function actionOfRow(rows: Float32Array, at: number): number {
  return Math.round(rows[at] * ACTION_COUNT);
}

/** Writes a view's context and rows, and returns the number of rows. */
export type InputWriter = (view: View, into: CandidateTarget) => number;

/** Counts and bit sets alike come to between 0 and 4. */
const SCALED = Float32Array.from({ length: 256 }, (_, byte) => Math.log2(1 + byte) / 2);
const bytes = planes.allocate(1);

const writePlanes: InputWriter = (view, { context, contextAt, rows, rowsAt }) => {
  const { data } = bytes;
  planes.encode(view, bytes, 0);
  let at = contextAt;
  // The planes are already turned, so their hexes lie as South's do.
  for (const start of HEX_STARTS[SOUTH])
    for (let channel = 0; channel < HEX_CHANNELS; channel++) context[at++] = SCALED[data[start + channel]];
  for (let scalar = 0; scalar < SCALARS.length; scalar++) context[at++] = SCALED[data[PLANES_SIZE + scalar]];
  rows.fill(0, rowsAt, rowsAt + view.actionCount * PLANES_ROW_SIZE);
  for (let row = 0; row < view.actionCount; row++) {
    const action = view.action(row);
    const start = rowsAt + row * PLANES_ROW_SIZE;
    rows[start] = action / ACTION_COUNT;
    rows[start + (action < LEADER_AT ? 1 : action < PLAY_CARD ? 2 : 3 + action - PLAY_CARD)] = 1;
  }
  return view.actionCount;
};

export function targetFor({ contextSize, rowSize }: InputSizes): CandidateTarget {
  const rows = new Float32Array(CANDIDATE_LAYOUT.maxRows * rowSize);
  return { context: new Float32Array(contextSize), contextAt: 0, rows, rowsAt: 0 };
}

function withFeatures(write: InputWriter, base: InputSizes, features: Features): InputWriter {
  const { contextSize, rowSize } = base;
  const usual = targetFor(base);
  const own = targetFor({ contextSize: features.context, rowSize: features.row });
  return (view, { context, contextAt, rows, rowsAt }) => {
    const count = write(view, usual);
    const ownRows = own.rows.subarray(0, count * features.row).fill(0);
    features.write(view, own.context.fill(0), ownRows);
    if (!own.context.every(Number.isFinite) || !ownRows.every(Number.isFinite))
      throw new InputError(`The features "${features.name}" wrote NaN or an infinity.`);
    context.set(usual.context, contextAt);
    context.set(own.context, contextAt + contextSize);
    for (let row = 0; row < count; row++) {
      const start = rowsAt + row * (rowSize + features.row);
      rows.set(usual.rows.subarray(row * rowSize, (row + 1) * rowSize), start);
      rows.set(ownRows.subarray(row * features.row, (row + 1) * features.row), start + rowSize);
    }
    return count;
  };
}

/** Give each game its own, since a writer reuses its work on a board that has not changed. */
export function inputWriter(encoding: Encoding = 'candidates', features?: Features): InputWriter {
  const survey = new Survey();
  const write: InputWriter =
    encoding === 'planes'
      ? writePlanes
      : encoding === 'tactics'
        ? tacticsWriter()
        : (view, into) => writeCandidates(view, into, survey);
  return features ? withFeatures(write, inputSizes(encoding), features) : write;
}
