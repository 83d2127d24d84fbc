import { at, element, label, shortened, tooltip } from '../../env/draw/markup.ts';
import { COLOURS, figure, line, MARGIN, note, TOP } from '../../evaluation/plots/figure.ts';
import type { SweepResult } from './summary.ts';
import { measureTitle, sweepCaption } from './text.ts';

const PANEL = 220;
const GAP = 40;
const ROW = 30;
const LETTER = 7.5;
const LONGEST_LABEL = 60;
const LEAST_WIDTH = 640;
const TICKS = [0, 0.25, 0.5, 0.75, 1];
const FIRST_ROW = TOP + 26;

const middleOf = (row: number) => FIRST_ROW + (row + 0.5) * ROW;

/** Each cell's mean as a dot on its interval, with a small mark below for each seed. */
function panel({ cells }: SweepResult, measure: string): string[] {
  const bottom = FIRST_ROW + cells.length * ROW;
  const grid = TICKS.flatMap((score) => [
    line(score * PANEL, FIRST_ROW, score * PANEL, bottom, score === 0.5 ? COLOURS.faint : undefined),
    note(String(score), score * PANEL, bottom + 16),
  ]);
  const rows = cells.flatMap(({ scores, runs }, row) => {
    const [score, y] = [scores[measure], middleOf(row)];
    if (!score) return [];
    const seeds = runs.flatMap((run) => run.scores[measure]?.score ?? []);
    return [
      ...seeds.map((each) => line(each * PANEL, y + 5, each * PANEL, y + 11, COLOURS.accent)),
      line(score.low * PANEL, y, score.high * PANEL, y, COLOURS.data, 2),
      element('circle', { cx: score.mean * PANEL, cy: y, r: 4, fill: COLOURS.data }, tooltip(score.mean.toFixed(3))),
    ];
  });
  const style = { x: PANEL / 2, y: FIRST_ROW - 10, 'text-anchor': 'middle', 'font-weight': 'bold' };
  return [label(measureTitle(measure), style), ...grid, ...rows];
}

/** A row for each cell and a panel for each measure. */
export function sweepPlot(result: SweepResult): string {
  const { cells, measures } = result;
  const labels = cells.map((cell) => shortened(cell.label, LONGEST_LABEL));
  const left = MARGIN + LETTER * Math.max(...labels.map(({ length }) => length)) + GAP / 2;
  const width = Math.max(LEAST_WIDTH, left + measures.length * (PANEL + GAP) - GAP + MARGIN);
  const bottom = FIRST_ROW + cells.length * ROW;
  return figure('Sweep', sweepCaption(result), width, bottom + 52, [
    ...labels.map((text, row) => label(text, { x: MARGIN, y: middleOf(row) + 4 })),
    ...measures.map((measure, place) =>
      element('g', { transform: at(left + place * (PANEL + GAP), 0) }, ...panel(result, measure)),
    ),
    note('Orange marks are single seeds.', MARGIN, bottom + 38, 'start'),
  ]);
}
