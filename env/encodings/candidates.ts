import type { View } from '../game/view.ts';
import { MAX_OPTIONS } from '../state/layout.ts';
import { rankUnits } from './candidates/cards.ts';
import { writeContext } from './candidates/context.ts';
import { decisionOf } from './candidates/decisions.ts';
import {
  CONTEXT,
  CONTEXT_FEATURES,
  CONTEXT_SIZE,
  FEATURE_LIMIT,
  Line,
  ROW_FEATURES,
  ROW_SIZE,
} from './candidates/layout.ts';
import { writeRow } from './candidates/rows.ts';
import { Survey } from './candidates/survey.ts';
import type { Encoder } from './encoder.ts';

/** The features in order, each with its meaning. */
export const CANDIDATE_LAYOUT = {
  context: CONTEXT_FEATURES,
  row: ROW_FEATURES,
  contextSize: CONTEXT_SIZE,
  rowSize: ROW_SIZE,
  maxRows: MAX_OPTIONS,
};

/** Where to write one observation. */
export interface CandidateTarget {
  context: Float32Array;
  contextAt: number;
  rows: Float32Array;
  rowsAt: number;
}

const sharedSurvey = new Survey();
const line = new Line();

/**
 * Writes a view's context, and a row for each legal action in the view's order. Returns the number of rows.
 * With several games at once, a survey for each saves time. It never changes the numbers.
 */
export function writeCandidates(view: View, into: CandidateTarget, survey = sharedSurvey, rowSize = ROW_SIZE): number {
  const { state } = view;
  const count = state.optionCount;
  const decision = decisionOf(state);
  line.isFrozen = rowSize !== ROW_SIZE;
  line.data = into.context;
  line.at = into.contextAt;
  writeContext(line, survey, view, decision);

  if (decision === CONTEXT.choosingCard) rankUnits(survey);
  line.data = into.rows.fill(0, into.rowsAt, into.rowsAt + count * rowSize);
  for (let index = 0; index < count; index++) {
    line.at = into.rowsAt + index * rowSize;
    writeRow(line, survey, state.option(index), decision);
  }
  return count;
}

/** Slot `n` owns `counts[n]` rows from row `starts[n]` on. `rows` and `actions` are replaced when they run out of room. */
export interface CandidateBatch {
  context: Float32Array;
  rows: Float32Array;
  /** The action that each row stands for. */
  actions: Int16Array;
  starts: Int32Array;
  counts: Int32Array;
  /** Rows in use. */
  rowCount: number;
}

function grow(batch: CandidateBatch, rowCount: number): void {
  const { rows, actions } = batch;
  batch.rows = new Float32Array(rowCount * ROW_SIZE);
  batch.actions = new Int16Array(rowCount);
  batch.rows.set(rows);
  batch.actions.set(actions);
}

const surveys = new WeakMap<CandidateBatch, Survey[]>();

function surveyFor(batch: CandidateBatch, slot: number): Survey {
  let bySlot = surveys.get(batch);
  if (!bySlot) {
    bySlot = Array.from(batch.counts, () => new Survey());
    surveys.set(batch, bySlot);
  }
  return bySlot[slot];
}

const bounds = { dtype: 'float32', low: -FEATURE_LIMIT, high: FEATURE_LIMIT } as const;
const target: CandidateTarget = { context: line.data, contextAt: 0, rows: line.data, rowsAt: 0 };

/** A context vector, and one row of features for each legal action. */
export const candidates: Encoder<CandidateBatch> = {
  name: 'candidates',
  space: { context: { shape: [CONTEXT_SIZE], ...bounds }, rows: { shape: [-1, ROW_SIZE], ...bounds } },
  allocate: (slots) => ({
    context: new Float32Array(slots * CONTEXT_SIZE),
    rows: new Float32Array(0),
    actions: new Int16Array(0),
    starts: new Int32Array(slots),
    counts: new Int32Array(slots),
    rowCount: 0,
  }),
  begin(batch) {
    batch.rowCount = 0;
    batch.counts.fill(0);
  },
  encode(view, batch, slot) {
    const start = batch.rowCount;
    batch.rowCount += view.actionCount;
    if (batch.rowCount > batch.actions.length) grow(batch, Math.ceil(1.5 * batch.rowCount));
    batch.starts[slot] = start;
    target.context = batch.context;
    target.contextAt = slot * CONTEXT_SIZE;
    target.rows = batch.rows;
    target.rowsAt = start * ROW_SIZE;
    batch.counts[slot] = writeCandidates(view, target, surveyFor(batch, slot));
    for (let index = 0; index < view.actionCount; index++) batch.actions[start + index] = view.action(index);
  },
};
