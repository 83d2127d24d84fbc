import { table } from '../../support/table.ts';

// biome-ignore format: a table
table([
  ['D1 the active side picks a card, and copies of one are one option', { cards: { south: ['line-command', 'line-command', 'rally'] }, command: { south: 3 } }, `
    ? south; ? options card line-command, card rally`],
  ['D2 it names the leader who commands, or one unit', { south: 'C7 MI+leader' }, `
    card leadership-any-section; ? south; ? options command C7, order C7, order A1, done`],
  ['D3 it shares out the Rally dice, or leaves them', { south: 'C7 MI+leader 3, C8 MI 3' }, `
    card rally [blue flag*4]; ? south; ? options rally C7, rally C8, done`],
  ['D4 it gives orders, and may stop', { south: 'C7 MI+leader' }, `
    card order-two-units-center; ? south; ? options order C7, order leader C7, done`],
  ['D5 it picks who moves, and where', { south: 'A7 MI, C7 MI' }, `
    orders A7 C7; ? options select A7, select C7, done; south: select A7; ? south; ? options move A6, move A8, move B6, move B7`],
  ['D6 it picks who attacks, and whom', { south: 'D7 MI', north: 'E7 MI, E8 MI' }, `
    orders D7; battles; ? options select D7, done; south: select D7; ? south; ? options attack E7, attack E8`],
  ['D7 it picks a second target, or none', { south: 'C7 LB', north: 'E7 MI, C9 MI' }, `
    card darken-the-sky; C7 attacks E7 [red red]; ? south; ? options attack E7, attack C9, decline`],
  ['D8 the defender responds', { south: 'D7 MI', north: 'E7 LI', cards: { north: ['first-strike'] } }, `
    D7 attacks E7; ? north; ? options stand, evade, card first-strike`],
  ['D9 the defender picks where it evades', { south: 'D7 MI', north: 'E7 LI' }, `
    D7 attacks E7; evade [red*4]; ? north; ? options evade G6, evade G7, evade G8`],
  ['D9 and which way, when one is through marsh', { south: 'D7 MI', north: 'E7 LI', terrain: { marsh: 'F6' } }, `
    D7 attacks E7; evade [red*4]; evade G7; ? options via F6, direct; north: via F6 [green]; ? G7 LI 3`],
  ['D10 the owner ignores flags, on either side', { south: 'D7 MI+leader', north: 'E7 MI+leader' }, `
    D7 attacks E7 [flag red*3]; north: ignore 1; battle back [flag red*3]; ? south; ? options ignore 0, ignore 1`],
  ['D11 the owner picks the retreat', { south: 'D7 MI', north: 'E7 MI' }, `
    D7 attacks E7 [flag red*3]; ? north; ? options retreat F6, retreat F7`],
  ['D11 and may go round a marsh', { south: 'D7 MI', north: 'E7 LI', terrain: { marsh: 'F6 G7' } }, `
    D7 attacks E7 [flag red*3]; retreat G7; ? options via F6, direct; north: direct [red]; ? G7 LI 4`],
  ['D12 the side that rolled the flags orders a rampage, on the other’s turn too', { south: 'D7 EL, D6 MI', north: 'E7 MI' }, `
    D7 attacks E7 [red*4]; battle back [flag green*3]; ? north; ? options trample D6, trample E7`],
  ['D13 the owner picks a leader’s path, or takes him off the board', { south: 'G7 MI', north: 'H7 leader' }, `
    G7 attacks H7 [red*4]; ? north; ? options evade I7, evade I8, leave`],
  ['D13 and may run a gauntlet that he could avoid, a waypoint at a time', { south: 'D7 MI, F7 LI, G7 MC', north: 'E7 leader' }, `
    D7 attacks E7 [red*4]; evade H7; ? options via F7, via G7; north: via F7
    ? options via G7, direct; north: via G7 [red*2] [red*3]; ? H7 leader`],
  ['D14 the defender battles back, or not', { south: 'D7 MI', north: 'E7 MI' }, `
    D7 attacks E7 [red*4]; ? north; ? options battle back, decline`],
  ['D15 the attacker advances, or not', { south: 'D7 MI', north: 'E7 MI 1' }, `
    D7 attacks E7 [blue red*3]; ? south; ? options advance, decline`],
  ['D16 its cavalry takes an extra hex, or not', { south: 'D7 MC, D6 MI', north: 'E7 MI 1, F7 leader', terrain: { lake: 'E6' } }, `
    D7 attacks E7 [blue red red]; advance; ? south; ? options move D7, move E8, move F6, decline`],
  ['D17 it picks a bonus target, or none', { south: 'D7 WA', north: 'E7 MI 1, F7 MI, E6 leader' }, `
    D7 attacks E7 [blue red*3]; advance; ? south; ? options attack F7, attack E6, decline`],
]);
