import { expect } from 'vitest';
import { table } from '../../support/table.ts';

const drawers = (game) => game.events().flatMap((event) => (event.type === 'draw' ? [event.side] : []));

// biome-ignore format: a table
table([
  ['Clash of Shields does not order a unit that comes into contact later', { south: 'D7 HI, G7 MI', north: 'E7 AX' }, `
    card clash-of-shields; ? ordered D7
    D7 attacks E7 [flag red*6]; north: retreat F7; decline
    ? ordered D7; ? options done`],
  ['a bow freed during Clash of Shields still may not fire', { south: 'D7 LB, D6 HI', north: 'E7 LI, D9 MI' }, `
    card clash-of-shields; D6 attacks E7 [green*4 red*3]; decline
    ? ordered D6 D7; ? options done`],
  ['a copy of I Am Spartacus rolls the copier’s own Command', { first: 'north', command: { south: 6, north: 4 } }, `
    card i-am-spartacus [flag*4]; pass
    south: card counter-attack [red flag*5]; ? options order A1, done`],
  ['a Counter Attack copies a Counter Attack, and stays on the same flank', { south: 'C2 MI, C7 MI, C12 MI', north: 'G2 MI, G7 MI, G12 MI' }, `
    card order-three-units-left; ? options order A1, order C2, done; pass
    north: card counter-attack; ? options order G2, done; pass
    south: card counter-attack; ? options order A1, order C2, done`],
  ['the opponent’s fall-back does not pass to the copy', { first: 'north', reserves: false, south: 'C1 HI, C3 HI, C5 HC, C7 EL, C9 HI, C11 HI, C13 LI', north: 'G7 LI' }, `
    card order-heavy-troops; order G7; pass
    south: card counter-attack; ? cannot order C13
    order C1; order C3; order C5; order C7; order C9; ? options done`],
  ['a copier with no heavy unit falls back on any one unit', { first: 'north', reserves: false, south: 'C5 LI, C7 MC', north: 'G1 HI, G3 HI, G5 HI, G7 HI' }, `
    card order-heavy-troops; orders G1 G3 G5 G7; pass
    south: card counter-attack; ? options order C5, order C7, done; order C5; ? options done`],
  ['one battered heavy unit is enough to forbid the fall-back', { south: 'A1 HI 1, C7 MI, C8 LC' }, `
    card order-heavy-troops; ? options order A1, done`],
  ['the second shot of Darken the Sky follows the retreat, and may go elsewhere', { south: 'C7 LB', north: 'E7 LI, C9 MI' }, `
    card darken-the-sky; C7 attacks E7 [flag red]; north: retreat G7
    ? options attack C9, decline; south: attack C9 [blue red]; ? C9 MI 3`],
  ['auxilia may fight after two hexes of Double Time', { south: 'C7 AX', north: 'F7 MI' }, `
    card double-time; order C7; C7 moves E7; E7 attacks F7 [blue red red]; ? F7 MI 3`],
  ['a forest stops Double Time, and heavy infantry cannot attack from it', { south: 'C7 HI', north: 'E7 MI', terrain: { forest: 'D7' } }, `
    card double-time; orders C7; select C7; ? cannot move E8; move D7; battles; ? options done`],
  ['Line Command allows fire, moved or not, and one hex at most', { south: 'C6 LI, C7 LI', north: 'E6 MI, E8 MI' }, `
    card line-command; orders C6 C7
    select C7; ? options move C8, move D6, move D7, move B6, move B7; move C8
    C6 attacks E6 [red red]; C8 attacks E8 [red]`],
  ['a line may scatter once it is ordered', { south: 'C5 MI, C6 MI, C7 MI' }, `
    card line-command; orders C5 C6 C7; C5 moves C4; C7 moves C8; ? C4 MI, C6 MI, C8 MI`],
  ['one unit is a line', { south: 'C7 HI' }, `
    card line-command; order C7; ? options done; C7 moves D7`],
  ['a Double Time group may cross a section line, but is linked and at most four', { south: 'D3 MI, D4 MI, D5 MI, D6 MI, D7 MI' }, `
    card double-time; order D3; order D4; ? options order D5, done; order D5; order D6; ? options done`],
  ['Rally orders only the units that get a block back', { south: 'C7 MI+leader 2, C6 LI 3, C8 EL 1, B7 HI', command: { south: 4 } }, `
    card rally [helmet helmet red red]; ? options rally C7, rally C6, done
    rally C7; rally C7; ? options done; done; ? C7 MI+leader 4, C6 LI 3, C8 EL 1; ? ordered C7`],
  ['I Am Spartacus is shuffled in with all discards before the draw', { command: { south: 5, north: 4 } }, [
    'pass 2',
    (game) => expect(game.view().discards).toHaveLength(2),
    'card i-am-spartacus [flag*5]; pass',
    // 60 cards, less 4 in each hand, are shuffled; then South draws one.
    (game) => expect(game.view()).toMatchObject({ drawPile: 51, discards: [] }),
    (game) => expect(game.events().slice(-3).map(({ type }) => type)).toEqual(['shuffle', 'draw', 'turn'])]],
  ['a First Strike takes the place of the battle back, and is replaced first', { south: 'D7 HI', north: 'E7 MI' }, [`
    D7 attacks E7; north: card first-strike [green*4] [blue green green red red]
    ? E7 MI 3; ? decision battles; pass`,
    (game) => expect(drawers(game).slice(-2)).toEqual(['north', 'south'])]],
  ['an attacker that pays for a First Strike’s flag in blocks still attacks', { south: 'A7 HI', north: 'B7 MI' }, `
    A7 attacks B7; north: card first-strike [flag green green blue] [blue red*4]; ? A7 HI 3, B7 MI 3`],
  ['auxilia pass through friends under Order Light Troops, and then cannot attack', { south: 'C7 AX, D6 HI, D7 HI', north: 'F7 MI' }, `
    card order-light-troops; order C7; C7 moves E7; battles; ? options done`],
  ['they do not under a section card', { south: 'C7 AX, D6 HI, D7 HI', north: 'F7 MI' }, `
    orders C7; select C7; ? cannot move E7`],
  ['Move-Fire-Move fires one die after a first move, then moves again', { south: 'B7 LC', north: 'E7 HI' }, `
    card move-fire-move; order B7; B7 moves C7; C7 attacks E7 [red]; ? E7 HI 3; C7 moves A7`],
  ['it allows no attack on a neighbour', { south: 'B7 LC', north: 'E7 HI' }, `
    card move-fire-move; order B7; B7 moves D7; battles; ? options done`],
  ['the die of Mounted Charge goes on top of the forest’s cap', { south: 'D7 HC', north: 'E7 MI', terrain: { forest: 'E7' } }, `
    card mounted-charge; order D7; D7 attacks E7 [red*3]; north: battle back [green*2]`],
  ['North’s left is the east, dividing line included', { first: 'north', reserves: false, south: 'A1 HI', north: 'G9 MI, H9 MI, H8 MI, G2 MI' }, `
    card order-two-units-left; ? options order G9, order H9, done`],
]);
