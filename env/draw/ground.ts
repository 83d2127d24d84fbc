// The board, its terrain, and where each hex lies in the picture.
import { DIRECTION_NAMES, HEXES, type Hex, hexName, LAST_ROW, rowOf, xOf } from '../board/hex.ts';
import type { TerrainName } from '../board/terrain.ts';
import type { Scenario } from '../scenario.ts';
import { at, element, label } from './markup.ts';
import { terrainByHex } from './position.ts';

const RADIUS = 42;
const HALF_WIDTH = (RADIUS * Math.sqrt(3)) / 2;
export const BOARD_WIDTH = 26 * HALF_WIDTH;
export const BOARD_HEIGHT = RADIUS * (2 + 1.5 * LAST_ROW);

export function centreOf(hex: Hex): [x: number, y: number] {
  return [(xOf(hex) + 1) * HALF_WIDTH, RADIUS * (1 + 1.5 * (LAST_ROW - rowOf(hex)))];
}

/** The transform that puts a drawing's origin at the centre of the hex. */
export function onHex(hex: Hex): string {
  return at(...centreOf(hex));
}

/** Corners `side` and `side + 1` bound the side that faces `DIRECTION_NAMES[side]`. */
function corner(index: number, radius: number): string {
  const angle = ((60 * index - 30) * Math.PI) / 180;
  return `${(radius * Math.cos(angle)).toFixed(1)} ${(-radius * Math.sin(angle)).toFixed(1)}`;
}

/** The path of a hex about the origin, drawn so far inside its edge. */
export function hexPath(inset = 0): string {
  return `M${[0, 1, 2, 3, 4, 5].map((index) => corner(index, RADIUS - inset)).join('L')}Z`;
}

const WAVES = 'M-27-8q6-6 12 0t12 0 12 0 12 0M-21 6q6-6 12 0t12 0 12 0 12 0M-15 20q5-5 10 0t10 0 10 0';
const BATTLEMENTS = 'M-31 12v-22h9v6h9v-6h9v6h8v-6h9v6h9v-6h9v22z';

/** A fill, and a sign drawn in lines. */
// biome-ignore format: a table
const LOOKS: Record<TerrainName, { fill: string; ink?: string; sign?: string }> = {
  clear:            { fill: '#efe9d3' },
  hill:             { fill: '#dcc694', ink: '#a98c4f', sign: 'M-31 14q15-34 31 0M-4 6q17-34 35 8' },
  forest:           { fill: '#a9c48d', ink: '#4f7a43', sign: 'M-29 10l9-22 9 22zM-20 10v6M-9 18l9-24 9 24zM0 18v6M11 10l9-22 9 22zM20 10v6' },
  broken:           { fill: '#d6cfc2', ink: '#8d8475', sign: 'M-30 4l4-9 8 1 3 8zM-8 20l3-8 9-1 4 9zM14 2l4-10 8 2 4 8zM-7-6l3-6 7 2 1 4z' },
  marsh:            { fill: '#c2d3b4', ink: '#5d8a76', sign: 'M-30 4h18M-21 4v-11M-24 4l-4-8M-18 4l4-8M12 4h18M21 4v-11M18 4l-4-8M24 4l4-8M-9 22h18M0 22v-11M-3 22l-4-8M3 22l4-8' },
  ford:             { fill: '#cde3ea', ink: '#79abc0', sign: 'M-30-6h8m6 0h8m6 0h8m6 0h8m6 0h4M-30 8h4m6 0h8m6 0h8m6 0h8m6 0h8' },
  bridge:           { fill: '#a8cfe2', ink: '#7a5a34', sign: 'M-18-22l6 6v40l-6 6M18-22l-6 6v40l6 6M-12-10h24M-12-1h24M-12 8h24M-12 17h24' },
  rampart:          { fill: '#e4d8b8' },
  camp:             { fill: '#e6c3a3', ink: '#96603a', sign: 'M-28-18h56v38h-56zM-14 12l14-22 14 22zM0-10v22' },
  wall:             { fill: '#cfcac4', ink: '#77716a', sign: BATTLEMENTS },
  'fortified-wall': { fill: '#9d9892', ink: '#4d4945', sign: BATTLEMENTS },
  river:            { fill: '#8fc1dc', ink: '#5b9bbf', sign: WAVES },
  seacoast:         { fill: '#6ea6cf', ink: '#dcecf6', sign: WAVES },
  lake:             { fill: '#86bcc9', ink: '#dcf0f3', sign: WAVES },
  'steep-hill':     { fill: '#ad9670', ink: '#66532f', sign: 'M-29 16l17-32 11 20 10-14 19 26z' },
};

export function terrainTile(name: TerrainName): string {
  const { fill, ink, sign } = LOOKS[name];
  const tile = element('path', { d: hexPath(), fill, stroke: '#b9b092' });
  return sign ? tile + element('path', { d: sign, fill: 'none', stroke: ink, 'stroke-width': 1.6 }) : tile;
}

/** The banks of the hex's rampart, if it has one. */
export function rampartBanks({ terrain }: Scenario, name: string): string[] {
  return (terrain?.rampart?.find((rampart) => rampart.hex === name)?.sides ?? []).map((side) => {
    const index = DIRECTION_NAMES.indexOf(side);
    const d = `M${corner(index, RADIUS - 3)}L${corner(index + 1, RADIUS - 3)}`;
    return element('path', { d, stroke: '#6b4a26', 'stroke-width': 5, 'stroke-linecap': 'round' });
  });
}

/** The path of the two lines between the sections. */
export const SECTION_LINES = [9, 17].map((x) => `M${(x * HALF_WIDTH).toFixed(1)} 0V${BOARD_HEIGHT}`).join('');

/** Every hex with its terrain and name, and the lines between the sections. */
export function drawGround(scenario: Scenario): string {
  const terrain = terrainByHex(scenario);
  const hexes = HEXES.map((hex) => {
    const name = hexName(hex);
    const title = label(name, { y: -27, 'font-size': 8, fill: '#6f6850' });
    return element(
      'g',
      { transform: onHex(hex), 'data-hex': name },
      terrainTile(terrain.get(name) ?? 'clear'),
      ...rampartBanks(scenario, name),
      title,
    );
  });
  const lines = element('path', { d: SECTION_LINES, stroke: '#8b6f5c', 'stroke-dasharray': '3 6', opacity: 0.7 });
  return hexes.join('\n') + lines;
}
