import { table } from '../../support/table.ts';

// biome-ignore format: a table
table([
  ['an elephant does not mirror a card’s dice', { south: 'D7 HI', north: 'E7 EL' }, `
    card clash-of-shields; D7 attacks E7 [sword*7]; north: battle back [green*5]`],
  ['an elephant’s swords are rolled again for as long as they come', { south: 'D7 EL', north: 'E7 MI' }, `
    D7 attacks E7 [sword flag green red] [sword] [blue]; ? E7 MI 1; ? options retreat F6, retreat F7`],
  ['a sword that the camp stops is not rolled again', { south: 'D7 EL', north: 'E7 MI', terrain: { camp: 'E7' } }, `
    D7 attacks E7 [sword sword green green] [red]; ? E7 MI 3`],
  ['elephants roll three dice at each other, and their swords do nothing', { south: 'D7 EL', north: 'E7 EL' }, `
    D7 attacks E7 [sword sword red]; ? E7 EL 1`],
  ['horses flee an elephant one hex further', { south: 'F7 EL', north: 'G7 HC' }, `
    F7 attacks G7 [flag green green blue]; retreat I7; ? I7 HC 2`],
  ['an elephant ignores nothing of the fire of horses', { south: 'C7 LC', north: 'E7 EL, E8 MI' }, `
    C7 attacks E7 [red flag]; ? E7 EL 1; south: trample E8 [red red]; ? options retreat F6, retreat F7`],
  ['helmets in a rampage touch neither a unit nor its leader', { south: 'C7 LB', north: 'E7 EL, E8 MI+leader' }, `
    C7 attacks E7 [flag green]; trample E8 [helmet helmet]; ? E8 MI+leader 4`],
  ['a blocked elephant crushes what is behind it, stays, and battles back', { south: 'D7 MI', north: 'E7 EL, F6 LI 1, F7 HI' }, `
    D7 attacks E7 [flag flag green green]; trample D7 [flag flag]; trample F6 [flag flag]; trample F7 [flag flag]
    ? F6 empty, F7 HI 2, E7 EL 2; ? banners 1-0; north: battle back [green*4]`],
  ['a rampage stops at the first winning banner', { south: 'D7 MI 1', north: 'E7 EL, E8 LI 1', banners: { south: 1, north: 1 } }, `
    D7 attacks E7 [flag green*3]; ? options trample D7, trample E8; south: trample E8 [green red]; ? result south; ? D7 MI 1`],
  ['a crush that gives both sides their last banner is a draw', { south: 'D7 MI, F6 LI 1', north: 'E7 EL, F7 LI 1', banners: { south: 1, north: 1 } }, `
    D7 attacks E7 [flag green*3]; trample D7 [red red]; trample F6 [red red]; trample F7 [red red]; ? banners 1-1; ? result draw`],
]);
