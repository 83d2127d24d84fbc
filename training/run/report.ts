import { SCRIPTED } from '../../agents/scripted/index.ts';
import { escaped } from '../../env/draw/markup.ts';
import { withCommas } from '../../env/text.ts';
import { sharedLines } from '../../evaluation/text/played.ts';
import type { Metrics } from '../learner.ts';
import { lineChart } from './chart.ts';
import { curveOf } from './curves.ts';
import type { RunResult } from './run-state.ts';

const CHARTS: { metric: string; title: string; range?: [number, number] }[] = [
  ...Object.keys(SCRIPTED).map((name) => ({
    metric: `eval/${name}`,
    title: `Score against ${name}`,
    range: [0, 1] as [number, number],
  })),
  { metric: 'charts/episodic_length', title: 'Player-turns in a game' },
  { metric: 'charts/episodic_return', title: "South's mean result in training", range: [-1, 1] },
  { metric: 'charts/truncated', title: 'Share of games truncated', range: [0, 1] },
  { metric: 'charts/agreement', title: 'Share of choices as the teacher made them', range: [0, 1] },
  { metric: 'losses/entropy', title: 'Entropy of the policy' },
  { metric: 'losses/value_loss', title: 'Value loss' },
  { metric: 'losses/explained_variance', title: 'Explained variance' },
  { metric: 'losses/approx_kl', title: 'KL divergence from the policy that played' },
  { metric: 'charts/SPS', title: 'Steps a second' },
];

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; --faint: #8884 }
body { max-width: 75rem; margin: 2rem auto; padding: 0 1rem }
h1 { margin-bottom: 0 } h2 { margin-top: 2rem; font-size: 1.15rem }
th, td { padding: .2rem 1.5rem .2rem 0; text-align: left; border-bottom: 1px solid var(--faint) }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(20rem, 1fr)); gap: 1.5rem }
figure { margin: 0 } figcaption { font-weight: 600 } dl { columns: 16rem } dl div { display: flex; gap: .5rem }
dt { opacity: .7 } dd { margin: 0; overflow-wrap: anywhere }
text { fill: currentColor; opacity: .7; font-size: 12px } .grid { stroke: var(--faint) } circle { fill: currentColor }
polygon { fill: currentColor; opacity: .18 }
polyline { fill: none; stroke: currentColor; stroke-width: 1.75; stroke-linejoin: round }`;

export function charts(groups: readonly Metrics[][][]): string {
  const steps = Math.max(...groups.flat().map((history) => history.at(-1)?.global_step ?? 0));
  const known = ['global_step', 'seconds', ...CHARTS.map(({ metric }) => metric)];
  const others = [...new Set(groups.flat(2).flatMap(Object.keys))].filter((metric) => !known.includes(metric));
  const wanted: typeof CHARTS = [...CHARTS, ...others.map((metric) => ({ metric, title: metric }))];
  const figures = wanted.flatMap(({ metric, title, range }) => {
    const curves = groups.map((histories) => curveOf(histories, metric));
    if (curves.flat().length === 0) return [];
    return `<figure><figcaption>${escaped(title)}</figcaption>${lineChart(curves, steps, range)}</figure>`;
  });
  return `<h2>Learning curves, by step</h2>\n<div class="charts">${figures.join('\n')}</div>`;
}

/** A page that needs no other file and no script. */
export function page(heading: string, title: string, parts: string[]): string {
  return `${heading}
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>${escaped(title)}</title>
<style>${STYLE}</style>
<h1>${escaped(title)}</h1>
${parts.join('\n')}
</html>
`;
}

function settingText(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  return (Array.isArray(value) ? value : Object.entries(value).map((entry) => entry.join(' '))).join(', ');
}

export function runReport(title: string, result: RunResult, history: Metrics[]): string {
  const { steps, seconds, stepsPerSecond, scores, settings } = result;
  const scoreRows = Object.entries(scores).map(
    ([opponent, { score, low, high, games, truncated }]) =>
      `<tr><td>${escaped(opponent)}<td>${score.toFixed(3)}<td>${low.toFixed(3)} to ${high.toFixed(3)}<td>${games}<td>${truncated}`,
  );
  const settingRows = Object.entries(settings)
    .filter(([, value]) => settingText(value) !== '')
    .map(([name, value]) => `<div><dt>${escaped(name)}<dd>${escaped(settingText(value))}</div>`);
  return page('<!doctype html>', title, [
    `<p>${withCommas(steps)} steps of training in ${seconds.toFixed(1)} s, ${withCommas(stepsPerSecond)} a second.</p>`,
    scoreRows.length > 0
      ? `<table><tr><th>Opponent<th>Score<th>95% interval<th>Games<th>Cut off\n${scoreRows.join('\n')}</table>`
      : '',
    ...sharedLines(Object.values(scores)).map((text) => `<p>${escaped(text).replaceAll('\n', '<br>')}</p>`),
    charts([[history]]),
    `<h2>Settings</h2>\n<dl>${settingRows.join('\n')}</dl>`,
  ]);
}
