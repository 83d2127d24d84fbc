import { table } from '../../support/table.ts';

// biome-ignore format: a table
table([
  ['two dice go uphill, and foot send three down', { south: 'D7 HI', north: 'E7 HI', terrain: { hill: 'E7' } }, `
    D7 attacks E7 [green*2]; battle back [green*3]`],
  ['mounted units send two down', { south: 'D7 HI', north: 'E7 HC', terrain: { hill: 'E7' } }, `
    D7 attacks E7 [green*2]; battle back [green*2]`],
  ['a camp takes its die before the cap applies', { south: 'D7 HI', north: 'E7 MI', terrain: { camp: 'D7', forest: 'E7' } }, `
    D7 attacks E7 [green*2]`],
  ['a rampart stops a sword and a flag from its front', { south: 'D7 HI', north: 'E7 MI', terrain: { rampart: 'E7 SW SE' } }, `
    D7 attacks E7 [sword sword flag green green]; ? E7 MI 3; ? options ignore 0, ignore 1`],
  ['and neither from its flank', { south: 'E8 HI', north: 'E7 MI', terrain: { rampart: 'E7 SW SE' } }, `
    E8 attacks E7 [sword sword flag green green]; ? E7 MI 2; ? options retreat F6, retreat F7`],
  ['attacking out of a rampart costs no dice', { south: 'D7 HI', north: 'E7 MI', terrain: { rampart: 'D7 NW NE' } }, `
    D7 attacks E7 [green*5]`],
  ['a retreat goes on through marsh, rolling for each hex, and then pays for falling short', { south: 'F7 MI', north: 'G7 LI', terrain: { marsh: 'H6 H7 I6 I7 I8' } }, `
    F7 attacks G7 [flag flag red red]; ? options retreat I6, retreat I7, retreat I8; retreat I6 [green] [red]; ? I6 LI 1`],
  ['a unit that has just entered a ford fights with two dice and may advance', { south: 'C7 MC', north: 'E7 MI 1', terrain: { ford: 'D7' } }, `
    C7 moves D7; D7 attacks E7 [blue red]; advance; ? E7 MC`],
]);
