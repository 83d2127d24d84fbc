export interface Point {
  x: number;
  y: number;
}

const WIDTH = 420;
const HEIGHT = 220;
const MARGIN = { left: 46, right: 16, top: 10, bottom: 24 };
const MOST_POINTS = 200;

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

/** About four round numbers that enclose `low` and `high`. */
export function ticksOver(low: number, high: number): number[] {
  const rough = (high - low || Math.abs(high) || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 2.5, 5].find((factor) => power * factor >= rough) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(Math.ceil(high / step) - first, 1) + 1;
  return Array.from({ length: count }, (_, index) => (first + index) * step);
}

/** Averages neighbours, so that the page of a long run stays small and readable. */
function thin(points: readonly Point[]): Point[] {
  const size = Math.ceil(points.length / MOST_POINTS);
  return Array.from({ length: Math.ceil(points.length / size) }, (_, index) => {
    const group = points.slice(index * size, (index + 1) * size);
    const mean = (axis: keyof Point) => group.reduce((sum, point) => sum + point[axis], 0) / group.length;
    return { x: mean('x'), y: mean('y') };
  });
}

/** An SVG line chart of at least one point. The vertical axis fits the data unless `range` fixes it. */
export function lineChart(data: readonly Point[], lastX: number, range?: readonly [number, number]): string {
  const points = thin(data);
  const heights = range ?? points.map(({ y }) => y);
  const yTicks = ticksOver(Math.min(...heights), Math.max(...heights));
  const bottom = yTicks[0];
  const span = yTicks[yTicks.length - 1] - bottom;
  const across = (x: number) => (MARGIN.left + (x / lastX) * (WIDTH - MARGIN.left - MARGIN.right)).toFixed(1);
  const up = (y: number) =>
    (HEIGHT - MARGIN.bottom - ((y - bottom) / span) * (HEIGHT - MARGIN.top - MARGIN.bottom)).toFixed(1);
  const last = points[points.length - 1];
  return [
    `<svg viewBox="0 0 ${WIDTH} ${HEIGHT}">`,
    ...yTicks.map(
      (y) =>
        `<path class="grid" d="M${across(0)} ${up(y)}H${across(lastX)}"/>` +
        `<text x="${MARGIN.left - 6}" y="${up(y)}" dy="4" text-anchor="end">${compact.format(y)}</text>`,
    ),
    ...ticksOver(0, lastX)
      .filter((x) => x <= lastX)
      .map((x) => `<text x="${across(x)}" y="${HEIGHT - 6}" text-anchor="middle">${compact.format(x)}</text>`),
    `<polyline points="${points.map(({ x, y }) => `${across(x)},${up(y)}`).join(' ')}"/>`,
    `<circle cx="${across(last.x)}" cy="${up(last.y)}" r="3"/>`,
    '</svg>',
  ].join('');
}
