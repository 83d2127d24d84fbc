import { expect } from 'vitest';
import { type Case, table } from '../../support/table.ts';

const ARMY =
  'C1 LI, C2 AX, C3 LC, C4 BCH, C5 MI, C6 WA, C7 MC, C8 CAM, C9 HI+leader, C10 WM, C11 HCH, C12 EL, A7 leader';
const orders = (hexes: string) =>
  hexes
    .split(' ')
    .map((hex) => `order ${hex.replace('@', ' ')}`)
    .join(', ');

// biome-ignore format: a table
table([
  ...[
    ['order-light-troops', 'C1 C2 C3 C4'], ['move-fire-move', 'C1 C2 C3 C4'], ['order-medium-troops', 'C5 C6 C7 C8'],
    ['order-heavy-troops', 'C9 C10 C11 C12'], ['order-mounted-troops', 'C3 C4 C7 C8 C11 C12 A7 leader@C9'],
    ['mounted-charge', 'C3 C4 C7 C8 C11 C12'],
  ].map(([card, takers]): Case =>
  [`${card} orders its own troops, as many as Command`, { south: ARMY, reserves: false, north: 'I7 HI', command: { south: 3 } }, `
    card ${card}; ? options ${orders(takers)}, done; ${orders(takers).split(', ').slice(0, 3).join('; ')}; ? options done`]),
  ...['line-command', 'double-time'].map((card): Case =>
  [`${card} orders foot only, and nothing else links them`, { south: `${ARMY}, B2 leader`, reserves: false, north: 'I7 HI' }, `
    card ${card}; ? options ${orders('C1 C2 C5 C6 C9 C10')}, done; order C2; ? options order C1, done`]),
  ['a section card orders units, lone leaders and attached ones, for an order each', { south: 'C7 HI+leader, B7 leader' }, `
    card order-two-units-center; ? options ${orders('C7 leader@C7 B7')}, done; order leader C7; ? ordered; order B7; ? options done`],

  ...[
    ['order-light-troops', 'MI'], ['move-fire-move', 'MI'], ['order-medium-troops', 'HI'], ['order-heavy-troops', 'MI'], ['mounted-charge', 'MI'],
    ['line-command', 'HC'], ['double-time', 'HC'], ['darken-the-sky', 'MI'],
  ].map(([card, type]): Case =>
  [`${card} falls back on one unit, which moves and fights as usual`, { south: `C7 ${type}+leader, C1 ${type}, A7 leader`, north: 'E7 MI', reserves: false }, `
    card ${card}; ? options order C7, order C1, done; order C7; ? options done
    C7 moves D7; ? D7 ${type}+leader; D7 attacks E7 [green*${type === 'HI' ? 5 : 4}]`]),
  ['rally falls back, with no roll, when there is no leader', { south: 'C7 MI 1' }, `
    card rally; ? options order C7, order A1, done; order C7; ? options done; ? C7 MI 1`],
  ['the unit of a Line Command’s fall-back has its whole move, and may fire', { south: 'A7 LC', north: 'G7 MI', reserves: false }, `
    card line-command; order A7; A7 moves E7; E7 attacks G7 [red]`],
  ['the fall-back looks at what is still on the board', { first: 'north', south: 'D7 LI 1, C3 MI', north: 'E7 MI' }, `
    E7 attacks D7 [green*4]; pass; south: card order-light-troops; ? options order C3, order A1, done`],
  ['with no mounted unit, Order Mounted Troops orders leaders', { south: 'C7 MI+leader, A7 leader' }, `
    card order-mounted-troops; ? options ${orders('C7 A1 leader@C7 A7')}, done; order A7; ? options order leader C7, done`],
  ['or one unit, but not both', { south: 'C7 MI+leader, A7 leader' }, `
    card order-mounted-troops; order C7; ? options done`],
  ...['order-four-units-right', 'clash-of-shields', 'first-strike', 'counter-attack'].map((card): Case =>
  [`${card} may order nothing, and has no fall-back`, { south: 'C7 MI' }, [`
    card ${card}; ? cannot order C7, order A1, select C7`, (game) => { while (game.turn === 1) game.step('done'); },
    (game) => expect(game.view('south')).toMatchObject({ discards: [card], hand: { length: 5 } })]]),

  ['Leadership Any Section orders a leader’s hex and three more, linked, of any type', { south: 'C3 HI+leader, C4 LC, C5 leader, C6 MI+leader, C7 MI, C9 MI' }, `
    card leadership-any-section; ? options command C3, command C5, command C6, ${orders('A1 C3 C4 C6 C7 C9')}, done
    command C3; ? options order C4, done; order C4; order C5; ? options order C6, done; order C6; ? options done
    done; ? options select C3, select C4, select C5, select C6, done; C6 moves D6; ? D6 MI+leader`],
  ['a lone leader may command, and move', { south: 'B7 leader, C7 MI' }, `
    card leadership-any-section; command B7; order C7; B7 moves B4; ? B4 leader`],
  ['an Inspired card needs its leader in the section, and reaches four hexes beyond it', { south: 'C5 MI+leader, C6 MI, C7 MI, C8 MI, C9 MI, C10 MI+leader' }, `
    card inspired-left-leadership; ? cannot command C10; command C5; order C6; order C7; order C8; order C9; ? options done`],
  ...[['left', 'G12'], ['center', 'G7'], ['right', 'G2']].map(([section, hex]): Case =>
  [`North’s inspired ${section} is at ${hex}, and any one unit will do instead`, { first: 'north', south: 'A1 HI', north: 'G2 MI+leader, G7 MI+leader, G12 MI+leader, G3 MI', reserves: false }, `
    card inspired-${section}-leadership; ? options command ${hex}, ${orders('G2 G3 G7 G12')}, done; order G2; ? options done`]),

  ['Clash of Shields: no move, two more dice, and none more in the bonus attack', { south: 'D7 MC, D2 MI', north: 'E7 MI 1, G7 MI, E2 leader' }, `
    card clash-of-shields; ? ordered D7; ? options select D7, done
    D7 attacks E7 [blue red*4]; advance; move F7; attack G7; stand [red*3]`],
  ['a card’s dice count against an evader and a lone leader', { south: 'D7 MI, D6 MI', north: 'E7 LI, E8 leader' }, `
    card clash-of-shields; D7 attacks E8 [red*6]; evade H8; D6 attacks E7; evade [red*6]`],
  ['a card’s dice end with the turn', { south: 'D7 MI', north: 'E7 MI' }, `
    card clash-of-shields; D7 attacks E7 [red*6]; battle back [red*4]; pass; E7 attacks D7 [red*4]; battle back [red*4]`],

  ...['MI', 'HI'].map((type): Case =>
  [`${type} may go two hexes at Double Time, and need not attack`, { south: `C7 ${type}`, north: 'F7 MI' }, `
    card double-time; orders C7; select C7; ? can move A7; ? cannot move F6; move E7; battles; ? options select E7, done`]),
  ['nobody fires at Double Time, and a war machine gains nothing', { south: 'C7 LB, C8 WM', north: 'E7 MI' }, `
    card double-time; orders C7 C8; select C8; ? cannot move A8; move B8; battles; ? options done`],
  ['warriors charge three hexes at Double Time, and must attack', { south: 'B7 WA', north: 'F7 MI' }, `
    card double-time; order B7; B7 moves E7; battles; ? options select E7`],
  ['warriors that charge must attack, at the moment of their choice', { south: 'C7 WA, E8 MI', north: 'F7 MI' }, `
    orders C7 E8; C7 moves E7; battles; ? options select E7, select E8`],
  ['unless no enemy is left beside them', { south: 'C7 WA, E8 MI', north: 'F7 MI 1' }, `
    orders C7 E8; C7 moves E7; E8 attacks F7 [blue red*3]; decline; ? options done`],
  ['warriors that move one hex owe nothing', { south: 'C7 WA', north: 'E7 MI' }, `
    C7 moves D7; battles; ? options select D7, done`],

  ['Darken the Sky orders every missile unit, for two shots and nothing else', { south: 'C7 LB, C2 AX, A12 WM, C10 LC, C5 MI, C4 BCH', north: 'E7 MI, D2 MI' }, `
    card darken-the-sky; ? ordered C7 C2 A12 C10; ? options select C7, done
    C7 attacks E7 [blue red]; attack E7 [blue blue]; ? E7 MI 1; ? options done`],
  ['a second shot that is declined is lost', { south: 'C7 LB', north: 'E7 MI' }, `
    card darken-the-sky; C7 attacks E7 [red red]; decline; ? options done`],
  ['a unit freed during Darken the Sky fires twice', { south: 'E5 AX, F8 LB', north: 'F5 LC 1, E3 MI' }, `
    card darken-the-sky; F8 attacks F5 [green red]; E5 attacks E3 [red red]; attack E3 [red red]`],

  ['a First Strike that eliminates the attacker ends the combat, with no advance', { south: 'D7 HI 1', north: 'E7 MC+leader' }, [`
    D7 attacks E7; north: card first-strike [helmet green green]; ? banners 0-1; ? E7 MC+leader; ? decision battles`,
    (game) => expect(game.view('south')).toMatchObject({ discards: ['first-strike'], opponentHand: { size: 4 } })]],
  ['one that drives it back spends its attack', { south: 'D7 HI', north: 'E7 MI' }, `
    D7 attacks E7; north: card first-strike [flag green*3]; south: retreat C7; ? options done`],
  ['an attacker that weathers one keeps its card’s dice, its full strength and its momentum', { south: 'D7 WA', north: 'E7 MI 1' }, `
    card clash-of-shields; D7 attacks E7; north: card first-strike [blue flag red red]; south: ignore 1 [blue red*5]; advance`],
  ['First Strike answers a bonus attack, and the defender battles back against a later one', { south: 'D7 WA, E8 MI', north: 'E7 MI 1, F7 MI' }, `
    orders D7 E8; D7 attacks E7 [blue red*3]; advance; attack F7; north: card first-strike [red*4] [red*4]
    E8 attacks F7 [red*4]; battle back [red*4]`],
  ['it answers neither fire, nor an attack on a lone leader, nor a battle back', { south: 'C7 LB, D5 MI', north: 'E7 MI, E5 leader', cards: { north: ['first-strike'] } }, `
    orders C7 D5; C7 attacks E7 [red red]; D5 attacks E5 [red*4]; evade H5; pass 1; ? north`],
  ['the attacker cannot play it against the battle back', { south: 'D7 MI', north: 'E7 MI', cards: { south: ['first-strike'] } }, `
    D7 attacks E7 [red*4]; battle back [red*4]; ? options done`],
  ['a defender trampled by the elephant that it struck first gives no advance', { south: 'D7 EL', north: 'E7 MI 1', terrain: { lake: 'C7 C8' } }, `
    D7 attacks E7; north: card first-strike [flag green*3]; north: trample E7 [blue red]; ? D7 EL 1; ? banners 1-0; ? decision battles`],

  ['I Am Spartacus orders by colour, and anything for a helmet', { south: 'C5 LI, C6 LC, C7 MI+leader, C8 MI, A7 leader' }, `
    card i-am-spartacus [green helmet flag sword sword]; ? options ${orders('A1 C5 C6 C7 C8 A7 leader@C7')}, done
    order C5; order leader C7; ? options done`],
  ['without a helmet it orders no leader and no other colour', { south: 'C5 LI, C6 LC, C7 MI+leader, A7 leader' }, `
    card i-am-spartacus [green red flag*3]; ? options ${orders('A1 C5 C6')}, done; order C6; ? options order A1, done`],
  ['its die is added to fire, close combat and the bonus attack', { south: 'C5 LB, D7 WA', north: 'E5 MI, E7 MI 1, F7 MI' }, `
    card i-am-spartacus [green blue flag*3]; orders C5 D7; C5 attacks E5 [red*3]
    D7 attacks E7 [blue red*4]; advance; attack F7; stand [red*5]`],

  ['Line Command has no limit, allows no charge, and leaves momentum alone', { south: 'C1 MI, C2 MI, C3 MI, C4 MI, C5 MI, C6 MI, C7 WA', north: 'E7 MI 1, F7 MI', command: { south: 2 } }, `
    card line-command; orders C1 C2 C3 C4 C5 C6 C7; select C7; ? cannot move E8; move D7
    D7 attacks E7 [blue red*3]; advance; ? can attack F7`],

  ['Move-Fire-Move: two dice from a unit that stood, and then a whole move', { south: 'C7 LC', north: 'E7 MI' }, `
    card move-fire-move; order C7; C7 attacks E7 [red red]; C7 moves C3; ? options done; done; ? turn 2`],
  ['auxilia that went two hexes do not fire, and go two more, through friends', { south: 'C5 AX, C6 HI, C8 HI', north: 'E7 MI' }, `
    card move-fire-move; order C5; C5 moves C7; battles; ? options done; C7 moves C9`],
  ['terrain that stops the first move forbids the second', { south: 'C7 LI, C5 LI, D5 leader', terrain: { forest: 'D7' } }, `
    card move-fire-move; orders C5 C7; C7 moves D7; C5 moves D5; battles; done; ? options select D5, done`],
  ['so does coming down from a wall', { south: 'C7 LI', terrain: { wall: 'C7' } }, `
    card move-fire-move; order C7; C7 moves D7; battles; done; ? options done`],

  ...['HC', 'CAT', 'HCH', 'EL'].map((type): Case =>
  [`${type} goes three hexes in a Mounted Charge, and has a die more`, { south: `B7 ${type}`, north: 'F7 MI' }, `
    card mounted-charge; order B7; B7 moves E7; E7 attacks F7 [red*5]`]),
  ['a Mounted Charge allows no fire, and its die counts in the bonus attack', { south: 'C5 LC, D7 MC', north: 'E5 MI, E7 MI 1, F7 MI' }, `
    card mounted-charge; orders C5 D7; battles; ? options select D7, done
    D7 attacks E7 [blue red*3]; advance; decline; attack F7; stand [red*4]`],

  ['Rally restores units in or beside a leader’s hex, but no chariot or elephant', { south: 'C7 leader, C6 MI 3, C8 BCH 1, D6 HCH 1, D7 EL 1, B7 LC 1, C9 MI 1, C2 HI+leader 1' }, `
    card rally [helmet*5]; ? options rally C6, rally B7, rally C2, done`],
  ['a colour restores its own, up to the starting blocks, and the unit then acts', { south: 'C7 WA+leader 3, C6 LI 1, C8 MI 2/3', north: 'E7 MI' }, `
    card rally [blue blue blue flag sword]; ? options rally C7, rally C8, done; rally C7; rally C8; ? options done
    ? ordered C7 C8; C7 moves D7; D7 attacks E7 [red*4]`],
  ['a die of the unit’s colour is used before a helmet', { south: 'C7 MI+leader 3, C6 LI 3' }, `
    card rally [helmet blue flag*3]; rally C7; rally C6; ? C7 MI+leader 4, C6 LI 4`],
  ['a Rally that restores nothing orders nothing', { south: 'C7 MI+leader' }, `
    card rally [helmet*5]; ? options done; done; ? ordered`],

  ['a copy of an Inspired card changes flank', { first: 'north', south: 'C2 MI+leader, C12 MI+leader' }, `
    card inspired-left-leadership; pass; south: card counter-attack; ? can command C12; ? cannot command C2`],
  ['a copy has the card’s dice', { first: 'north', south: 'D7 MI', north: 'E7 MI' }, `
    card clash-of-shields; pass; south: card counter-attack; D7 attacks E7 [red*6]`],
  ['a copy of Rally rolls afresh', { first: 'north', south: 'C7 MI+leader 1', north: 'G7 MI+leader' }, `
    card rally [red*5]; pass; south: card counter-attack [blue flag*4]; rally C7`],
  ['a copy of I Am Spartacus shuffles again', { first: 'north' }, [`
    card i-am-spartacus [flag*5]; pass; south: card counter-attack [flag*5]; pass`, (game) => expect(game.view().discards).toEqual([])]],
  ...[
    ['command G2', 'command C2, order A1, order C2, order C3, order C5'], ['order G2', 'command C2, order A1, order C2, order C3, order C5'],
    ['command G9', 'command C7, command C12, order C5, order C7, order C12'],
    ['done', 'command C2, command C7, command C12, order A1, order C2, order C3, order C5, order C7, order C12'],
  ].map(([used, offered]): Case =>
  [`a copy of Leadership Any Section is tied to where it was used: ${used}`, { first: 'north', south: 'C2 MI+leader, C3 MI, C5 MI, C7 MI+leader, C12 MI+leader', north: 'G2 MI+leader, G9 MI+leader' }, `
    card leadership-any-section; ${used}; pass; south: card counter-attack; ? options ${offered}, done`]),
  ['its links may run out of that part, and a copy of the copy is tied to the copy’s leader', { first: 'north', south: 'C5 MI+leader, C6 MI', north: 'G2 MI+leader, G7 MI+leader, G12 MI+leader' }, `
    card leadership-any-section; command G2; pass; south: card counter-attack; command C5; order C6; pass
    north: card counter-attack; ? can command G2, command G7; ? cannot command G12`],
  ['a First Strike played in defence does not change what there is to copy', { first: 'north', south: 'D7 MI, C2 LI', north: 'E7 MI' }, `
    card order-light-troops; pass; D7 attacks E7; north: card first-strike [red*4] [red*4]; pass
    north: card counter-attack; ? options order E7, done`],
  ['a First Strike played as the turn’s card leaves nothing to copy, nor does the empty copy', { south: 'C7 MI', north: 'G7 MI' }, `
    pass 2; card first-strike; north: card counter-attack; south: card counter-attack; ? turn 6`],
]);
