// The parts of the picture, for front ends that draw a board of their own.
export { BOARD_HEIGHT, BOARD_WIDTH, centreOf, hexPath, rampartBanks, SECTION_LINES, terrainTile } from './ground.ts';
export { shortened } from './markup.ts';
export { CLASSES, drawObjective, drawZone, SIDE_COLOURS, star } from './pieces.ts';
export { marksOf, positionOf, terrainByHex, zonesOf } from './position.ts';
