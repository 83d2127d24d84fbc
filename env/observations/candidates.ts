import type { View } from '../game/view.ts';
import { MAX_OPTIONS } from '../state/layout.ts';
import type { Batch } from './batch.ts';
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
import { makeObservation, type Observation, type Writer } from './observation.ts';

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
  line.data = into.context;
  line.at = into.contextAt;
  writeContext(line, survey, view, decision);

  if (decision === CONTEXT.choosingCard) survey.rank(state.active, true);
  line.data = into.rows.fill(0, into.rowsAt, into.rowsAt + count * rowSize);
  for (let index = 0; index < count; index++) {
    line.at = into.rowsAt + index * rowSize;
    writeRow(line, survey, state.option(index), decision);
  }
  return count;
}

export type CandidateBatch = Batch;

/** An observation of a context and rows, with these features. */
export function withRows(name: string, features: { context: object; row: object }, writer: () => Writer): Observation {
  const tensor = (per: string, named: object) => ({
    per,
    columns: Object.keys(named),
    low: -FEATURE_LIMIT,
    high: FEATURE_LIMIT,
  });
  return makeObservation(
    name,
    { context: tensor('decision', features.context), rows: tensor('action', features.row) },
    writer,
  );
}

/** A context vector, and one row of features for each legal action. */
export const candidates = withRows('candidates', CANDIDATE_LAYOUT, () => {
  const survey = new Survey();
  return (view, into) => writeCandidates(view, into, survey);
});
