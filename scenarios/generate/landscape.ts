import {
  DIRECTIONS,
  distance,
  HEXES,
  type Hex,
  hexAt,
  hexName,
  LAST_ROW,
  neighbour,
  OFF_BOARD,
  rankOf,
  rowOf,
  seenBy,
  xOf,
} from '../../env/board/hex.ts';
import { NORTH, SOUTH } from '../../env/board/side.ts';
import { TERRAIN, TERRAIN_NAMES, type TerrainName } from '../../env/board/terrain.ts';
import type { Rng } from '../../env/random.ts';
import type { TerrainMap } from '../../env/scenario.ts';
import { between, chance, sample } from './chance.ts';

/** By hex. */
export type Ground = TerrainName[];
type Feature = (rng: Rng, ground: Ground) => void;

/** An earlier feature keeps its hexes. */
function lay(ground: Ground, hexes: Hex[], name: TerrainName): void {
  for (const hex of hexes) if (ground[hex] === 'clear') ground[hex] = name;
}

function patch(name: TerrainName, largest: number): Feature {
  return (rng, ground) => {
    const hexes = [rng.pick(HEXES.filter((hex) => rowOf(hex) > 1 && rowOf(hex) < LAST_ROW - 1))];
    for (let more = between(rng, 1, largest - 1); more > 0; more--) {
      const next = neighbour(SOUTH, rng.pick(hexes), rng.below(DIRECTIONS));
      if (next !== OFF_BOARD) hexes.push(next);
    }
    lay(ground, hexes, name);
  };
}

/** A stretch of one row, so many rows from the baseline of either side. */
function stretch(rng: Rng, rank: number, length: number): Hex[] {
  const side = rng.below(2);
  const row = HEXES.filter((hex) => rankOf(side, hex) === rank);
  const start = between(rng, 1, row.length - length - 1);
  return row.slice(start, start + length);
}

/** A line that winds from one baseline to the other, within `depth` half hexes of either edge. */
function flank(rng: Rng, depth: number): Hex[] {
  const side = rng.below(2);
  let x = 0;
  return Array.from({ length: LAST_ROW + 1 }, (_, row) => {
    if (row > 0) x += x === 0 || (x < depth && chance(rng, 0.5)) ? 1 : -1;
    return seenBy(side, hexAt(x, row));
  });
}

const ridge: Feature = (rng, ground) => lay(ground, stretch(rng, between(rng, 1, 3), between(rng, 3, 7)), 'hill');
const coast: Feature = (rng, ground) => lay(ground, flank(rng, 1), 'seacoast');
const camps: Feature = (rng, ground) =>
  lay(ground, sample(rng, stretch(rng, rng.below(2), 5), between(rng, 1, 3)), 'camp');
const ramparts: Feature = (rng, ground) => lay(ground, stretch(rng, 2, between(rng, 3, 5)), 'rampart');

const riverOnFlank: Feature = (rng, ground) => {
  const course = flank(rng, 3);
  lay(ground, sample(rng, course, between(rng, 2, 4)), 'ford');
  lay(ground, course, 'river');
};

const riverAcross: Feature = (rng, ground) => {
  const course = HEXES.filter((hex) => rowOf(hex) === LAST_ROW / 2);
  lay(ground, sample(rng, course.slice(3, -3), between(rng, 1, 2)), 'bridge');
  lay(ground, sample(rng, course, rng.below(5)), 'river');
  lay(ground, course, 'ford');
};

const town: Feature = (rng, ground) => {
  const wall = stretch(rng, 1, between(rng, 3, 5));
  lay(ground, [wall[0], wall[wall.length - 1]], 'fortified-wall');
  lay(ground, wall, 'wall');
};

const RARE = [coast, camps, camps, ramparts, riverOnFlank, riverAcross, town, patch('lake', 3), patch('steep-hill', 3)];
const COMMON = [ridge, patch('hill', 5), patch('forest', 4), patch('forest', 4), patch('broken', 4), patch('marsh', 3)];

/** No hex that an army could start on is cut off from the rest, for any type of unit. */
function isConnected(ground: Ground): boolean {
  const open = HEXES.filter((hex) => TERRAIN[ground[hex]].impassableTo === 0);
  const reached = new Set([open.find((hex) => xOf(hex) === 12) as Hex]);
  for (const hex of reached) for (const next of open) if (distance(hex, next) === 1) reached.add(next);
  return open.every((hex) => reached.has(hex));
}

export function landscape(rng: Rng): Ground {
  const ground: Ground = HEXES.map(() => 'clear');
  if (chance(rng, 0.2)) return ground;
  for (const feature of [...sample(rng, RARE, rng.below(3)), ...sample(rng, COMMON, between(rng, 1, 3))])
    feature(rng, ground);
  return isConnected(ground) ? ground : landscape(rng);
}

export function terrainMap(ground: Ground): TerrainMap {
  const map: TerrainMap = {};
  for (const name of TERRAIN_NAMES) {
    const hexes = HEXES.filter((hex) => ground[hex] === name);
    if (name === 'clear' || hexes.length === 0) continue;
    if (name !== 'rampart') map[name] = hexes.map(hexName);
    else {
      const isSouthern = (hex: Hex) => rankOf(SOUTH, hex) < rankOf(NORTH, hex);
      map.rampart = hexes.map((hex) => ({ hex: hexName(hex), sides: isSouthern(hex) ? ['NE', 'NW'] : ['SW', 'SE'] }));
    }
  }
  return map;
}
