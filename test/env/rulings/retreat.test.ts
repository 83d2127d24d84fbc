import { table } from '../../support/table.ts';

// biome-ignore format: a table
table([
  ['a leader who falls to the roll cannot ignore its flag', { south: 'D7 MI', north: 'E7 MI+leader' }, `
    D7 attacks E7 [blue flag green red] [helmet helmet]; ? banners 1-0; ? E7 MI 3; ? options retreat F6, retreat F7`],
  ['a blocked unit does not retreat sideways', { south: 'D7 MI', north: 'E7 HI', terrain: { lake: 'F6 F7' } }, `
    D7 attacks E7 [flag green*3]; ? E7 HI 3`],
  ['a lone enemy leader blocks a retreat and comes to no harm', { south: 'D7 MI, F7 leader', north: 'E7 MI', terrain: { lake: 'F6' } }, `
    D7 attacks E7 [flag green*3]; ? E7 MI 3, F7 leader`],
  ['leader and support each ignore a flag of every roll', { south: 'D6 MI, D7 MI', north: 'E7 HI+leader, E6 MI, E8 MI' }, `
    orders D6 D7
    D6 attacks E7 [flag flag green green]; north: ignore 2; decline
    D7 attacks E7 [flag flag green green]; north: ignore 2; ? E7 HI+leader 4`],
  ['joining a lone leader completes a retreat, and so is compulsory when nothing else does', { south: 'D7 MI', north: 'E7 MC, F7 leader' }, `
    D7 attacks E7 [flag flag green green]; ? options retreat F7; retreat F7; ? F7 MC+leader 3`],
  ['light cavalry pays a block for each hex beyond the baseline', { south: 'B7 HI', north: 'C7 LC' }, `
    B7 attacks C7 [flag flag red red blue]
    ? options retreat I4, retreat I5, retreat I6, retreat I7, retreat I8, retreat I9, retreat I10; retreat I7; ? I7 LC 1`],
  ...[['ignore 2', '? decision battles; ? C7 MC+leader'], ['ignore 1', '? options retreat F5, retreat F6, retreat F7, retreat F8'], ['ignore 0', 'retreat I7; ? I7 MC+leader 3']].map(([choice, outcome]) =>
  [`flags are ignored whole: ${choice}`, { south: 'A7 LB', north: 'C7 MC+leader, C6 MI, C8 MI' }, `
    A7 attacks C7 [flag flag]; ? options ignore 0, ignore 1, ignore 2; north: ${choice}; ${outcome}`]),
  ['a retreat that costs nothing must be taken', { south: 'D7 MI', north: 'E7 LI', terrain: { lake: 'G6 G7' } }, `
    D7 attacks E7 [flag red*3]; ? options retreat G8`],
]);
