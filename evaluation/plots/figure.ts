import { element, label, tooltip } from '../../env/draw/markup.ts';

export const MARGIN = 20;
/** Where a figure's content may begin, below its title and caption. */
export const TOP = 68;
export const COLOURS = { data: '#4a72a8', accent: '#c8501e', grid: '#dcd8ca', faint: '#6b675a' };

export function line(x1: number, y1: number, x2: number, y2: number, stroke = COLOURS.grid, width = 1): string {
  return element('line', { x1, y1, x2, y2, stroke, 'stroke-width': width });
}

export function note(text: string, x: number, y: number, anchor = 'middle', fill = COLOURS.faint): string {
  return label(text, { x, y, fill, 'text-anchor': anchor, 'font-size': 11 });
}

/** About four round numbers that enclose `low` and `high`. */
export function ticksOver(low: number, high: number): number[] {
  const rough = (high - low || Math.abs(high) || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 2.5, 5].find((factor) => power * factor >= rough) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(Math.ceil(high / step) - first, 1) + 1;
  return Array.from({ length: count }, (_, index) => (first + index) * step);
}

/** A whole SVG file. */
export function figure(title: string, caption: string, width: number, height: number, parts: string[]): string {
  const size = { viewBox: `0 0 ${Math.ceil(width)} ${Math.ceil(height)}`, width, height };
  const style = { 'font-family': 'Verdana, DejaVu Sans, sans-serif', 'font-size': 12, fill: '#2b2920' };
  const content = [
    tooltip(title),
    element('rect', { width: '100%', height: '100%', fill: '#fbf8ee' }),
    label(title, { x: MARGIN, y: 30, 'font-size': 17, 'font-weight': 'bold' }),
    label(caption, { x: MARGIN, y: 50, fill: COLOURS.faint }),
    ...parts,
  ];
  return `${element('svg', { xmlns: 'http://www.w3.org/2000/svg', role: 'img', ...size, ...style }, content.join('\n'))}\n`;
}
