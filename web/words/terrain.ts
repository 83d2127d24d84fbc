import type { TerrainName } from '../../env/index.ts';

export const TERRAIN_TEXT: Record<TerrainName, string> = {
  clear: '',
  hill: 'At most 2 dice uphill; from a hill, 3 for foot and 2 for mounted. Blocks sight.',
  forest:
    'Stops a move; only light foot and warriors attack on entering. At most 2 dice, or 1 for fire into it. Blocks sight.',
  broken: 'Stops mounted units, which cannot attack on entering. At most 2 dice. Closed to war machines.',
  marsh: 'Stops a move, and a die of the unit’s colour costs a block. At most 2 dice, or 1 for fire out of it.',
  ford: 'Stops a move. At most 2 dice, or 1 for fire out of it.',
  bridge: 'At most 2 dice, or 1 for fire out of it. Defending foot may ignore a flag.',
  rampart: 'Foot attacked across the bank ignores a sword and may ignore a flag.',
  camp: 'Defending foot ignores a sword and may ignore a flag. Any unit in it rolls one die fewer. Blocks sight.',
  wall: 'Foot only. At most 2 dice. A defender strikes first, ignores a sword and may ignore a flag.',
  'fortified-wall': 'Impassable, unless the battle is a siege. Blocks sight.',
  river: 'Impassable.',
  seacoast: 'Impassable.',
  lake: 'Impassable.',
  'steep-hill': 'Impassable. Blocks sight.',
};
