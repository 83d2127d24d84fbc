import { table } from '../../support/table.ts';

// biome-ignore format: a table
table([
  ['a unit that cannot retreat pays in blocks and battles back', { south: 'D7 HI, F6 LI, F7 LI', north: 'E7 MI' }, `
    D7 attacks E7 [flag flag green green red]; ? E7 MI 2
    north: battle back [green*4]; ? decision battles; ? D7 HI`],
  ['warriors keep their flag and their die through the combat that first hurts them', { south: 'D7 MC', north: 'E7 WA' }, `
    D7 attacks E7 [blue flag green]; ? E7 WA 3; ? options ignore 0, ignore 1
    north: ignore 1; battle back [red*4]`],
  ['and have neither in the next combat', { south: 'D7 MC, D6 HI', north: 'E7 WA' }, `
    orders D6 D7; D7 attacks E7 [blue flag green]; ignore 1; battle back [red*4]
    D6 attacks E7 [sword blue flag green red]; ? E7 WA 1; ? options retreat G6, retreat G7, retreat G8`],
  ['warriors hurt by a rampage have lost their die for the bonus attack', { south: 'D7 WA', north: 'E7 EL' }, `
    D7 attacks E7 [flag green*3]; south: trample D7 [blue red]; north: retreat F7
    advance; ? E7 WA 3; attack F7; stand [green*3]`],
  ['the extra hex may lead back, and the bonus attack follows from there', { south: 'D7 MC', north: 'E7 MI 1, E8 MI' }, `
    D7 attacks E7 [blue red red]; advance; move D7; attack E8; stand [blue red red]; ? D7 MC, E8 MI 3`],
  ['a won bonus attack gives an advance and nothing more', { south: 'D7 HC', north: 'E7 MI 1, F7 MI 1, G7 MI' }, `
    D7 attacks E7 [blue red*3]; advance; decline; attack F7; stand [blue red*3]
    advance; ? F7 HC; ? decision battles; ? options done`],
  ['led heavy infantry has no bonus attack out of a forest', { south: 'D7 HI+leader', north: 'E7 MI 1, F7 MI', terrain: { forest: 'E7' } }, `
    D7 attacks E7 [blue red]; advance; ? decision battles; ? options done`],
  ['led auxilia have one, with two dice', { south: 'D7 AX+leader', north: 'E7 MI 1, F7 MI', terrain: { forest: 'E7' } }, `
    D7 attacks E7 [blue red]; advance; attack F7; stand [red red]`],
  ['and so do warriors', { south: 'D7 WA', north: 'E7 MI 1, F7 MI', terrain: { forest: 'E7' } }, `
    D7 attacks E7 [blue red]; advance; attack F7; stand [red red]`],
]);
