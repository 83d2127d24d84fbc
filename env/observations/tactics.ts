import type { View } from '../game/view.ts';
import { decisionOf } from './candidates/decisions.ts';
import { Line } from './candidates/layout.ts';
import { CANDIDATE_LAYOUT, type CandidateTarget, withRows, writeCandidates } from './candidates.ts';
import { writeMoreContext } from './tactics/context.ts';
import { Field } from './tactics/field.ts';
import { MORE_CONTEXT_FEATURES, MORE_ROW_FEATURES, TACTICS_CONTEXT_SIZE, TACTICS_ROW_SIZE } from './tactics/layout.ts';
import { writeMoreRow } from './tactics/rows.ts';

/** The features in order, each with its meaning. */
export const TACTICS_LAYOUT = {
  context: { ...CANDIDATE_LAYOUT.context, ...MORE_CONTEXT_FEATURES },
  row: { ...CANDIDATE_LAYOUT.row, ...MORE_ROW_FEATURES },
  contextSize: TACTICS_CONTEXT_SIZE,
  rowSize: TACTICS_ROW_SIZE,
  maxRows: CANDIDATE_LAYOUT.maxRows,
};

const line = new Line();

/**
 * Writes the `candidates` features and, after them, a closer look: dangers, the moves that each piece has, and what
 * each card could order. A writer reuses its work on a board that has not changed, which never changes the numbers.
 */
export function tacticsWriter(): (view: View, into: CandidateTarget) => number {
  const field = new Field();
  return (view, into) => {
    const { state } = view;
    const count = writeCandidates(view, into, field.survey, TACTICS_ROW_SIZE);
    const decision = decisionOf(state);
    line.data = into.context;
    line.at = into.contextAt;
    writeMoreContext(line, field, view.seat);
    line.data = into.rows;
    for (let index = 0; index < count; index++) {
      line.at = into.rowsAt + index * TACTICS_ROW_SIZE;
      writeMoreRow(line, field, state.option(index), decision);
    }
    return count;
  };
}

/** The features of `candidates`, followed by estimates of dangers, moves and cards. */
export const tactics = withRows('tactics', TACTICS_LAYOUT, tacticsWriter);
