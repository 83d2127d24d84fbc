// Units, leaders and objectives, each drawn about the centre of its hex.
import type { SideName } from '../board/side.ts';
import { colourOf, TYPE_FIGURES } from '../board/types.ts';
import type { LeaderJson, UnitJson, ViewJson } from '../game/view-json.ts';
import { hexPath } from './ground.ts';
import { at, element, label, shortened, tooltip } from './markup.ts';
import { marksOf } from './position.ts';

export const SIDE_COLOURS: Record<SideName, string> = { south: '#2c3f63', north: '#7c3f1d' };
const GOLD = '#f6c945';

/** By colour. The shapes differ too, so that the classes do not depend on seeing colour. */
export const CLASSES = [
  { name: 'light', fill: '#4fbf6b', d: 'M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0' },
  { name: 'medium', fill: '#55a8f2', d: 'M0-5l5 9h-10z' },
  { name: 'heavy', fill: '#ef5350', d: 'M-4-4h8v8h-8z' },
];

export function star(side: SideName): string {
  const d = 'M0-9l2.6 5.6 6 .7-4.4 4.2 1.2 6-5.4-3-5.4 3 1.2-6-4.4-4.2 6-.7z';
  return element('path', { d, fill: GOLD, stroke: SIDE_COLOURS[side], 'stroke-width': 1.2 });
}

/** Small text with a pale rim, to be read over any terrain. */
function caption(text: string, y: number, fill: string): string {
  const rim = { stroke: '#fbf8ee', 'stroke-width': 2.5, 'paint-order': 'stroke' };
  return label(shortened(text, 15), { y, fill, 'font-size': 8.5, 'font-weight': 'bold', ...rim });
}

function marks(piece: UnitJson | LeaderJson): string {
  const shown = marksOf(piece).filter((mark, _, all) => mark !== 'tested' || all.length === 1);
  return shown.length > 0 ? caption(shown.join(' '), -18, '#a3177a') : '';
}

export function drawUnit(unit: UnitJson): string {
  const { type, side, blocks, fullBlocks, ordered, tags } = unit;
  const { fill, d } = CLASSES[colourOf(type)];
  const pitch = Math.min(9, 46 / fullBlocks);
  const pips = Array.from({ length: fullBlocks }, (_, block) => {
    const x = (block - fullBlocks / 2) * pitch + 1;
    return element('rect', {
      x,
      y: 7,
      width: pitch - 2,
      height: 6,
      fill: '#fff',
      opacity: block < blocks ? undefined : 0.2,
    });
  });
  const rim = ordered ? { stroke: GOLD, 'stroke-width': 3 } : {};
  return [
    tooltip(
      [`${unit.hex}: ${TYPE_FIGURES[type].title}`, `${blocks} of ${fullBlocks} blocks`, ...tags, ...unit.marks].join(
        ', ',
      ),
    ),
    element('rect', { x: -26, y: -15, width: 52, height: 32, rx: 4, fill: SIDE_COLOURS[side], ...rim }),
    element('path', { d, fill, stroke: '#fff', 'stroke-width': 0.8, transform: at(-18, -4) }),
    label(type, { x: 6, y: 1.5, fill: '#fff', 'font-size': type.length > 2 ? 12.5 : 15, 'font-weight': 'bold' }),
    ...pips,
    marks(unit),
  ].join('');
}

export function drawLeader(leader: LeaderJson): string {
  const { side, name, attached, ordered } = leader;
  const title = caption(name, 27, SIDE_COLOURS[side]);
  if (attached) return element('g', { transform: at(25, -14) }, star(side)) + title;
  const rim = ordered ? { stroke: GOLD, 'stroke-width': 3 } : {};
  return element('circle', { r: 14, fill: SIDE_COLOURS[side], ...rim }) + star(side) + title + marks(leader);
}

/** A ring and a pennant in the colour of the side that scores. The ring goes once the hex is taken for good. */
export function drawObjective({
  side,
  taken,
  lostWhen,
}: Pick<ViewJson['objectives'][0], 'side' | 'taken' | 'lostWhen'>): string {
  const colour = SIDE_COLOURS[side];
  const ring = element('path', { d: hexPath(3.5), fill: 'none', stroke: colour, 'stroke-width': 3 });
  const pennant = element('path', { d: 'M-4 38v-16l12 4.5-12 4.5', fill: taken ? 'none' : colour, stroke: colour });
  return taken && !lostWhen ? pennant : ring + pennant;
}

export function drawZone(weight = 1.5): string {
  return element('path', {
    d: hexPath(6),
    fill: 'none',
    stroke: '#a3177a',
    'stroke-width': weight,
    'stroke-dasharray': 2.5 * weight,
  });
}
