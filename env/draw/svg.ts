import { hexNamed } from '../battle/profile.ts';
import { SIDE_NAMES, type SideName } from '../board/side.ts';
import type { ViewJson } from '../game/view-json.ts';
import { BOARD_HEIGHT, BOARD_WIDTH, drawGround, onHex, terrainTile } from './ground.ts';
import { at, element, label, shortened, tooltip } from './markup.ts';
import { CLASSES, drawLeader, drawObjective, drawUnit, drawZone, SIDE_COLOURS, star } from './pieces.ts';
import { armyLine, type Drawable, notesOf, positionOf, statusLine, terrainByHex, zonesOf } from './position.ts';

export const PAPER = '#fbf8ee';
const MARGIN = 16;
const LINE = 20;
/** A generous width for one letter of small text. */
const LETTER = 6.8;

/** A strip of the picture, drawn from its own top left corner. */
interface Band {
  markup: string;
  height: number;
  /** What lies under the markup, and stays the same throughout a game. */
  ground?: string;
}

interface Entry {
  text: string;
  sign?: string;
}

/** Short texts, each after its sign, wrapped into lines. */
function flow(entries: Entry[], fill: string): Band {
  let [x, y] = [0, 0];
  const parts = entries.map(({ text, sign = '' }) => {
    const indent = sign ? 22 : 0;
    const shown = shortened(text, 100);
    const width = indent + shown.length * LETTER + 18;
    if (x + width > BOARD_WIDTH) [x, y] = [0, y + LINE];
    const part = element(
      'g',
      { transform: at(x + 9, y + 10) },
      sign,
      label(shown, { x: indent - 9, y: 4, fill, 'font-size': 12 }),
    );
    x += width;
    return part;
  });
  return { markup: parts.join(''), height: entries.length > 0 ? y + LINE : 0 };
}

function heading(view: ViewJson): Band {
  const name = label(shortened(view.scenario.name, 42), { y: 16, 'font-size': 20, 'font-weight': 'bold' });
  const status = label(shortened(statusLine(view), 54), {
    x: BOARD_WIDTH,
    y: 16,
    'font-size': 13,
    'text-anchor': 'end',
  });
  return { markup: name + status, height: 28 };
}

function army(view: ViewJson, side: SideName): Band[] {
  const fill = SIDE_COLOURS[side];
  const bar = element('rect', { y: 2, width: BOARD_WIDTH, height: 24, rx: 4, fill });
  const line = label(armyLine(view, side), { x: 10, y: 19, fill: '#fff', 'font-size': 13 });
  return [
    { markup: bar + line, height: 28 },
    flow(
      notesOf(view, side).map((text) => ({ text })),
      fill,
    ),
  ];
}

function board(view: ViewJson): Band {
  const place = (hex: string, markup: string) => element('g', { transform: onHex(hexNamed(hex)) }, markup);
  const layers = [
    ...zonesOf(view).flatMap(({ hexes }) => hexes.map((hex) => place(hex, drawZone()))),
    ...view.objectives.map((objective) => place(objective.hex, drawObjective(objective))),
    ...view.units.map((unit) => place(unit.hex, drawUnit(unit))),
    ...view.leaders.map((leader) => place(leader.hex, drawLeader(leader))),
  ];
  return { markup: layers.join('\n'), ground: drawGround(view.scenario), height: BOARD_HEIGHT + 8 };
}

function legend(view: ViewJson): Band {
  const small = (markup: string) => element('g', { transform: 'scale(0.22)' }, markup);
  const scorers = SIDE_NAMES.filter((side) => view.objectives.some((objective) => objective.side === side));
  return flow(
    [
      ...CLASSES.map(({ name, fill, d }) => ({ text: name, sign: element('path', { d, fill }) })),
      { text: 'leader', sign: star('south') },
      ...[...new Set(terrainByHex(view.scenario).values())].map((name) => ({
        text: name,
        sign: small(terrainTile(name)),
      })),
      ...scorers.map((side) => ({
        text: `objective of ${view.scenario[side].name}`,
        sign: small(drawObjective({ side, taken: false })),
      })),
      ...zonesOf(view).map(({ name }) => ({ text: name, sign: small(drawZone(7)) })),
    ],
    '#4a4638',
  );
}

export type Layer = 'ground' | 'markup';

/** Some layers of the picture, at its own size or fitted into another. */
export function drawLayers(view: ViewJson, layers: Layer[], size?: { width: number; height: number }): string {
  let top = MARGIN;
  const bands = [heading(view), ...army(view, 'north'), board(view), ...army(view, 'south'), legend(view)].map(
    (band) => {
      top += band.height;
      const drawn = layers.flatMap((layer) => band[layer] ?? []).join('\n');
      const markup = band.ground ? element('g', { transform: at(0, 4), 'text-anchor': 'middle' }, drawn) : drawn;
      return element('g', { transform: at(MARGIN, top - band.height) }, markup);
    },
  );
  const [width, height] = [Math.ceil(BOARD_WIDTH + 2 * MARGIN), top + MARGIN / 2];
  const frame = { xmlns: 'http://www.w3.org/2000/svg', viewBox: `0 0 ${width} ${height}`, width, height, role: 'img' };
  const style = { 'font-family': 'Verdana, DejaVu Sans, sans-serif', 'stroke-linejoin': 'round', fill: '#2b2920' };
  const paper = layers.includes('ground') ? element('rect', { width, height, fill: PAPER }) : '';
  return `${element('svg', { ...frame, ...size, ...style }, tooltip(view.scenario.name), paper, bands.join('\n'))}\n`;
}

/** The board and all else that is public, as a picture that needs no script, font or other file. */
export function drawSvg(subject: Drawable): string {
  return drawLayers(positionOf(subject), ['ground', 'markup']);
}
