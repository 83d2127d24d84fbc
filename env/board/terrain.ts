import { FOOT, LEADERS, LIGHT_FOOT, MACHINES, MOUNTED, type TypeSet, UNITS, WARRIORS } from './types.ts';

// biome-ignore format: passable, then impassable
export const TERRAIN_NAMES = [
  'clear', 'hill', 'forest', 'broken', 'marsh', 'ford', 'bridge', 'rampart', 'camp', 'wall',
  'fortified-wall', 'river', 'seacoast', 'lake', 'steep-hill',
] as const;
export type TerrainName = (typeof TERRAIN_NAMES)[number];

export const UNLIMITED = 99;
const EVERYONE = UNITS | LEADERS;

export interface Terrain {
  name: TerrainName;
  impassableTo: TypeSet;
  /** Ends their ordered movement for the turn. */
  stops: TypeSet;
  /** Who may attack on the turn of entry. */
  attackOnEntry: TypeSet;
  /** The most dice in close combat, if either unit stands here. */
  closeCap: number;
  fireCapInto: number;
  fireCapOut: number;
  /** Dice that a unit standing here loses. */
  dicePenalty: number;
  /** Defenders that may ignore a flag, and those that ignore a sword. */
  steadies: TypeSet;
  shields: TypeSet;
  blocksSight: boolean;
  isHill: boolean;
  isMarsh: boolean;
  isWall: boolean;
  /** A unit that entered this turn cannot advance out of it. */
  holdsEntrant: boolean;
}

/** One literal makes them all, so that they share a hidden class. Copies of one object would not. */
const makeTerrain = (name: TerrainName, differences: Partial<Terrain>): Terrain => ({
  name,
  impassableTo: 0,
  stops: 0,
  attackOnEntry: UNITS,
  closeCap: UNLIMITED,
  fireCapInto: UNLIMITED,
  fireCapOut: UNLIMITED,
  dicePenalty: 0,
  steadies: 0,
  shields: 0,
  blocksSight: false,
  isHill: false,
  isMarsh: false,
  isWall: false,
  holdsEntrant: false,
  ...differences,
});

const DIFFERENCES: Record<TerrainName, Partial<Terrain>> = {
  clear: {},
  hill: { isHill: true, blocksSight: true },
  forest: {
    stops: EVERYONE,
    attackOnEntry: LIGHT_FOOT | WARRIORS,
    closeCap: 2,
    fireCapInto: 1,
    blocksSight: true,
    holdsEntrant: true,
  },
  broken: { impassableTo: MACHINES, stops: MOUNTED | LEADERS, attackOnEntry: FOOT, closeCap: 2 },
  marsh: { impassableTo: MACHINES, stops: EVERYONE, closeCap: 2, fireCapOut: 1, isMarsh: true, holdsEntrant: true },
  ford: { stops: EVERYONE, closeCap: 2, fireCapOut: 1 },
  bridge: { closeCap: 2, fireCapOut: 1, steadies: FOOT },
  rampart: { steadies: FOOT, shields: FOOT },
  camp: { dicePenalty: 1, steadies: FOOT, shields: FOOT, blocksSight: true },
  wall: {
    impassableTo: MOUNTED | MACHINES,
    stops: EVERYONE,
    closeCap: 2,
    steadies: UNITS,
    shields: UNITS,
    blocksSight: true,
    isWall: true,
    holdsEntrant: true,
  },
  'fortified-wall': { impassableTo: EVERYONE, blocksSight: true },
  river: { impassableTo: EVERYONE },
  seacoast: { impassableTo: EVERYONE },
  lake: { impassableTo: EVERYONE },
  'steep-hill': { impassableTo: EVERYONE, blocksSight: true },
};

export const TERRAIN = Object.fromEntries(
  TERRAIN_NAMES.map((name) => [name, makeTerrain(name, DIFFERENCES[name])]),
) as Record<TerrainName, Terrain>;

/** The edge of the board stops pieces and sight as a cliff does. */
export const BEYOND_THE_EDGE = TERRAIN['steep-hill'];
