// The page that overlays several runs.

import { SCRIPTED } from '../../agents/scripted/index.ts';
import { escaped } from '../../env/draw/markup.ts';
import { meanOf } from '../../env/sums.ts';
import { withCommas } from '../../env/text.ts';
import type { Metrics } from '../learner.ts';
import { lineStyle } from './chart.ts';
import { isFinalScores } from './metrics-log.ts';
import { charts, page } from './report.ts';

export const COMPARISON_HEADING = '<!doctype html>\n<!-- Runs of acies, compared. -->';
const OPPONENTS = Object.keys(SCRIPTED);

export interface ComparedRun {
  folder: string;
  seed: number;
  history: Metrics[];
}

/** Runs that differ only in the seed. */
export interface RunGroup {
  label: string;
  runs: ComparedRun[];
}

/** By opponent. A run that was stopped, or that played no final games, has none. */
export function finalScoresOf({ history }: ComparedRun): Record<string, number> {
  const last = history[history.length - 1];
  return isFinalScores(last) ? Object.fromEntries(OPPONENTS.map((name) => [name, last[`eval/${name}`]])) : {};
}

function rowsOf({ label, runs }: RunGroup, place: number): string[] {
  const scoreCells = (some: ComparedRun[]) =>
    OPPONENTS.map((name) => meanOf(some.map((run) => finalScoresOf(run)[name]))).map((score) =>
      Number.isNaN(score) ? '-' : score.toFixed(3),
    );
  const rows = runs.map((run) => [
    escaped(run.folder),
    run.seed,
    withCommas(run.history[run.history.length - 1].global_step),
    ...scoreCells([run]),
  ]);
  if (runs.length > 1) rows.push([`mean of ${runs.length} runs`, '', '', ...scoreCells(runs)]);
  const key = `<svg width="44" height="10" ${lineStyle(place)}><polyline points="0,5 44,5"/></svg>`;
  const lead = [key, escaped(label)].map((cell) => `<td rowspan="${rows.length}">${cell}`).join('');
  return rows.map((cells, row) => `<tr>${row === 0 ? lead : ''}<td>${cells.join('<td>')}`);
}

export function comparisonReport(groups: readonly RunGroup[]): string {
  const headings = ['', 'Settings', 'Run', 'Seed', 'Steps', ...OPPONENTS.map((name) => `Against ${name}`)];
  return page(COMPARISON_HEADING, 'Runs compared', [
    "<p>The scores are those of each run's final games; its own report gives their intervals. A line is the mean of the " +
      'runs that differ only in their seed. Its band goes from the lowest run to the highest, and is no confidence interval.</p>',
    `<table><tr><th>${headings.join('<th>')}\n${groups.flatMap(rowsOf).join('\n')}</table>`,
    charts(groups.map(({ runs }) => runs.map(({ history }) => history))),
  ]);
}
