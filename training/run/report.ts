import type { Metrics } from '../ppo/ppo.ts';
import { lineChart } from './chart.ts';
import type { RunResult } from './run.ts';

const CHARTS: { metric: string; title: string; range?: [number, number] }[] = [
  { metric: 'eval/aggressor', title: 'Score against aggressor', range: [0, 1] },
  { metric: 'charts/episodic_length', title: 'Player-turns in a game' },
  { metric: 'charts/episodic_return', title: "South's mean result in self-play", range: [-1, 1] },
  { metric: 'charts/truncated', title: 'Share of games truncated', range: [0, 1] },
  { metric: 'losses/entropy', title: 'Entropy of the policy' },
  { metric: 'losses/value_loss', title: 'Value loss' },
  { metric: 'losses/explained_variance', title: 'Explained variance' },
  { metric: 'losses/approx_kl', title: 'KL divergence from the policy that played' },
  { metric: 'charts/SPS', title: 'Steps a second' },
];

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; --line: #c0492f; --faint: #8884 }
body { max-width: 75rem; margin: 2rem auto; padding: 0 1rem }
h1 { margin-bottom: 0 } h2 { margin-top: 2rem; font-size: 1.15rem }
th, td { padding: .2rem 1.5rem .2rem 0; text-align: left; border-bottom: 1px solid var(--faint) }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(20rem, 1fr)); gap: 1.5rem }
figure { margin: 0 } figcaption { font-weight: 600 } dl { columns: 16rem } dl div { display: flex; gap: .5rem }
dt { opacity: .7 } dd { margin: 0; overflow-wrap: anywhere }
text { fill: currentColor; opacity: .7; font-size: 12px } .grid { stroke: var(--faint) } circle { fill: var(--line) }
polyline { fill: none; stroke: var(--line); stroke-width: 1.75; stroke-linejoin: round }`;

const escaped = (text: unknown) => String(text).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
const whole = (number: number) => Math.round(number).toLocaleString('en');

function charts(history: readonly Metrics[], steps: number): string[] {
  return CHARTS.flatMap(({ metric, title, range }) => {
    const points = history.filter((row) => metric in row).map((row) => ({ x: row.global_step, y: row[metric] }));
    if (points.length === 0) return [];
    return `<figure><figcaption>${escaped(title)}</figcaption>${lineChart(points, steps, range)}</figure>`;
  });
}

/** A page about one run, which needs no other file and no script. */
export function reportPage(title: string, result: RunResult, history: readonly Metrics[]): string {
  const { steps, seconds, stepsPerSecond, scores, settings } = result;
  const scoreRows = Object.entries(scores).map(
    ([opponent, { score, low, high, games }]) =>
      `<tr><td>${escaped(opponent)}<td>${score.toFixed(3)}<td>${low.toFixed(3)} to ${high.toFixed(3)}<td>${games}`,
  );
  const settingRows = Object.entries(settings)
    .filter(([, value]) => value !== undefined && String(value) !== '')
    .map(([name, value]) => `<div><dt>${name}<dd>${escaped([value].flat().join(', '))}</div>`);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>${escaped(title)}: training report</title>
<style>${STYLE}</style>
<h1>${escaped(title)}</h1>
<p>${whole(steps)} steps of self-play in ${seconds.toFixed(1)} s, ${whole(stepsPerSecond)} a second.</p>
${scoreRows.length > 0 ? `<table><tr><th>Opponent<th>Score<th>95% interval<th>Games\n${scoreRows.join('\n')}</table>` : ''}
<h2>Learning curves, by step</h2>
<div class="charts">${charts(history, steps).join('\n')}</div>
<h2>Settings</h2>
<dl>${settingRows.join('\n')}</dl>
</html>
`;
}
