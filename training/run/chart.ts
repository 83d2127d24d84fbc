import { ticksOver } from '../../evaluation/plots/figure.ts';
import type { Point } from './curves.ts';

const WIDTH = 420;
const HEIGHT = 220;
const MARGIN = { left: 50, right: 16, top: 10, bottom: 24 };

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const scientific = new Intl.NumberFormat('en', { notation: 'scientific', maximumSignificantDigits: 2 });
const tickText = (y: number) => (y !== 0 && Math.abs(y) < 0.005 ? scientific : compact).format(y);

const COLOURS = ['#c0492f', '#3a7ebf', '#3d9970', '#b8860b', '#9b59b6', '#7f8c8d'];
const DASHES = ['none', '6 3', '2 3', '8 3 2 3', '12 4'];

/** Curves differ in dashes as well as in colour. */
export function lineStyle(place: number): string {
  return `color="${COLOURS[place % COLOURS.length]}" stroke-dasharray="${DASHES[place % DASHES.length]}"`;
}

/** An SVG chart of curves, at least one of which has a point. The vertical axis fits the data unless `range` fixes it. */
export function lineChart(curves: readonly Point[][], lastX: number, range?: readonly [number, number]): string {
  const heights = range ?? curves.flat().flatMap(({ low, high }) => [low, high]);
  // Hundreds of curves have more points than a call takes arguments.
  const sorted = Float64Array.from(heights).sort();
  const yTicks = ticksOver(sorted[0], sorted[sorted.length - 1]);
  const bottom = yTicks[0];
  const span = yTicks[yTicks.length - 1] - bottom;
  const across = (x: number) => (MARGIN.left + (x / lastX) * (WIDTH - MARGIN.left - MARGIN.right)).toFixed(1);
  const up = (y: number) =>
    (HEIGHT - MARGIN.bottom - ((y - bottom) / span) * (HEIGHT - MARGIN.top - MARGIN.bottom)).toFixed(1);
  const trace = (points: Point[], height: keyof Point) =>
    points.map((point) => `${across(point.x)},${up(point[height])}`).join(' ');
  const draw = (points: Point[], place: number) => {
    const last = points[points.length - 1];
    if (!last) return '';
    const hasBand = points.some(({ low, high }) => high > low);
    const band = hasBand ? `<polygon points="${trace(points, 'low')} ${trace(points.toReversed(), 'high')}"/>` : '';
    const end = `<circle cx="${across(last.x)}" cy="${up(last.y)}" r="3"/>`;
    return `<g ${lineStyle(place)}>${band}<polyline points="${trace(points, 'y')}"/>${end}</g>`;
  };
  return [
    `<svg viewBox="0 0 ${WIDTH} ${HEIGHT}">`,
    ...yTicks.map(
      (y) =>
        `<path class="grid" d="M${across(0)} ${up(y)}H${across(lastX)}"/>` +
        `<text x="${MARGIN.left - 6}" y="${up(y)}" dy="4" text-anchor="end">${tickText(y)}</text>`,
    ),
    ...ticksOver(0, lastX)
      .filter((x) => x <= lastX)
      .map((x) => `<text x="${across(x)}" y="${HEIGHT - 6}" text-anchor="middle">${compact.format(x)}</text>`),
    ...curves.map(draw),
    '</svg>',
  ].join('');
}
