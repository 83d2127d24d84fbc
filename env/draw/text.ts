import { HEXES, hexName, LAST_ROW, rowOf } from '../board/hex.ts';
import type { SideName } from '../board/side.ts';
import type { TerrainName } from '../board/terrain.ts';
import type { ViewJson } from '../game/view-json.ts';
import {
  armyLine,
  type Drawable,
  marksOf,
  notesOf,
  positionOf,
  statusLine,
  terrainByHex,
  zonesOf,
} from './position.ts';

// biome-ignore format: a table
const SIGNS: Record<TerrainName, string> = {
  clear: '', hill: '^', forest: '%', broken: ':', marsh: '"', ford: '=', bridge: '+', rampart: '/', camp: '#', wall: '|',
  'fortified-wall': '||', river: '~', seacoast: '~~', lake: '~o', 'steep-hill': '^^',
};
const CELL = 8;

function board(view: ViewJson): string[] {
  const terrain = terrainByHex(view.scenario);
  const cell = (hex: string) => {
    const unit = view.units.find((one) => one.hex === hex);
    const leader = view.leaders.find((one) => one.hex === hex);
    const piece = unit ? `${unit.type}${unit.blocks}${leader ? '*' : ''}` : leader ? 'L*' : '';
    const objective = view.objectives.some((one) => one.hex === hex && !one.taken) ? '!' : '';
    const cased = (unit ?? leader)?.side === 'north' ? piece.toLowerCase() : piece;
    return (`${cased}${SIGNS[terrain.get(hex) ?? 'clear']}${objective}` || '.').padEnd(CELL);
  };
  const rows = Array.from({ length: LAST_ROW + 1 }, (_, row) => {
    const names = HEXES.filter((hex) => rowOf(hex) === row).map(hexName);
    return `${names[0][0]}  ${' '.repeat(((row % 2) * CELL) / 2)}${names.map(cell).join('')}`;
  });
  const columns = Array.from({ length: 13 }, (_, column) => String(column + 1).padEnd(CELL));
  return [`   ${columns.join('')}`, ...rows.reverse()];
}

function listing(title: string, items: string[]): string[] {
  return items.length > 0 ? [`${title}: ${items.join(', ')}`] : [];
}

function army(view: ViewJson, side: SideName): string[] {
  const leaders = view.leaders.filter((leader) => leader.side === side);
  const pieces = [...view.units.filter((unit) => unit.side === side), ...leaders];
  const marked = [...new Set(pieces.flatMap(marksOf))].flatMap((mark) =>
    listing(`  ${mark}`, [...new Set(pieces.filter(({ marks }) => marks.includes(mark)).map(({ hex }) => hex))]),
  );
  const objectives = view.objectives.filter((objective) => objective.side === side);
  return [
    armyLine(view, side),
    ...listing(
      '  leaders',
      leaders.map(({ name, hex }) => `${name} ${hex}`),
    ),
    ...listing(
      '  objectives',
      objectives.map(({ hex, taken, lostWhen }) => (taken ? `${hex} (${lostWhen ? 'held' : 'taken'})` : hex)),
    ),
    ...marked,
    ...notesOf(view, side).map((note) => `  ${note}`),
  ];
}

/** The board and all else that is public, as lines of text. */
export function drawText(subject: Drawable): string {
  const view = positionOf(subject);
  const signs = [...new Set(terrainByHex(view.scenario).values())].map((name) => `${SIGNS[name]} ${name}`);
  const key = [
    'SOUTH',
    'north',
    'type then blocks',
    '* leader',
    ...signs,
    ...(view.objectives.length > 0 ? ['! objective'] : []),
  ];
  return [
    `${view.scenario.name}. ${statusLine(view)}.`,
    '',
    ...board(view),
    '',
    ...listing('Key', key),
    ...zonesOf(view).flatMap(({ name, hexes }) => listing(name, hexes)),
    '',
    ...army(view, 'north'),
    ...army(view, 'south'),
  ]
    .map((line) => line.replace(/\p{Cc}/gu, ' ').trimEnd())
    .join('\n');
}
