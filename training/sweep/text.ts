// A sweep's table, for the terminal and as CSV.
import { counted, withCommas } from '../../env/text.ts';
import { SUITE } from '../../evaluation/suite.ts';
import { fixed, span, table } from '../../evaluation/text/table.ts';
import { valueText } from './plan.ts';
import type { SweepCell, SweepResult } from './summary.ts';
import { TRACKS } from './tracks.ts';

const share = fixed(3);
const SET_NAMES: Record<string, string | undefined> = SUITE.sets;

export const measureTitle = (measure: string) => SET_NAMES[measure] ?? `against ${measure}`;

export function sweepCaption({ suite, track, seeds }: SweepResult): string {
  const source = suite ? `Suite ${suite}, against tactician` : "Final matches on each run's own battles";
  return `${source}${track ? `, ${track} track` : ''}: means over ${counted(seeds.length, 'seed')}, with 95% intervals.`;
}

function notesOf({ cells, track }: SweepResult): string[] {
  const runs = cells.flatMap((cell) => cell.runs);
  const limit = track ? TRACKS[track].cpuMinutes : Infinity;
  const slow = cells.filter(({ cpuSeconds = 0 }) => cpuSeconds > 60 * limit).map(({ label }) => label);
  return [
    ...runs.flatMap(({ folder, diverged }) => (diverged ? `${folder} is left out. ${diverged}` : [])),
    ...(slow.length > 0 ? [`Over the track's ${limit} CPU minutes on this machine: ${slow.join('; ')}.`] : []),
    ...(runs.some((run) => run.withoutPlanning)
      ? ['Value models played without planning. With --suite they plan.']
      : []),
  ];
}

export function sweepText(result: SweepResult): string {
  const { measures, cells } = result;
  const row = ({ label, seeds, steps, cpuSeconds, scores }: SweepCell) => [
    label,
    seeds,
    steps === undefined ? '-' : withCommas(steps),
    cpuSeconds === undefined ? '-' : (cpuSeconds / 60).toFixed(2),
    ...measures.map((measure) => {
      const score = scores[measure];
      return score ? `${share(score.mean)} (${span(score, share)})` : '-';
    }),
  ];
  const heading = ['', 'seeds', 'steps', 'CPU minutes', ...measures.map(measureTitle)];
  return [sweepCaption(result), ...notesOf(result), '', table([heading, ...cells.map(row)])].join('\n');
}

/** A spreadsheet would take a text that begins with a sign for a formula. */
function csvField(value: unknown): string {
  if (value === undefined || typeof value === 'number') return String(value ?? '');
  const text = valueText(value).replace(/^[=+\-@\t\r]/, "'$&");
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function sweepCsv({ measures, cells }: SweepResult): string {
  const names = Object.keys(cells[0].values);
  const columns = measures.flatMap((measure) => [measure, `${measure}_low`, `${measure}_high`]);
  const rows = cells.map(({ values, runs, seeds, steps, cpuSeconds, scores }) => [
    ...names.map((name) => values[name]),
    ...[seeds, runs.length - seeds, steps, cpuSeconds],
    ...measures.flatMap((measure) => [scores[measure]?.mean, scores[measure]?.low, scores[measure]?.high]),
  ]);
  const heading = [...names, 'seeds', 'diverged', 'mean_steps', 'cpu_seconds', ...columns];
  return [heading, ...rows].map((row) => `${row.map(csvField).join(',')}\n`).join('');
}
