import { table } from '../../support/table.ts';

// biome-ignore format: a table
table([
  ['neither a helmet nor a sword hits in fire, leader or no leader', { south: 'C7 LB+leader', north: 'E7 MI' }, `
    C7 attacks E7 [helmet sword]; ? E7 MI 4`],
  ['a helmet fired at a lone leader eliminates him', { south: 'C7 LB', north: 'E7 leader' }, `
    C7 attacks E7 [helmet green]; ? E7 empty; ? banners 1-0`],
  ['one unit beside a hexside does not block sight', { south: 'C7 LB, D6 MI', north: 'E7 MI' }, `
    C7 attacks E7 [red red]`],
  ['a unit on each side of it does', { south: 'C7 LB, D6 MI, D7 MI', north: 'E7 MI' }, `
    orders C7; battles; ? options done`],
  ['a unit may fire once its neighbour is gone', { south: 'E5 AX, F8 LB', north: 'F5 LC 1, E3 MI' }, `
    orders E5 F8; F8 attacks F5 [green red]; ? F5 empty; E5 attacks E3 [blue red]; ? E3 MI 3`],
  ['until then it can only fight that neighbour', { south: 'E5 AX, F8 LB', north: 'F5 LC 1, E3 MI' }, `
    orders E5 F8; battles; select E5; ? options attack F5`],
  ['Marian heavy infantry throws one die', { south: 'C7 HI', north: 'E7 WA', rules: [{ rule: 'ranged-fire', units: { side: 'south', type: ['MI', 'HI'] } }] }, `
    C7 attacks E7 [blue]; ? E7 WA 3`],
]);
