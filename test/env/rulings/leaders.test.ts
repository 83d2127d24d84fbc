import { table } from '../../support/table.ts';

// biome-ignore format: a table
table([
  ['a lone leader who is missed evades one to three hexes, and nobody advances', { south: 'D7 HI', north: 'E7 leader' }, `
    D7 attacks E7 [sword sword flag red blue]
    ? options evade F6, evade F7, evade G6, evade G7, evade G8, evade H5, evade H6, evade H7, evade H8
    north: evade F7; ? F7 leader; ? decision battles`],
  ['two lost blocks bring one check, and the leader stays', { south: 'D7 MI', north: 'E7 MI+leader' }, `
    D7 attacks E7 [blue blue red red] [helmet sword]; ? E7 MI+leader 2; ? decision battle-back`],
  ['when his unit falls, one helmet takes the leader too', { south: 'D7 HI', north: 'E7 MI+leader 3' }, `
    D7 attacks E7 [blue*3 flag flag] [helmet]; ? banners 2-0; advance; ? E7 HI`],
  ['otherwise he evades, whatever the flags, before the advance', { south: 'D7 HI', north: 'E7 MI+leader 3' }, `
    D7 attacks E7 [blue*3 flag flag] [flag]; ? can evade F6, evade G7, evade H8; north: evade F6
    ? banners 1-0; south: advance; ? E7 HI, F6 leader`],
  ['a block lost to a retreat brings a check', { south: 'H7 MI', north: 'I7 HI+leader' }, `
    H7 attacks I7 [flag flag green blue]; north: ignore 1 [helmet red]; ? I7 HI+leader 3`],
  ['the check is one die if that block was the last', { south: 'H7 MI', north: 'I7 HI+leader 1' }, `
    H7 attacks I7 [flag flag green blue]; north: ignore 1 [red]; ? banners 1-0; ? decision leader-evade`],
  ['a leader checked once is not checked again when the retreat kills his unit', { south: 'G7 AX', north: 'H7 MC+leader' }, `
    G7 attacks H7 [blue flag flag] [red red]; ignore 1; retreat I7
    ? I7 leader; ? banners 1-0; ? options leave`],
  ['a leader who evades from his baseline leaves, for no banner', { south: 'H7 MI', north: 'I7 leader' }, `
    H7 attacks I7 [red*4]; ? options leave; north: leave; ? I7 empty; ? banners 0-0`],
  ...[['[red red] [red red red]; ? H6 leader', 'each in turn'], ['[red red] [red red helmet]; ? banners 1-0', 'the second may catch him'], ['[helmet red]; ? banners 1-0', 'the first may']].map(([outcome, how]) =>
  [`two units roll at a leader who escapes through them: ${how}`, { south: 'D7 MI, F7 LI, G7 MC', north: 'E7 leader', terrain: { lake: 'F6 G8' } }, `
    D7 attacks E7 [red*4]; ? options evade H6, evade H7; evade H6 ${outcome}`]),
  ['an escape roll gets no die from the card', { south: 'D7 MC, F7 HC', north: 'E7 leader', terrain: { lake: 'F6' } }, `
    card mounted-charge; orders D7 F7; D7 attacks E7 [red*4]; evade G7 [red*4]; ? G7 leader`],
  ['camels roll three dice at an escape', { south: 'D7 MI, F7 CAM', north: 'E7 leader', terrain: { lake: 'F6' } }, `
    D7 attacks E7 [red*4]; evade G7 [red*3]; ? G7 leader`],
  ['a leader ordered to detach is carried off if his unit moves first', { south: 'C7 HI+leader' }, `
    card order-three-units-center; orders C7 leader@C7; ? options select C7, select leader C7, done
    C7 moves D7; ? D7 HI+leader; ? options done`],
  ['a leader who joins an ordered unit pins it, and lends it his helmets', { south: 'B7 leader, D7 HC', north: 'E7 MI' }, `
    orders B7 D7; B7 moves D7; ? options done; D7 attacks E7 [helmet red*3]; ? E7 MI 3`],
]);
